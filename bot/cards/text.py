"""Turning plain text into Markdown that shows it as typed."""

import re
from collections.abc import Iterable

from bot.services.notices import Channel, Line, Link, Moment, Part, Typing, User

_SPECIAL = re.compile(r"[\\*_~|`\[\]<]|^[#>-]|(?<=^[0-9])\.|:(?=//)", re.MULTILINE)
_UNLINKABLE = re.compile(r"[\\*_~|`\[\]<>@]|://")
_GROUPS = "campaign|character|fight|log|privacy|psi|talent|tech|wealth"
_COMMANDS = "answer|attack|away|buy|check|contest|damage|heal|help|odds|opposed|request|roll|say|sheet|teamwork|waiting"
_COMMAND = re.compile(rf"(?<![^\s(])/(?:(?:{_GROUPS}) [a-z]+|{_COMMANDS})\b")


def escape(text: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", text)


def prose(text: str) -> str:
    """Escaped, with the names of commands set as code."""
    return _COMMAND.sub(r"`\g<0>`", escape(text))


def user(user_id: int) -> str:
    return f"<@{user_id}>"


def channel(channel_id: int) -> str:
    return f"<#{channel_id}>"


def moment(at: int) -> str:
    """Shown relative to now, and in full on a tap."""
    return f"<t:{at}:R>"


def link(to: Link) -> str:
    path = "/".join(str(part) for part in (to.guild_id, to.channel_id, to.message_id) if part)
    # Discord ignores escapes inside a link's label, so what would need one is left out.
    return f"[{_UNLINKABLE.sub('', to.label)}](https://discord.com/channels/{path})"


def line(parts: Line) -> str:
    return prose(parts) if isinstance(parts, str) else "".join(map(_part, parts))


def _part(part: Part) -> str:
    match part:
        case User():
            return user(part.id)
        case Channel():
            return channel(part.id)
        case Typing():
            return "`" + part.text.replace("`", "'") + "`"
        case Moment():
            return moment(part.at)
        case Link():
            return link(part)
        case _:
            return prose(part)


def dotted(parts: Iterable[str | None]) -> str:
    return " · ".join(filter(None, parts))


def percent(chance: float) -> str:
    return f"{chance:.1%}"


def clip(text: str, limit: int) -> str:
    # A cut must not leave half an escape behind.
    return text if len(text) <= limit else text[: limit - 1].rstrip("\\") + "…"
