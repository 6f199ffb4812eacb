"""Turning plain text into Markdown that shows it as typed."""

import re
from collections.abc import Iterable, Mapping

from bot.core.views import Channel, Code, Line, Link, Span, Time, User

_SPECIAL = re.compile(r"[\\*_~|`\[\]<]|^[#>-]|(?<=^[0-9])\.|:(?=//)", re.MULTILINE)
_UNLINKABLE = re.compile(r"[\\*_~|`\[\]<>@]|://")
_COMMAND = re.compile(r"(?<![^\s(])/([a-z]+)(?: [a-z]+)?\b(?!:\w)(?P<options>(?: [a-z]+:[A-Za-z0-9+-]+)*)")
_COMMAND_NAMES: set[str] = set()
# An escaped character, a block of code, or a span of it.
_CODE = re.compile(r"\\.|```.*?```|`([^`]+)`", re.DOTALL)
_MENTIONS: dict[str, str] = {}
NO_BREAK = "\N{NO-BREAK SPACE}"
MINUS = "\N{MINUS SIGN}"
# What fits a line on a phone, beside a portrait.
_UNBROKEN = 26


def escape(text: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", text)


def prose(text: str) -> str:
    """The text escaped, with the names of commands set as code, along with any `option:value` that follows."""
    return _COMMAND.sub(_as_code, escape(text))


def recognise_commands(names: Iterable[str]) -> None:
    """Tell `prose` the names of the bot's commands."""
    _COMMAND_NAMES.update(names)


def note_command_ids(ids: Mapping[str, int]) -> None:
    """Tell `tappable` the id that Discord gave each top-level command, which its subcommands share."""
    _MENTIONS.update({f"/{name}": f"</{name}:{ids[name.partition(' ')[0]]}>" for name in _COMMAND_NAMES})


def tappable(markdown: str) -> str:
    """The Markdown with a mention in place of each span of code that is just a command's name.

    Discord draws mentions in an embed's description and its fields' values, but not in titles or footers. This is
    done as a card is sent, so a stored card holds no id.
    """
    return _CODE.sub(lambda found: _MENTIONS.get(found[1], found[0]), markdown) if "`/" in markdown else markdown


def _as_code(found: re.Match[str]) -> str:
    if found[0][1:].removesuffix(found["options"]) in _COMMAND_NAMES:
        return f"`{found[0]}`"
    return f"`/{found[1]}`{found[0][len(found[1]) + 1 :]}" if found[1] in _COMMAND_NAMES else found[0]


def user(user_id: int) -> str:
    return f"<@{user_id}>"


def channel(channel_id: int) -> str:
    return f"<#{channel_id}>"


def moment(at: int) -> str:
    """A time that Discord shows relative to now, and in full on a tap."""
    return f"<t:{at}:R>"


def date(at: int) -> str:
    """A day and time in the reader's zone. Words around it stay true on a card that is never brought up to date."""
    return f"<t:{at}:f>"


def link(to: Link) -> str:
    path = "/".join(str(part) for part in (to.guild_id, to.channel_id, to.message_id) if part)
    # Discord ignores escapes inside a link's label, so what would need one is left out.
    return f"[{_UNLINKABLE.sub('', to.label)}](https://discord.com/channels/{path})"


def line(parts: Line) -> str:
    return prose(parts) if isinstance(parts, str) else "".join(map(_span, parts))


def _span(part: Span) -> str:
    match part:
        case User():
            return user(part.id)
        case Channel():
            return channel(part.id)
        case Code():
            return "`" + part.text.replace("`", "'") + "`"
        case Time():
            return date(part.at)
        case Link():
            return link(part)
        case _:
            return prose(part)


def dotted(parts: Iterable[str | None]) -> str:
    return f"{NO_BREAK}· ".join(filter(None, parts))


def whole(text: str) -> str:
    """The text, kept on one line. Of a long one, only the last two words are."""
    return NO_BREAK.join(text.rsplit(" ", -1 if len(text) <= _UNBROKEN else 1))


def labelled(label: str, value: object) -> str:
    """`END 0`: a label and its number, which a line break cannot part."""
    return whole(f"{label} {value}".strip())


def figure(value: int) -> str:
    return str(value).replace("-", MINUS)


def signed(value: int) -> str:
    return f"{value:+}".replace("-", MINUS)


def small(text: str) -> str:
    """A line in small type. Discord draws it in a card's lines; do not use it in a section."""
    return f"-# {text}" if text else ""


def percent(chance: float) -> str:
    return f"{chance:.1%}"


def clip(text: str, limit: int) -> str:
    # A cut must not leave half an escape behind.
    return text if len(text) <= limit else text[: limit - 1].rstrip("\\") + "…"
