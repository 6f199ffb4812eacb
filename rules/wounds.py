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
    """The blows since a character last rolled, which they may still move."""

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
    """Where there is a choice and none was made, damage lands on the higher score."""

    def precedence(c: Characteristic) -> tuple[bool, bool, int, bool]:
        is_end = c is Characteristic.END
        return is_end and rules.damage_starts_on_endurance, c is blow.onto, sheet.score(c), is_end

    lost, left = dict(zip(PHYSICAL, sheet.wounds, strict=True)), blow.amount
    for characteristic in sorted(PHYSICAL, key=precedence, reverse=True):
        taken = min(left, sheet.score(characteristic))
        lost[characteristic] += taken
        left -= taken
    return _with_wounds(sheet, lost)


def healed(sheet: Sheet, amount: int, first: Characteristic | None) -> Sheet:
    """Each point goes to `first` while that is hurt, and then to the lowest score."""
    for _ in range(min(amount, sum(sheet.wounds))):
        lost = dict(zip(PHYSICAL, sheet.wounds, strict=True))
        _, _, neediest = min((c is not first, sheet.score(c), c) for c in PHYSICAL if lost[c])
        sheet = _with_wounds(sheet, lost | {neediest: lost[neediest] - 1})
    return sheet


def _with_wounds(sheet: Sheet, lost: dict[Characteristic, int]) -> Sheet:
    strength, dexterity, endurance = lost.values()
    return replace(sheet, wounds=(strength, dexterity, endurance))
