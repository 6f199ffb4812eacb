"""What was typed into a form that was refused, kept as a draft so that the form can open again with it."""

from bot.core.frozen import Frozen
from bot.core.play import Play
from rules.refusal import Refusal


class RefusedForm(Frozen):
    action: str
    args: tuple[str, ...]
    # By each field's key.
    typed: dict[str, str]


class Outdated(Refusal):
    """Refuses a form whose one argument is the key of a draft that is out of date. The next try rests on `draft`."""

    def __init__(self, why: str, draft: object) -> None:
        super().__init__(why)
        self.draft = draft


def keep(play: Play, refusal: Refusal, action: str, args: tuple[str, ...], typed: dict[str, str]) -> str:
    """Store the form's contents, and return the key for the button that opens it again."""
    if isinstance(refusal, Outdated):
        args = (play.keep_draft(refusal.draft),)
    # JSON cannot hold half of a surrogate pair.
    whole = {key: text.encode(errors="replace").decode() for key, text in typed.items()}
    return play.keep_draft(RefusedForm(action, args, whole))
