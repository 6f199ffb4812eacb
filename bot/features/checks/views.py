"""The odds of a check."""

from bot.core.views import View
from rules.rolls import Attempt
from rules.rule_set import RuleSet

# The action of a button that settles a check.
CHOOSE = "choose"


class Odds(View):
    rules: RuleSet
    character: str
    # For each thing that the task may mean: as asked, then with each other edge.
    by_subject: tuple[tuple[str, tuple[Attempt, ...]], ...]
