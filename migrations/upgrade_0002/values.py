"""JSON values, and the tidying that every old one gets."""

import json
import re
from typing import Any

Json = dict[str, Any]

# What converting raises for a value that lacks a field, or has one of the wrong type.
MALFORMED = (LookupError, TypeError, AttributeError, ValueError, ArithmeticError)

_DISCORD_UPLOAD = re.compile(r"https://(?:cdn\.discordapp\.com|media\.discordapp\.net)/attachments/[^?]*")


def tidied(old: Json) -> Json:
    """A copy with no NUL in its text, and with no expiry in a portrait's link. Only the top level is sure to be new."""
    text = json.dumps(old)
    tidy: Json = _tidied(old) if "\\u0000" in text or "discordapp" in text else old
    return {**tidy}


def _tidied(value: Any, name: str = "") -> Any:
    if isinstance(value, dict):
        return {key: _tidied(part, key) for key, part in value.items()}
    if isinstance(value, list):
        return [_tidied(item) for item in value]
    if not isinstance(value, str):
        return value
    upload = _DISCORD_UPLOAD.match(value) if name == "portrait" else None
    return upload[0] if upload else value.replace("\0", "")


def given(**fields: Any) -> Json:
    """The fields that are not empty, zero, false or None."""
    return {name: value for name, value in fields.items() if value}


def taken(data: Json, *names: str) -> Json:
    """Remove these fields, and return those of them that had a value."""
    return {name: value for name in names if (value := data.pop(name, None)) is not None}


def whole(value: Any) -> int:
    """The value, which must be a number that can be an id."""
    if type(value) is not int or not 0 <= value < 2**63:
        raise ValueError("not a whole number")
    return value
