"""A campaign's file, one record at a time, so that its size costs no memory."""

import json
import re
import zlib
from collections.abc import Iterator
from functools import cache
from gzip import GzipFile
from io import BytesIO, TextIOWrapper
from itertools import count
from typing import Any

from pydantic import TypeAdapter, ValidationError

from bot.services.archives.layout import FORMAT, LISTS, MAX_UNPACKED, PRECISION, VALUES, VERSION
from bot.services.packing import MEGABYTE
from rules.refusal import Refusal, quote

# Above the largest setup that the limits allow, even when indented.
_LARGEST_RECORD = 4 * MEGABYTE
_CHUNK = 64 * 1024
_GZIP = b"\x1f\x8b"
_SPACE = re.compile(r"[ \t\r\n]*")
_DECODER = json.JSONDecoder()
_NOT_OURS = "It is not a campaign's file. A sheet goes to /character import, and a log cannot be imported."
_BROKEN = "It is cut short, or is not valid JSON"


def read(content: bytes) -> Iterator[tuple[str, int, Any]]:
    """Each value and each list's items: the member's name, the item's position from 1, and the record."""
    text, seen = _Text(content), set[str]()
    if not text.take("{"):
        raise Refusal(_NOT_OURS)
    while not seen or text.take(","):
        name = _member(text, seen)
        if name in VALUES:
            value = _record(VALUES[name], text.value(), name)
            _require_known(name, value)
            yield name, 0, value
            continue
        text.expect("[")
        for position in count(1):
            if text.take("]"):
                break
            if position > 1:
                text.expect(",")
            yield name, position, _record(LISTS[name], text.value(), f"{name}, item {position:,}")
    text.expect("}")
    text.expect("")
    if missing := [name for name in (*VALUES, *LISTS) if name not in seen]:
        raise Refusal(_NOT_OURS if "format" in missing else f"Its {quote(missing[0])} is missing.")


def _member(text: "_Text", seen: set[str]) -> str:
    name = str(json.loads(text.value()))
    if name in seen:
        raise Refusal(f"It has {quote(name)} twice.")
    if name not in VALUES and name not in LISTS:
        raise Refusal(f"It has a part that I don't know, {quote(ascii(name)[1:-1])}." if seen else _NOT_OURS)
    seen.add(name)
    text.expect(":")
    return name


def _require_known(name: str, value: object) -> None:
    if name == "format" and value != FORMAT:
        raise Refusal(_NOT_OURS)
    if name == "precision" and value != PRECISION:
        raise Refusal("A program has rounded its long numbers, so its characters would go to the wrong people.")
    if name == "version" and value != VERSION:
        raise Refusal(f"It is of version {quote(str(value))}, and I read {VERSION}. The host may need to update Xboat.")


@cache
def _adapter(kind: type) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def _record(kind: type, text: str, where: str) -> Any:
    try:
        # A misspelt field would otherwise take its default, and a blind roll become public.
        return _adapter(kind).validate_json(text, extra="forbid")
    except ValidationError as error:
        first = error.errors()[0]
        field = f", {quote('.'.join(map(str, first['loc'])))}" if first["loc"] else ""
        unknown = first["type"] == "unexpected_keyword_argument"
        raise Refusal(f"In {where}{field}: {'there is no such field' if unknown else first['msg']}.") from None


class _Text:
    """A window that slides over the file's JSON."""

    def __init__(self, content: bytes) -> None:
        self._bytes = GzipFile(fileobj=BytesIO(content)) if content.startswith(_GZIP) else BytesIO(content)
        self._file = TextIOWrapper(self._bytes, encoding="utf-8-sig")
        self._window = ""
        self._at = 0
        self._lines_passed = 0

    def take(self, mark: str) -> bool:
        """Whether `mark` comes next; the empty one is the file's end."""
        start = self._next()
        found = self._window[start : start + 1] == mark
        if found:
            self._at = start + len(mark)
        return found

    def expect(self, mark: str) -> None:
        if not self.take(mark):
            raise self._broken(self._next())

    def value(self) -> str:
        while True:
            start = self._next()
            try:
                end = _DECODER.raw_decode(self._window, start)[1]
            except json.JSONDecodeError as error:
                if len(self._window) - self._at > _LARGEST_RECORD or not self._widen():
                    raise self._broken(error.pos) from None
            except (RecursionError, ValueError):
                raise Refusal("It holds nesting or a number far beyond any campaign's.") from None
            else:
                # A number may go on beyond the window.
                if end < len(self._window) or not self._widen():
                    self._at = end
                    return self._window[start:end]

    def _next(self) -> int:
        """Where the next thing other than space starts."""
        while True:
            space = _SPACE.match(self._window, self._at)
            assert space is not None
            if space.end() < len(self._window) or not self._widen():
                return space.end()

    def _widen(self) -> bool:
        kept = len(self._window) - self._at
        if kept > _LARGEST_RECORD:
            raise Refusal(f"One part of it is over {_LARGEST_RECORD // MEGABYTE} MB, far beyond any campaign's.")
        try:
            more = self._file.read(max(_CHUNK, kept))
        except UnicodeDecodeError:
            raise Refusal("It is neither JSON saved as UTF-8, nor a .gz of that.") from None
        except (OSError, EOFError, zlib.error):
            raise Refusal("It is a damaged or cut-short .gz file.") from None
        if self._bytes.tell() > MAX_UNPACKED:
            raise Refusal(f"It unpacks to more than the limit of {MAX_UNPACKED // MEGABYTE} MB.")
        if more:
            self._lines_passed += self._window.count("\n", 0, self._at)
            self._window, self._at = self._window[self._at :] + more, 0
        return bool(more)

    def _broken(self, position: int) -> Refusal:
        line = self._lines_passed + self._window.count("\n", 0, position) + 1
        return Refusal(f"{_BROKEN}, at line {line:,}.")
