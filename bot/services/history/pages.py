"""History a page at a time. What the asker may not read is not fetched, so it takes up no number and no page."""

from dataclasses import dataclass

from bot.services.acting import acting, controls
from bot.services.history.parts import PLAYERS_OWN, touched_by
from bot.services.play import Play
from bot.store.history import Change, History
from bot.store.state import Character
from rules.audience import Audience
from rules.refusal import Refusal

PAGE = 10


@dataclass(frozen=True, slots=True)
class Entry:
    number: int
    at: int
    user_id: int | None
    summary: str
    gm_only: bool
    undone: bool
    # None unless the asker may undo it.
    key: str | None


@dataclass(frozen=True, slots=True)
class HistoryPage:
    title: str
    # 0 for the campaign's own changes.
    character_id: int
    page: int
    entries: tuple[Entry, ...]
    has_older: bool


async def show(play: Play, name: str | None, *, campaign: bool) -> HistoryPage:
    if campaign and name:
        raise Refusal("Give character or campaign, not both.")
    return await turn(play, 0 if campaign else acting(play, name, retired_too=True).id, 1)


async def turn(play: Play, character_id: int, page: int) -> HistoryPage:
    if not character_id:
        play.require_gm("list the changes to the campaign")
    character = controlled(play, character_id) if character_id else None
    history, skipped = history_of(play, character), (page - 1) * PAGE
    found = await history.newest(skipped, PAGE + 1)
    shown = found[:PAGE]
    undone = await history.undone_since(shown[-1].key) if shown else set()
    entries = (
        Entry(
            number,
            change.at,
            change.user_id,
            change.summary,
            gm_only=change.audience is Audience.GM,
            undone=change.key in undone,
            key=change.key if change.key not in undone and may_undo(play, change) else None,
        )
        for number, change in enumerate(shown, skipped + 1)
    )
    return HistoryPage((character or play.setup).name, character_id, page, tuple(entries), len(found) > PAGE)


def controlled(play: Play, character_id: int) -> Character:
    character = play.campaign.characters.get(character_id)
    if character is None or not controls(play, character):
        raise Refusal("That is not your character any more.")
    return character


def history_of(play: Play, character: Character | None) -> History:
    clearance = play.viewer.clearance(character.owner_id if character else None)
    return History(play.database, play.campaign.id, character.id if character else None, clearance)


def may_undo(play: Play, change: Change) -> bool:
    parts = touched_by(change) if play.is_gm or change.user_id == play.asker.user_id else set()
    return bool(parts) and (play.is_gm or all(part.kind in PLAYERS_OWN for part in parts))
