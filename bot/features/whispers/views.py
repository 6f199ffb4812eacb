"""A private reply, and the form in which it is written."""

from bot.core.views import View
from rules.bounds import Text

WHISPER = Text(2000)


class WhisperForm(View):
    user_id: int
    roll: int


class Whisper(View):
    text: str
    # The roll that it answers, or 0.
    roll: int
