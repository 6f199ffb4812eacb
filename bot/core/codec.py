"""Stored values to JSON and back, checked against the bounds on their fields.

Defaults are left out of the JSON, so a field with a default can be added freely. Renaming a field, changing a default
or narrowing a bound changes what stored data means, and takes a migration.
"""

import logging
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, TypeVar

from pydantic import GetCoreSchemaHandler, TypeAdapter, ValidationError
from pydantic_core import CoreSchema, PydanticCustomError, core_schema

from rules.bounds import Line, Range, accepted_by
from rules.refusal import Refusal, quote

T = TypeVar("T")

log = logging.getLogger(__name__)

_PLAIN = re.compile(r"[A-Za-z0-9 ,'-]*")


class Invalid(Refusal):
    """A value that is outside its bounds. The message names the field."""


class Damaged(Refusal):
    """Something in the database cannot be read."""

    def __init__(self, what: str) -> None:
        log.error("A stored %s is damaged. Run `xboat doctor`, which says how to get its campaign back.", what)
        super().__init__(
            "Part of this campaign's stored data is damaged, so nothing was done. "
            "Whoever hosts the bot can get it back: tell them to run xboat doctor."
        )


def _require_plain(text: str) -> None:
    if not _PLAIN.fullmatch(text):
        raise Refusal("it must be a few plain words.")


_DISCORD_ID = Range(0, 2**63 - 1)
# Marks the ids that an erasure takes out, so that a test can check that each may be absent.
USER = "user"
UserId = Annotated[int, _DISCORD_ID, USER]
ChannelId = Annotated[int, _DISCORD_ID]
MessageId = Annotated[int, _DISCORD_ID]
RoleId = Annotated[int, _DISCORD_ID]
RecordId = Annotated[int, _DISCORD_ID]
Serial = Annotated[int, Range(1, 10**12)]
# Up to the end of the year 9999.
Moment = Annotated[int, Range(0, 253_402_300_799)]
# The bot's own words, which cards and buttons use unescaped.
PlainWords = Annotated[str, Line(80), accepted_by(_require_plain)]


@cache
def adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def encode(value: object) -> str:
    kind: Any = type(value)
    return adapter(kind).dump_json(value, exclude_defaults=True).decode()


def to_data(value: object, fields: set[str] | None = None) -> dict[str, Any]:
    """The value as JSON's own types."""
    kind: Any = type(value)
    data: dict[str, Any] = adapter(kind).dump_python(value, mode="json", exclude_defaults=True, include=fields)
    return data


def parse(kind: type[T], data: object) -> T:
    """Build a value from JSON text, or from JSON's own types. Raises `Invalid`."""
    key: Any = kind
    validate = adapter(key).validate_json if isinstance(data, str) else adapter(key).validate_python
    try:
        # A misspelt field would otherwise take its default, and a blind roll become public.
        value: T = validate(data, extra="forbid")  # type: ignore[arg-type]
    except ValidationError as error:
        first = error.errors()[0]
        cause = "there is no such field" if first["type"] == "unexpected_keyword_argument" else first["msg"]
        raise Invalid(f"{quote('.'.join(map(str, first['loc'])))}: {cause}." if first["loc"] else f"{cause}.") from None
    return value


def decode(kind: type[T], stored: str) -> T:
    """Read a value from the database. Raises `Damaged`."""
    try:
        return parse(kind, stored)
    except Invalid:
        raise Damaged(kind.__name__) from None


def encode_checked(value: object) -> str:
    """Encode a value that a command wants to save. So whatever commands accept, an import does too."""
    text = encode(value)
    try:
        parse(type(value), text)
    except Invalid as why:
        raise Refusal(f"That is more than I can keep, so nothing was changed. In {why}") from None
    return text


@dataclass(frozen=True, eq=False)
class Tagged:
    """Marks a field that holds one of several registered classes, whose JSON says which in `kind`."""

    classes: Mapping[str, type]

    def __get_pydantic_core_schema__(self, _: type, handler: GetCoreSchemaHandler) -> CoreSchema:
        write = core_schema.plain_serializer_function_ser_schema(lambda value: {"kind": value.kind, **to_data(value)})
        return core_schema.no_info_plain_validator_function(self._read, serialization=write)

    def _read(self, data: object) -> object:
        fields = dict(data) if isinstance(data, dict) else {}
        kind = str(fields.pop("kind", None))
        if kind not in self.classes:
            raise PydanticCustomError("kind", "there is no kind {kind}", {"kind": quote(kind)})
        return adapter(self.classes[kind]).validate_python(fields, extra="forbid")
