"""Every rule set that a campaign can play. The first is the default."""

from rules.classic import CLASSIC
from rules.spacehounds import SPACEHOUNDS

RULE_SETS = {rules.name: rules for rules in (SPACEHOUNDS, CLASSIC)}
DEFAULT_RULES = next(iter(RULE_SETS))
