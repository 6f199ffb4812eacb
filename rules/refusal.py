"""The error for input that cannot be acted on, and helpers for wording it."""

from collections.abc import Iterable


class Refusal(Exception):
    """Input that cannot be acted on. The message is plain text for the asker: the cause, then what to do."""


def quote(typed: str) -> str:
    """What someone typed, cut short enough to sit inside a sentence."""
    text = " ".join(typed.split())
    return f"“{text[:60]}…”" if len(text) > 60 else f"“{text}”"


def listing(items: Iterable[str], last: str = "or") -> str:
    *rest, final = items
    return f"{', '.join(rest)} {last} {final}" if rest else final


def within(value: int, low: int, high: int, what: str) -> int:
    if not low <= value <= high:
        raise Refusal(f"{what} must be from {low:,} to {high:,}, not {value:,}.")
    return value


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"
