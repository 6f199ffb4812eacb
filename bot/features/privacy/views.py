"""The question before an erasure."""

from bot.core.views import View

# The action of the button that confirms it.
FORGET = "forget"


class ForgetQuestion(View):
    asked_at: int
