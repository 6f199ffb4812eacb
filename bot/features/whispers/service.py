"""Sending a private reply."""

from bot.core.play import Play
from bot.core.views import Notice, User, notice
from bot.features.whispers.views import WHISPER, Whisper, WhisperForm


def begin(play: Play, user_id: int, roll: int) -> WhisperForm:
    play.require_gm("reply to that")
    return WhisperForm(user_id, roll)


def send(play: Play, user_id: int, roll: int, text: str) -> Notice:
    play.require_gm("reply to that")
    play.tell(user_id, Whisper(WHISPER.check(text, "A reply"), roll))
    return notice("Sent", ("On its way to ", User(user_id), ", in private:"), text)
