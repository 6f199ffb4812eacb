"""One way to roll: dice, labelled modifiers and a target give a `Roll`."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cache, lru_cache
from itertools import product
from typing import Protocol

from rules.audience import Audience


class Dice(Protocol):
    def randint(self, a: int, b: int, /) -> int: ...


class Edge(StrEnum):
    NONE = "none"
    ADVANTAGE = "advantage"
    DISADVANTAGE = "disadvantage"


def net_edge(edges: Iterable[Edge]) -> Edge:
    """Edges do not stack, and any of one cancels any of the other."""
    present = set(edges) - {Edge.NONE}
    return present.pop() if len(present) == 1 else Edge.NONE


class Source(StrEnum):
    SHEET = "sheet"
    TYPED = "typed"
    OPPONENT = "opponent"


@dataclass(frozen=True, slots=True)
class Modifier:
    label: str
    value: int
    source: Source = Source.SHEET
    # Who may read the label.
    audience: Audience = Audience.TABLE
    # A hidden NPC's number: only GMs learn even its value.
    concealed: bool = False


def concealing(modifiers: Iterable[Modifier]) -> tuple[Modifier, ...]:
    return tuple(replace(modifier, concealed=True) for modifier in modifiers)


def guarded(modifier: Modifier) -> Modifier:
    """For a roll that someone other than its owner reads as their own: a secret label is left to the GMs."""
    return modifier if modifier.audience is Audience.TABLE else replace(modifier, audience=Audience.GM)


@dataclass(frozen=True, slots=True)
class Throw:
    """Like dice thrown together. `dropped` holds positions in `faces`."""

    faces: tuple[int, ...]
    value: int
    dropped: tuple[int, ...] = ()
    sides: int = 6
    notation: str = ""

    @property
    def kept(self) -> tuple[int, ...]:
        return tuple(face for i, face in enumerate(self.faces) if i not in self.dropped)


def keep(faces: Sequence[int], count: int, *, highest: bool, sides: int = 6) -> Throw:
    by_worth = sorted(range(len(faces)), key=faces.__getitem__, reverse=highest)
    return Throw(tuple(faces), sum(faces[i] for i in by_worth[:count]), tuple(sorted(by_worth[count:])), sides)


@dataclass(frozen=True, slots=True)
class Roll:
    throws: tuple[Throw, ...]
    modifiers: tuple[Modifier, ...]
    total: int
    edge: Edge = Edge.NONE
    target: int | None = None
    success: bool | None = None
    chance: float | None = None

    @property
    def dice(self) -> tuple[int, ...]:
        return tuple(face for throw in self.throws for face in throw.faces)

    @property
    def kept(self) -> tuple[int, ...]:
        return tuple(face for throw in self.throws for face in throw.kept)

    @property
    def effect(self) -> int | None:
        return None if self.target is None else self.total - self.target


@dataclass(frozen=True, slots=True)
class Naturals:
    """What the two kept dice decide by themselves."""

    two_fails: bool = False
    twelve_succeeds_below: int = 0

    def succeeds(self, natural: int, dm: int, target: int) -> bool:
        if natural == 2 and self.two_fails:
            return False
        return natural + dm >= target or (natural == 12 and target < self.twelve_succeeds_below)


@dataclass(frozen=True, slots=True)
class Attempt:
    """Everything about a 2D roll but the dice. With no target, only the total counts."""

    modifiers: tuple[Modifier, ...]
    target: int | None
    naturals: Naturals
    edge: Edge = Edge.NONE

    @property
    def dm(self) -> int:
        return sum(modifier.value for modifier in self.modifiers)

    @property
    def chance(self) -> float | None:
        return None if self.target is None else chance(self.edge, self.dm, self.target, self.naturals)

    def roll(self, dice: Dice) -> Roll:
        return self.read(throw_for(self.edge, dice))

    def read(self, faces: Sequence[int]) -> Roll:
        throw = _two_of(faces, self.edge)
        success = None if self.target is None else self.naturals.succeeds(throw.value, self.dm, self.target)
        return Roll((throw,), self.modifiers, throw.value + self.dm, self.edge, self.target, success, self.chance)


def dice_needed(edge: Edge) -> int:
    return 2 if edge is Edge.NONE else 3


def throw_for(edge: Edge, dice: Dice) -> tuple[int, ...]:
    return tuple(dice.randint(1, 6) for _ in range(dice_needed(edge)))


def _two_of(faces: Sequence[int], edge: Edge) -> Throw:
    return keep(faces, 2, highest=edge is not Edge.DISADVANTAGE)


@cache
def ways_to_roll(edge: Edge) -> Counter[int]:
    """How many of the equally likely throws give each natural."""
    return Counter(_two_of(faces, edge).value for faces in product(range(1, 7), repeat=dice_needed(edge)))


@lru_cache(maxsize=1024)
@lru_cache(maxsize=4096)
def chance(edge: Edge, dm: int, target: int, naturals: Naturals) -> float:
    ways = ways_to_roll(edge)
    return sum(count for natural, count in ways.items() if naturals.succeeds(natural, dm, target)) / ways.total()
