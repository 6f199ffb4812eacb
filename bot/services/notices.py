"""A result that is only a few sentences. Its strings are plain text; anything else is a typed part."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class User:
    id: int


@dataclass(frozen=True, slots=True)
class Channel:
    id: int


@dataclass(frozen=True, slots=True)
class Moment:
    at: int


@dataclass(frozen=True, slots=True)
class Link:
    label: str
    guild_id: int
    channel_id: int
    message_id: int | None


@dataclass(frozen=True, slots=True)
class Typing:
    """Something for the reader to type."""

    text: str


Part = str | Typing | User | Channel | Moment | Link
Line = str | tuple[Part, ...]


@dataclass(frozen=True, slots=True)
class Notice:
    title: str
    lines: tuple[Line, ...] = ()
    public: bool = False
    pings: tuple[int, ...] = ()


def notice(title: str, *lines: Line, public: bool = False, pings: tuple[int, ...] = ()) -> Notice:
    return Notice(title, tuple(filter(None, lines)), public, pings)
