"""What wounds do to a character."""

from enum import StrEnum

from rules.characteristics import CHARACTERISTICS, Characteristic
from rules.rule_set import RuleSet
from rules.sheets import Sheet

PHYSICAL = CHARACTERISTICS[:3]


class Condition(StrEnum):
    UNHURT = "unhurt"
    HURT = "hurt"
    UNCONSCIOUS = "unconscious"
    SERIOUSLY_WOUNDED = "seriously wounded"
    DEAD = "dead"


def condition(sheet: Sheet, rules: RuleSet) -> Condition:
    if not any(sheet.wounds):
        return Condition.UNHURT
    spent = {characteristic for characteristic in PHYSICAL if sheet.score(characteristic) == 0}
    if len(spent) == len(PHYSICAL):
        return Condition.DEAD
    if rules.any_zero_knocks_out:
        return (Condition.HURT, Condition.UNCONSCIOUS, Condition.SERIOUSLY_WOUNDED)[len(spent)]
    return Condition.UNCONSCIOUS if spent - {Characteristic.END} else Condition.HURT
