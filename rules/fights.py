"""Who fights, and whose turn it is."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Annotated

from rules.bounds import Count, Range, Total
from rules.characteristics import Characteristic, Score
from rules.dice import FormulaText
from rules.rolls import Modifier
from rules.rule_set import RuleSet
from rules.sheets import Sheet


class TurnOrder(StrEnum):
    SIDES = "sides"
    INITIATIVE = "initiative"


class Side(StrEnum):
    PARTY = "party"
    OPPOSITION = "opposition"


FIGHTERS = Count(50)


@dataclass(frozen=True, slots=True)
class Fighter:
    id: Annotated[int, Range(0, 2**63 - 1)]
    side: Side
    # Dice for attacks, in place of a sheet's weapon.
    damage: FormulaText | None = None
    initiative: Total = 0
    dexterity: Score = 0
    acted: bool = False


@dataclass(frozen=True, slots=True)
class Turns:
    """Who is in a fight, in initiative order, and how far the rounds have gone."""

    order: TurnOrder
    fighters: Annotated[tuple[Fighter, ...], FIGHTERS] = ()
    first_side: Side = Side.PARTY
    round: Annotated[int, Range(1, 10**10)] = 1

    def joined_by(self, newcomers: Iterable[Fighter]) -> "Turns":
        """Add fighters in initiative order, with ties to the higher DEX. The side that starts first stays first."""
        ranked = sorted((*self.fighters, *newcomers), key=lambda one: (-one.initiative, -one.dexterity))
        return replace(self, fighters=tuple(ranked), first_side=self.first_side if self.fighters else ranked[0].side)

    def find(self, fighter_id: int | None) -> Fighter | None:
        return next((one for one in self.fighters if one.id == fighter_id), None)

    def after_turn_of(self, fighter_id: int | None) -> "Turns":
        fighters = (replace(one, acted=True) if one.id == fighter_id else one for one in self.fighters)
        return replace(self, fighters=tuple(fighters))

    def next_turn(self, is_able: Callable[[Fighter], bool]) -> tuple["Turns", list[Fighter]]:
        """Return the turns, moved to a new round if everyone able has acted, and the fighters who may act now."""
        able = list(filter(is_able, self.fighters))
        if able and all(one.acted for one in able):
            rested = tuple(replace(one, acted=False) for one in self.fighters)
            return replace(self, fighters=rested, round=self.round + 1).next_turn(is_able)
        ready = [one for one in able if not one.acted]
        if self.order is TurnOrder.INITIATIVE:
            return self, ready[:1]
        return self, [one for one in ready if one.side is self.first_side] or ready


def initiative_modifier(sheet: Sheet, rules: RuleSet) -> Modifier:
    better = max((Characteristic.DEX, Characteristic.INT), key=lambda c: rules.characteristic_dm(sheet.score(c)))
    return Modifier(better.value, rules.characteristic_dm(sheet.score(better)))
