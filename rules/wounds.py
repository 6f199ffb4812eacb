"""What wounds do to a character."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Annotated

from rules.bounds import Count, Range, Total
from rules.characteristics import CHARACTERISTICS, Characteristic
from rules.rule_set import RuleSet
from rules.sheets import Sheet, Wounds

PHYSICAL = CHARACTERISTICS[:3]
MOVABLE_BLOWS = Count(20)
Damage = Annotated[int, Range(0, 10**13)]


class Condition(StrEnum):
    UNHURT = "unhurt"
    HURT = "hurt"
    UNCONSCIOUS = "unconscious"
    SERIOUSLY_WOUNDED = "seriously wounded"
    DEAD = "dead"

    @property
    def is_down(self) -> bool:
        return self not in (Condition.UNHURT, Condition.HURT)


def condition(sheet: Sheet, rules: RuleSet) -> Condition:
    if not any(sheet.wounds):
        return Condition.UNHURT
    spent = {characteristic for characteristic in PHYSICAL if sheet.score(characteristic) == 0}
    if len(spent) == len(PHYSICAL):
        return Condition.DEAD
    if rules.any_zero_knocks_out:
        return (Condition.HURT, Condition.UNCONSCIOUS, Condition.SERIOUSLY_WOUNDED)[len(spent)]
    return Condition.UNCONSCIOUS if spent - {Characteristic.END} else Condition.HURT


@dataclass(frozen=True, slots=True)
class Blow:
    amount: Damage
    # The victim's choice, where the rules give one.
    onto: Characteristic | None = None


@dataclass(frozen=True, slots=True)
class RecentWounds:
    """The blows taken since a character last rolled. The player may still move them to another characteristic."""

    since: Total
    before: Wounds
    blows: Annotated[tuple[Blow, ...], MOVABLE_BLOWS]

    def replayed(self, sheet: Sheet, rules: RuleSet) -> Sheet:
        sheet = replace(sheet, wounds=self.before)
        for blow in self.blows:
            sheet = wounded(sheet, blow, rules)
        return sheet

    def moved(self, index: int, onto: Characteristic) -> "RecentWounds":
        blows = (Blow(blow.amount, onto) if i == index else blow for i, blow in enumerate(self.blows))
        return replace(self, blows=tuple(blows))


def choices(rules: RuleSet) -> tuple[Characteristic, ...]:
    """The characteristics among which a victim may choose where damage lands."""
    return PHYSICAL[:2] if rules.damage_starts_on_endurance else PHYSICAL


def wounded(sheet: Sheet, blow: Blow, rules: RuleSet) -> Sheet:
    """Apply a blow. If the victim may choose where it lands and has not, it lands on the highest score."""

    def precedence(c: Characteristic) -> tuple[bool, bool, int, bool]:
        is_end = c is Characteristic.END
        return is_end and rules.damage_starts_on_endurance, c is blow.onto, sheet.score(c), is_end

    left = blow.amount
    for characteristic in sorted(PHYSICAL, key=precedence, reverse=True):
        taken = min(left, sheet.score(characteristic))
        sheet = _add_wound(sheet, characteristic, taken)
        left -= taken
    return sheet


def healed(sheet: Sheet, amount: int, first: Characteristic | None) -> Sheet:
    """Heal one point at a time: `first` until it is whole, and then whichever wounded score is lowest."""
    for _ in range(min(amount, sum(sheet.wounds))):
        hurt = (c for c, wound in zip(PHYSICAL, sheet.wounds, strict=True) if wound)
        sheet = _add_wound(sheet, min(hurt, key=lambda c: (c is not first, sheet.score(c), c)), -1)
    return sheet


def _add_wound(sheet: Sheet, onto: Characteristic, points: int) -> Sheet:
    a, b, c = (wound + points if one is onto else wound for one, wound in zip(PHYSICAL, sheet.wounds, strict=True))
    return replace(sheet, wounds=(a, b, c))
