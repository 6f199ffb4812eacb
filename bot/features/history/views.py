"""A page of history."""

from bot.core.views import View

# The buttons' actions.
OPEN, TURN, UNDO = "history-open", "history-page", "history-undo"


class HistoryLine(View):
    number: int
    at: int
    user_id: int | None
    summary: str
    gm_only: bool
    undone: bool
    # None unless the asker may undo it.
    key: str | None


class HistoryPage(View):
    title: str
    # 0 for the campaign's own changes.
    character_id: int
    # 0 unless it is the page of one of a group, or of an improvised opponent.
    participant_id: int
    page: int
    entries: tuple[HistoryLine, ...]
    has_older: bool
