"""A post before, during and after its time in the channel."""

from zlib import crc32

from bot.core.views import RollView, View
from rules.bounds import Text

# What a form holds, so that any post can be edited.
POST = Text(4000)


def checksum(text: str) -> int:
    """Stands for a text in the id of a button or form, which has no room for the text itself."""
    return crc32(text.strip().encode(errors="replace"))


class Original(View):
    """A post as it stood when the form to edit it was opened."""

    message_id: int
    edits: int = 0
    checksum: int = 0


class Words(View):
    """What someone wrote, and has not yet seen posted. It is drawn as the form in which they write."""

    text: str
    speaker: str = ""
    emote: bool = False
    # Made for this post already, and so never rolled again.
    rolls: tuple[int, ...] = ()
    # The post that these words are an edit of.
    original: Original | None = None


class Speech(View):
    """A post as the table sees it. The text is its author's own Markdown."""

    name: str
    portrait: str | None
    text: str
    rolls: tuple[RollView, ...]

    @property
    def roll_numbers(self) -> tuple[int, ...]:
        return tuple(roll.number for roll in self.rolls if roll.number)


class Unsent(View):
    """Words shown back to their author alone, while they are being posted or after that has failed."""

    words: Words
    why: str
    failed: bool = True


class Held(View):
    """Unsent words that are shown with their author's private replies, and the channel that they were meant for."""

    unsent: Unsent
    channel_id: int


class Deleted(View):
    """A deleted post, for its author or whoever deleted it, so that a slip of the thumb loses nothing."""

    name: str
    text: str
    rolls: tuple[int, ...]
    by_id: int
