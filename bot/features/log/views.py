"""The log as cards show it."""

from bot.core.views import RollView, View
from rules.audience import Visibility

# The buttons' actions, and the two ways to turn a page.
TURN, UNDO_AMENDMENT = "log", "undo-amendment"
OLDER, NEWER = "older", "newer"


class Narrowing(View):
    """Which rolls a page lists."""

    character_id: int | None = None
    kind: str | None = None
    visibility: Visibility | None = None


class LogEntry(View):
    roll: RollView
    roller_id: int | None


class Page(View):
    campaign: str
    wanted: Narrowing
    character: str | None
    # Newest first.
    entries: tuple[LogEntry, ...]
    # Where the neighbouring pages start, if there are any.
    older: int | None
    newer: int | None


class Amended(View):
    roll: RollView
    # What the roll decided that is not redone, such as a contest's winner.
    still_stands: str = ""
    # The arguments of the button that undoes the wound which it dealt.
    undo_wound: tuple[int | str, ...] = ()


class Luck(View):
    rolls: int
    mean: float
    expected_mean: float
    # How often fair dice stray at least this far from the expected mean, either way.
    as_far: float
    checks: int
    successes: int
    expected_successes: float


class Bar(View):
    natural: int
    rolled: int
    expected: float


class Stats(View):
    whose: str
    # None before the first roll.
    luck: Luck | None
    bars: tuple[Bar, ...]
    characters: tuple[tuple[str, Luck], ...]
