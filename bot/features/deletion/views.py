"""The question before a deletion, and the news of one."""

from bot.core.views import View

# The buttons' actions.
DELETE, UNDO, KEEP = "delete-campaign", "restore-campaign", "keep"


class DeletionQuestion(View):
    name: str
    characters: int
    rolls: int
    asked_at: int


class Deletion(View):
    name: str
    by_id: int
    erased_at: int
