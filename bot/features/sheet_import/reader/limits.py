"""Limits on the size of a sheet. Each is checked before the work that a larger sheet would make slow."""

import re
from collections.abc import Iterable, Iterator

from rules.names import plain
from rules.refusal import Refusal

MAX_TEXT = 50_000
MAX_ENTRIES = 1000
# A terminal's colour codes, and every other control character that is not white space.
CONTROL_CHARACTERS = re.compile(r"\x1b\[[0-9;]{0,20}m|[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f]")

# Ends before an ASCII character where it can, so that an accent stays with its letter.
_CHUNK = re.compile(r"(?s).{1,250}(?![^\x00-\x7f])|.{250}")


def require_few_entries(entries: int) -> None:
    if entries > MAX_ENTRIES:
        raise Refusal(f"That has over {MAX_ENTRIES:,} entries, too many for one character. Import just the sheet.")


def within_size(pieces: Iterable[str], room: int = MAX_TEXT) -> Iterator[str]:
    """Yield the pieces, and refuse as soon as their total length is too great."""
    for piece in pieces:
        if (room := room - len(piece)) < 0:
            raise Refusal(f"That is over {MAX_TEXT:,} characters of text. Import just the name, scores and skills.")
        yield piece


def normalise(text: str, room: int = MAX_TEXT) -> str:
    """Normalise Unicode in chunks: one character can become 18, and a run of accents takes quadratic time."""
    return "".join(within_size((plain(chunk[0]) for chunk in _CHUNK.finditer(text)), room))


def scan(pattern: re.Pattern[str], text: str, start: int, end: int) -> Iterator[re.Match[str]]:
    """Like `finditer`, for matches of up to 500 characters. It searches in pieces, as a search holds the GIL."""
    while start < end:
        found = pattern.search(text, start, min(end, start + 2500))
        if found and found.start() < start + 2000:
            start = found.end()
            yield found
        else:
            start += 2000
