"""The reader's entry point: checks a sheet's size, works out its format, and reads it."""

import json
import re

from bot.features.sheet_import.reader.findings import Findings
from bot.features.sheet_import.reader.json_sheets import read_json_sheet
from bot.features.sheet_import.reader.text import read_text
from bot.features.sheet_import.reader.xboat_formats import FORMAT, read_xboat_block, read_xboat_data
from rules.refusal import Refusal
from rules.skills import Catalogue

MAX_BYTES = 1024 * 1024
MAX_TEXT = 50_000
MAX_DEPTH = 40
FOR_CAMPAIGNS = "A file from /campaign export goes to /campaign import."

_JSON_START = re.compile(r'(?:\[\s*)?\{\s*"|\A\s*\[\s*\[\s*\[')
_TOO_DEEP = f"That JSON is nested over {MAX_DEPTH} deep, which no character sheet is."


def require_small(size: int) -> None:
    if size > MAX_BYTES:
        raise Refusal(
            "That file is over 1 MB, the limit for a sheet. Paste the scores and skills into /character import. "
            + FOR_CAMPAIGNS
        )


def text_of(file: bytes) -> str:
    try:
        text = file.decode("utf-8-sig")
    except UnicodeDecodeError:
        text = "\0"
    if "\0" in text or text.startswith("%PDF"):
        raise Refusal(
            "That file is not UTF-8 text. I read text and JSON, not pictures, PDFs or Word files: "
            "save it as UTF-8 text, or copy the sheet and paste it into /character import. " + FOR_CAMPAIGNS
        )
    return text


def read_sheet(text: str, catalogue: Catalogue) -> Findings:
    if len(text) <= MAX_TEXT and (own := read_xboat_block(text, catalogue)):
        return own
    if start := _JSON_START.search(text[:500]):
        data = _parsed(text, start.start())
        if isinstance(data, dict) and data.get("format") == FORMAT:
            return read_xboat_data(data, catalogue)
        return read_json_sheet(data, catalogue)
    if len(text) > MAX_TEXT:
        raise Refusal(f"That is over {MAX_TEXT:,} characters of text. Import just the name, scores and skills.")
    return read_text(text, catalogue)


def _parsed(text: str, start: int) -> object:
    try:
        data, end = json.JSONDecoder(strict=False).raw_decode(
            text, start + len(text[start:]) - len(text[start:].lstrip())
        )
        # Half of a surrogate pair is valid JSON, and can be neither stored nor shown.
        json.dumps(data, ensure_ascii=False).encode()
    except RecursionError:
        raise Refusal(_TOO_DEEP) from None
    except ValueError as error:
        where = f" at line {error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
        raise Refusal(
            f"That JSON is damaged or cut short{where}. Mend it, or attach the whole file to /character import."
        ) from None
    if _JSON_START.search(text, end):
        raise Refusal("That holds more than one piece of JSON. Import one character at a time.")
    level = [data]
    for _ in range(MAX_DEPTH):
        holders = (one.values() if isinstance(one, dict) else one for one in level if isinstance(one, dict | list))
        level = [inner for holder in holders for inner in holder]
    if level:
        raise Refusal(_TOO_DEEP)
    return data
