"""A GM's private reply to a hidden roll or a power."""

from dataclasses import dataclass

from bot.services import limits
from bot.services.notices import Notice, User, notice
from bot.services.play import Play


@dataclass(frozen=True, slots=True)
class WhisperForm:
    user_id: int
    roll: int


@dataclass(frozen=True, slots=True)
class Whisper:
    text: str
    # The roll that it answers, or 0.
    roll: int


def begin(play: Play, user_id: int, roll: int) -> WhisperForm:
    play.require_gm("reply to that")
    return WhisperForm(user_id, roll)


def send(play: Play, user_id: int, roll: int, text: str) -> Notice:
    play.require_gm("reply to that")
    play.tell(user_id, Whisper(limits.text(text, limits.MESSAGE, "A reply"), roll))
    return notice("Sent", ("On its way to ", User(user_id), ", in private:"), text)
