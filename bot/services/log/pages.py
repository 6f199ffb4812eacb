"""Past rolls, a page at a time or one in full."""

from collections.abc import Mapping
from dataclasses import dataclass

from bot.services.acting import named
from bot.services.gate import RollView, Viewer
from bot.services.play import Play
from bot.services.suggestions import MOST, Suggestion, fitting
from bot.store import log
from bot.store.log import Filter, Sight
from bot.store.records import LoggedRoll
from rules.audience import Visibility
from rules.refusal import Refusal

PAGE = 8
TURN = "log"
OLDER, NEWER = "older", "newer"
KINDS = (
    "check",
    "dice",
    "contest",
    "opposed",
    "teamwork",
    "tug",
    "purchase",
    "power",
    "shield",
    "attack",
    "damage",
    "initiative",
)


@dataclass(frozen=True, slots=True)
class Entry:
    roll: RollView
    roller_id: int | None


@dataclass(frozen=True, slots=True)
class Page:
    campaign: str
    wanted: Filter
    character: str | None
    # Newest first.
    entries: tuple[Entry, ...]
    # Where the neighbouring pages start, if there are any.
    older: int | None
    newer: int | None


def sight(viewer: Viewer) -> Sight:
    return Sight(viewer.campaign.id, viewer.user_id, viewer.is_gm)


def entries(play: Play, rolls: list[LoggedRoll]) -> list[Entry]:
    viewer = play.viewer
    return [Entry(view, roll.roller_id) for roll in rolls if (view := viewer.roll(roll))]


def character_id(play: Play, name: str | None) -> int | None:
    return named(play, name, retired_too=True).id if name else None


def characters(play: Play, typed: str, options: Mapping[str, str]) -> list[Suggestion]:
    """The retired too, as their rolls stay in the log."""
    cast = sorted(fitting(play, typed), key=lambda entry: (entry[1].retired, entry[1].is_npc))
    return [Suggestion(name, "retired" if c.retired else "NPC" * c.is_npc) for name, c in cast[:MOST]]


async def seen_roll(play: Play, number: int) -> LoggedRoll:
    last = play.campaign.last_roll
    if not 1 <= number <= last:
        latest = f"The latest is {last}; /log show lists them." if last else "Nobody has rolled yet."
        raise Refusal(f"There is no roll {number}. {latest}")
    roll = await log.find(play.database, play.surroundings.links, play.campaign.id, number)
    if roll and play.viewer.sees_roll(roll):
        return roll
    raise Refusal(f"Roll {number} is not one that you can see. /log show lists those that you can.")


async def one(play: Play, number: int) -> Entry:
    return entries(play, [await seen_roll(play, number)])[0]


async def first_page(
    play: Play, name: str | None, kind: str | None, visibility: Visibility | None, before: int | None
) -> Page:
    last = play.campaign.last_roll
    start = min(before - 1, last) if before else last
    return await turn(play, Filter(character_id(play, name), kind, visibility), OLDER, start)


async def turn(play: Play, wanted: Filter, direction: str, start: int) -> Page:
    character = play.campaign.characters.get(wanted.character_id or 0)
    if wanted.character_id and not (character and play.viewer.knows(character)):
        raise Refusal("That page is out of date. Run /log show again.")

    async def read(number: int, count: int, *, backwards: bool) -> list[LoggedRoll]:
        if not 1 <= number <= play.campaign.last_roll:
            return []
        links = play.surroundings.links
        return await log.page(play.database, links, sight(play.viewer), wanted, number, count, backwards=backwards)

    backwards = direction == OLDER
    found = await read(start, PAGE + 1, backwards=backwards)
    behind = await read(start + 1 if backwards else start - 1, 1, backwards=not backwards)
    onward, back = found[PAGE].number if found[PAGE:] else None, behind[0].number if behind else None
    shown = entries(play, sorted(found[:PAGE], key=lambda roll: -roll.number))
    older, newer = (onward, back) if backwards else (back, onward)
    return Page(play.setup.name, wanted, character.name if character else None, tuple(shown), older, newer)
