"""What a card is, and the one function that makes one from any view."""

from enum import IntEnum
from functools import singledispatch

from pydantic import TypeAdapter

from bot.core.frozen import Frozen


class Tone(IntEnum):
    PLAIN = 0x5B7C99
    SUCCESS = 0x2E9E5B
    FAILURE = 0xC8453B
    WAITING = 0xE0A030
    SECRET = 0x8A63D2
    REFUSED = 0x99AAB5


class Button(Frozen):
    """`action` names a handler, which is given `args` as strings. Neither may hold a secret."""

    label: str
    action: str
    args: tuple[str | int, ...] = ()
    primary: bool = False
    danger: bool = False


class Section(Frozen):
    name: str
    lines: tuple[str, ...]


class Upload(Frozen):
    name: str
    content: bytes


class Card(Frozen):
    """Private unless it says otherwise. Every string is Markdown, except the footer and the buttons' labels."""

    title: str
    lines: tuple[str, ...] = ()
    sections: tuple[Section, ...] = ()
    footer: str = ""
    tone: Tone = Tone.PLAIN
    thumbnail: str | None = None
    public: bool = False
    pings: tuple[int, ...] = ()
    # What is wanted of those pinged, or what the news is, for a phone's notification. By default the title.
    ping_text: str = ""
    # The pings keep their mentions, and notify nobody.
    silent: bool = False
    # What the buttons are for. They are taken away when the topic is closed.
    topic: str = ""
    buttons: tuple[Button, ...] = ()
    # The numbers of the rolls shown, which the log will link to this message.
    rolls: tuple[int, ...] = ()
    # For replies only: the outbox stores no files.
    uploads: tuple[Upload, ...] = ()


class TextField(Frozen):
    key: str
    label: str
    value: str = ""
    placeholder: str = ""
    long: bool = False
    required: bool = False
    max_length: int = 4000


class Form(Frozen):
    title: str
    action: str
    args: tuple[str | int, ...]
    fields: tuple[TextField, ...]


@singledispatch
def render(view: object) -> Card | Form:
    """Draw a view. Each feature's cards register the views that they draw."""
    raise TypeError(f"No card for {type(view).__name__}")


@render.register
def _already_drawn(card: Card) -> Card:
    return card


_STORED = TypeAdapter(Card)


def to_json(view: object) -> str:
    """Draw a view, as the outbox stores it."""
    card = render(view)
    assert isinstance(card, Card)
    return _STORED.dump_json(card, exclude_defaults=True, exclude={"uploads"}).decode()


def from_json(stored: str) -> Card:
    return _STORED.validate_json(stored)
