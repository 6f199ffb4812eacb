"""Labelled lines that hold words with numbers, yet may not be the character's skills: a ship, a wish list, a pet."""

import re
from dataclasses import dataclass

from bot.features.sheet_import.reader.markup import TAKEN, Span
from bot.features.sheet_import.reader.spellings import listed_skill, shortened_skill
from bot.features.sheet_import.reader.vocabulary import CASCADES, NOT_HELD, OTHER_THINGS, SKILL_GROUPS
from bot.features.sheet_import.reader.zones import is_heading_word
from rules.names import loose_key
from rules.skills import Catalogue


@dataclass(frozen=True, slots=True)
class Aside:
    label: str
    span: Span
    # Its label does not say whether these are the character's skills.
    doubtful: bool


_FOREIGN = rf"(?:{NOT_HELD}|{OTHER_THINGS})(?:'?s)?"
_FOREIGN_LABEL = rf"(?:skills? (?:in |to )?)?{_FOREIGN}(?: \(?(?:skills?|stats|name|software)\)?)?"
_LABEL = re.compile(
    rf"^[ \t;]*(?P<line>[^\W\d][^\n\t{TAKEN}:,;0-9]{{1,30}}):"
    r"|^(?P<prose>I|He|She|They|We)(?= [a-z]|'[a-z])"
    rf"|^(?P<heading>(?i:{_FOREIGN_LABEL}))[ \t]*$"
    rf"|(?<![\w'])(?P<inline>(?=[A-Z])(?i:{_FOREIGN_LABEL})|(?<=[0-9),.;][ \t])[A-Z][a-z]+(?: [a-z]+)?):",
    re.MULTILINE,
)
_NUMBER_NEXT = re.compile(r"[ \t]*[-+]?[0-9]")
_HARDWARE = re.compile(r"[^\n:]{0,200}\b(?:armou?r|speed|hull)\b", re.IGNORECASE)
_END_OF_LINE = re.compile(rf"(?<!,)\n|{TAKEN}|$")
_END_OF_BLOCK = re.compile(r"\n\n|$")
_NEXT_PART = re.compile(r"(?<![\w'])(?:Skills\b|SKILLS\b|[A-Z][a-z]+(?: skills)?:(?! ?[0-9]))")


def asides_in(text: str, catalogue: Catalogue) -> list[Aside]:
    found: list[Aside] = []
    at = 0
    while match := _LABEL.search(text, at):
        at, label = match.end(), (match["line"] or match["prose"] or match["heading"] or match["inline"]).strip()
        is_vehicle = loose_key(label) in ("vehicle", "vehicles") and _HARDWARE.match(text, at)
        if not is_vehicle and (_NUMBER_NEXT.match(text, at) or _names_skills(label, catalogue)):
            continue
        foreign = is_vehicle or re.search(rf"(?i)\b{_FOREIGN}\b", label)
        if foreign or not (is_heading_word(label) or re.fullmatch(SKILL_GROUPS, label, re.IGNORECASE)):
            at = _end(text, at, has_parts=bool(re.fullmatch(OTHER_THINGS, label, re.IGNORECASE)))
            found.append(Aside(label, (match.start(), at), doubtful=not foreign))
    return found


def _names_skills(label: str, catalogue: Catalogue) -> bool:
    """As `Science: Biology 2` does."""
    if re.fullmatch(_FOREIGN, label, re.IGNORECASE):
        return False
    return bool(loose_key(label) in CASCADES or listed_skill(label, catalogue) or shortened_skill(label, catalogue))


def _end(text: str, start: int, *, has_parts: bool) -> int:
    """A label alone on its line heads a block, which runs to a gap or the next heading."""
    body = re.compile(r"[ \t]*\n\s*").match(text, start)
    stop = (_END_OF_BLOCK if body else _END_OF_LINE).search(text, body.end() if body else start)
    assert stop
    if not body:
        part = _NEXT_PART.search(text, start, stop.start()) if "\n" not in text else None
        return (part or stop).start()
    if has_parts and re.search(r"(?i)\bskills\b", text[:start]):
        # A robot's or a ship's own skills and armour follow.
        return stop.start()
    lines = re.compile(r"^([^\n:]+)(?::(?! ?[0-9])|$)", re.MULTILINE).finditer(text, start, stop.start())
    headings = (line for line in lines if is_heading_word(line[1].strip()) or re.fullmatch(SKILL_GROUPS, line[1], re.I))
    return next(headings, stop).start()
