"""Who fights, and whose turn it is."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from enum import StrEnum

from rules.characteristics import Characteristic
from rules.rolls import Modifier
from rules.rule_set import RuleSet
from rules.sheets import Sheet, Wounds


class TurnOrder(StrEnum):
    SIDES = "sides"
    INITIATIVE = "initiative"


class Side(StrEnum):
    PARTY = "party"
    OPPOSITION = "opposition"


@dataclass(frozen=True, slots=True)
class Combatant:
    # Unique within the fight.
    name: str
    side: Side
    # None for an opponent improvised with a flat DM.
    character_id: int | None = None
    flat_dm: int = 0
    # Dice for attacks, in place of a sheet's weapon.
    damage: str | None = None
    # For one of a group or an improvised opponent. Anyone else's wounds are on their sheet.
    wounds: Wounds | None = None
    initiative: int = 0
    dexterity: int = 0
    acted: bool = False


@dataclass(frozen=True, slots=True)
class Fight:
    order: TurnOrder
    # In initiative order.
    combatants: tuple[Combatant, ...] = ()
    first_side: Side = Side.PARTY
    round: int = 1
    # Seconds allowed for a turn.
    allowed: int | None = None
    # The last round in which anyone took their own turn.
    last_active_round: int = 0

    def joined_by(self, newcomers: Iterable[Combatant]) -> "Fight":
        """Ties go to the higher DEX. The side with the best initiative at the start leads for the whole fight."""
        ranked = sorted((*self.combatants, *newcomers), key=lambda one: (-one.initiative, -one.dexterity))
        return replace(
            self, combatants=tuple(ranked), first_side=self.first_side if self.combatants else ranked[0].side
        )

    def find(self, name: str) -> Combatant | None:
        return next((one for one in self.combatants if one.name == name), None)

    def with_combatant(self, changed: Combatant) -> "Fight":
        return replace(self, combatants=tuple(changed if one.name == changed.name else one for one in self.combatants))

    def next_turn(self, is_able: Callable[[Combatant], bool]) -> tuple["Fight", list[Combatant]]:
        """Who is up, in a new round if this one is spent. Nobody is, if nobody is able."""
        able = list(filter(is_able, self.combatants))
        if able and all(one.acted for one in able):
            rested = tuple(replace(one, acted=False) for one in self.combatants)
            return replace(self, combatants=rested, round=self.round + 1).next_turn(is_able)
        ready = [one for one in able if not one.acted]
        if self.order is TurnOrder.INITIATIVE:
            return self, ready[:1]
        return self, [one for one in ready if one.side is self.first_side] or ready


def initiative_modifier(sheet: Sheet, rules: RuleSet) -> Modifier:
    better = max((Characteristic.DEX, Characteristic.INT), key=lambda c: rules.characteristic_dm(sheet.score(c)))
    return Modifier(better.value, rules.characteristic_dm(sheet.score(better)))
