"""Bounds that are stated once, on a field.

As `Annotated` metadata, a bound makes pydantic check every record that is saved or imported. Its `check` method gives
a command the same test, with a refusal in the command's own words.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import AfterValidator, GetCoreSchemaHandler
from pydantic_core import CoreSchema, PydanticCustomError, core_schema

from rules.names import loose_key, one_line, without_hints
from rules.refusal import Refusal, quote, within


def _with_message(schema: Any, message: str) -> CoreSchema:
    return core_schema.custom_error_schema(schema, "bounds", custom_error_message=message)


@dataclass(frozen=True)
class Range:
    """A number from `low` to `high`."""

    low: int
    high: int

    def check(self, value: int, what: str) -> int:
        return within(value, self.low, self.high, what)

    def __get_pydantic_core_schema__(self, kind: type, handler: GetCoreSchemaHandler) -> CoreSchema:
        schema = {**handler(kind), "ge": self.low, "le": self.high}
        return _with_message(schema, f"it must be from {self.low:,} to {self.high:,}")


@dataclass(frozen=True)
class Text:
    """Text of at most `most` characters."""

    most: int

    def check(self, typed: str, what: str) -> str:
        if len(typed) > self.most:
            raise Refusal(f"{what} takes at most {self.most:,} characters, and this has {len(typed):,}.")
        return typed.strip()

    def __get_pydantic_core_schema__(self, kind: type, handler: GetCoreSchemaHandler) -> CoreSchema:
        schema = core_schema.str_schema(max_length=self.most)
        return _with_message(schema, f"it must be text of at most {self.most:,} characters")


class Line(Text):
    """One line of at most `most` characters."""

    def name(self, typed: str, what: str) -> str:
        """Tidy a typed name, and refuse one that is too long or that nobody could type again."""
        cleaned = self.check(one_line(without_hints(typed)), what)
        if not loose_key(cleaned):
            raise Refusal(f"{what} needs a letter or a digit, and {quote(typed)} has none.")
        return cleaned

    def __get_pydantic_core_schema__(self, kind: type, handler: GetCoreSchemaHandler) -> CoreSchema:
        schema = core_schema.str_schema(max_length=self.most, pattern=r"^[^\x00\n\r]*$")
        return _with_message(schema, f"it must be one line of at most {self.most:,} characters")


@dataclass(frozen=True)
class Count:
    """At most `most` things."""

    most: int

    def require_room(self, present: int, what: str) -> None:
        """Refuse to add one more to `present` things."""
        if present >= self.most:
            raise Refusal(f"The limit of {self.most:,} {what} has been reached.")

    def __get_pydantic_core_schema__(self, kind: type, handler: GetCoreSchemaHandler) -> Any:
        return {**handler(kind), "max_length": self.most}


def accepted_by(check: Callable[[Any], object]) -> AfterValidator:
    """Make a bound that accepts any value for which `check` does not raise a `Refusal`."""

    def validate(value: object) -> object:
        try:
            check(value)
        except Refusal as refusal:
            raise PydanticCustomError("bounds", "{why}", {"why": str(refusal).rstrip(".")}) from None
        return value

    return AfterValidator(validate)


NAME = Line(50)
DESCRIPTION = Text(500)


def listable_name(typed: str, what: str) -> str:
    """Tidy a name that will be typed in comma-separated lists, and refuse one that holds a comma."""
    name = NAME.name(typed, what)
    if "," in name:
        raise Refusal(f"{what} cannot hold a comma, as commas part the names in a list.")
    return name


Name = Annotated[str, NAME, accepted_by(lambda name: NAME.name(name, "a name"))]
ListableName = Annotated[str, NAME, accepted_by(lambda name: listable_name(name, "a name"))]
Description = Annotated[str, DESCRIPTION]
# Put together by the bot from several names, or from a dice formula.
Title = Annotated[str, Line(400)]
Total = Annotated[int, Range(-(10**13), 10**13)]
