"""Telling a sheet's skills from its ages, ranks and possessions."""

import re
from dataclasses import dataclass
from itertools import groupby

from bot.features.sheet_import.reader.entries import Entry, entries_in
from bot.features.sheet_import.reader.markup import Span
from bot.features.sheet_import.reader.spellings import listed_skill, shortened_skill, speciality_of
from bot.features.sheet_import.reader.tally import Tally, require_few
from bot.features.sheet_import.reader.vocabulary import (
    CAREERS,
    FIELDS,
    NOT_HELD,
    OTHER_SKILLS,
    SCORE_NAMES,
    SKILL_GROUPS,
)
from bot.features.sheet_import.reader.zones import Topic, Zone
from rules.names import loose_key, words
from rules.refusal import quote
from rules.skills import Catalogue, Skill, SkillName

_NO_SKILL = re.compile(
    rf"(?:.* )?(?:{FIELDS}|x|was|now|armou?r|level|untrained|unskilled)|(?:{CAREERS})s?", re.IGNORECASE
)
_CAREER = re.compile(rf"\b(?:(?:{CAREERS})s?|terms?|cr|credits|old|male|female|human)\W*$", re.IGNORECASE)
_TERM = re.compile("term [0-9]", re.IGNORECASE)
_UNSKILLED = 3


@dataclass(frozen=True, slots=True)
class Candidate:
    entry: Entry
    typed: str
    span: Span
    # None unless the campaign surely has this skill.
    name: SkillName | None
    # Words that ran into the name, where a paste lost its line breaks.
    run_in: str = ""


def read_skills(text: str, zones: list[Zone], tally: Tally) -> list[Span]:
    """Add the skills to the tally, and give where they stood."""
    chosen, apart = _choose(text, zones, tally.catalogue, (Topic.SKILLS, Topic.OPEN, Topic.GIFTS))
    if not chosen:
        # A list with no heading of its own may come after someone else's.
        others = (Topic.GEAR, Topic.WEAPONS, Topic.ARMOUR, Topic.STORY)
        chosen, apart = _choose(text, zones, tally.catalogue, others)
        if chosen and any(_TERM.match(text, zone.heading) for zone in zones):
            tally.notes.append("I found no list of skills, so I took them from the terms. Check their levels.")
    _add(text, chosen, tally)
    doubtful = Tally(tally.catalogue)
    _add(text, apart, doubtful)
    tally.claims_gifts |= doubtful.claims_gifts
    tally.ask_about(doubtful, "found apart from the list")
    return [one.span for one in chosen]


def _add(text: str, chosen: list[Candidate], tally: Tally) -> None:
    dashes_join = all(one.entry.style == "-" and not re.search("[:=(]", one.entry.join) for one in chosen)
    for one in chosen:
        level, remark = one.entry.level, one.entry.after
        is_negative = one.entry.looks_negative and not dashes_join
        if is_negative and (level == _UNSKILLED or not one.entry.rivals):
            if level != _UNSKILLED:
                tally.notes.append(f"Skipped {quote(f'{one.typed} -{level}')}: a level below 0 is unskilled.")
            continue
        if re.fullmatch(rf"(?i)(?:in |to )?(?:{NOT_HELD})", remark) and not _is_speciality(one, tally.catalogue):
            tally.notes.append(f"Skipped {quote(text[slice(*one.span)])}: it seems not to be learnt yet.")
            continue
        if remark and remark not in one.typed and loose_key(remark) not in SCORE_NAMES:
            tally.notes.append(f"Took {quote(remark)} to be a remark on {one.typed} {level}.")
        if one.run_in and not _CAREER.search(one.run_in):
            tally.notes.append(f"Took {quote(one.run_in)} to be no part of the skill {one.name}.")
        for possible in dict.fromkeys(one.entry.rivals if is_negative else (level, *one.entry.rivals)):
            tally.add(one.typed, possible, one.name)


def _is_speciality(one: Candidate, catalogue: Catalogue) -> bool:
    """Of the bracket after its level, as in `Animals 1 (training)`."""
    return bool(one.name and catalogue.lists(one.name) and one.name.speciality == one.entry.after.lower())


def _choose(
    text: str, zones: list[Zone], catalogue: Catalogue, topics: tuple[Topic, ...]
) -> tuple[list[Candidate], list[Candidate]]:
    """The skills, and what looks like skills but stands apart from their list."""
    apart: list[Candidate] = []
    found: dict[Topic, list[list[Candidate]]] = {topic: [] for topic in topics}
    count = 0
    for zone in (zone for zone in zones if zone.topic in topics):
        entries = list(entries_in(text, (zone.start, zone.end)))
        require_few(count := count + len(entries))
        for i, run in enumerate(_runs(text, zone, _candidates(entries, zone, catalogue))):
            headed = zone.topic is Topic.SKILLS and i == 0
            skills = _skills_among(run, headed=headed)
            has_list = zone.topic is Topic.SKILLS and any(found[Topic.SKILLS])
            if skills and has_list and not headed and _is_under_other_words(text, run[0], catalogue):
                apart += skills
            else:
                found[zone.topic].append(skills)
    headed_skills = [one for run in found.pop(Topic.SKILLS, []) for one in run]
    named = {one.name for one in headed_skills}
    # Beside a proper list, or under another heading, one entry alone is more likely a possession or a remark.
    strays = [
        one
        for topic, runs in found.items()
        for run in runs
        if len(run) > 1 or (not headed_skills and (topic is Topic.OPEN or all(c.entry.join == "-" for c in run)))
        for one in run
        if one.name is None or one.name not in named
    ]
    return (headed_skills, apart + strays) if headed_skills else (sorted(strays, key=lambda one: one.span), apart)


def _is_under_other_words(text: str, first: Candidate, catalogue: Catalogue) -> bool:
    """Whether the line above is a heading of some other kind than a skill or a group of skills."""
    above = text[: text.rfind("\n", 0, first.span[0]) + 1].rstrip().rpartition("\n")[2].strip(" :-")
    is_skill = any(listed_skill(part, catalogue) for part in re.split("[,;\t]", above[:200]))
    return not (is_skill or re.search("[0-9]", above) or re.fullmatch(SKILL_GROUPS, above, re.IGNORECASE))


def _candidates(entries: list[Entry], zone: Zone, catalogue: Catalogue) -> list[Candidate]:
    found: list[Candidate] = []
    parent: Skill | None = None
    for entry in entries:
        may_run_in = zone.topic is not Topic.SKILLS and not (found and found[-1].name)
        if candidate := _candidate(entry, parent, catalogue, may_run_in=may_run_in):
            found.append(candidate)
            parent = catalogue.skills[candidate.name.skill] if candidate.name else None
    return found


def _candidate(entry: Entry, parent: Skill | None, catalogue: Catalogue, *, may_run_in: bool) -> Candidate | None:
    pieces = entry.pieces[-3:]
    for i, (start, _) in enumerate(pieces):
        # A name may wrap, or have its speciality in the next cell.
        typed = " ".join(piece for _, piece in pieces[i:])
        typed = re.sub(r"(?i)^(?:(?:and|&|level|total|dm) )+", "", re.sub(r"^\(([^()]+)\) (?=\w)", r"\1 ", typed))
        name = listed_skill(typed, catalogue)
        is_open = name and catalogue.skills[name.skill].open_list
        if name and (catalogue.lists(name) or is_open or i == len(pieces) - 1 or typed.endswith(")")):
            if entry.after and not name.speciality and (full := listed_skill(f"{typed} ({entry.after})", catalogue)):
                takes_it = catalogue.lists(full) or catalogue.skills[name.skill].has_specialities
                typed, name = (f"{typed} ({entry.after})", full) if takes_it else (typed, name)
            return Candidate(entry, typed, (start, entry.end), name)
    span = (start, entry.end)
    if parent and typed.startswith("(") and (parent.open_list or speciality_of(parent, typed)):
        typed = f"{parent.name} {typed}"
        return Candidate(entry, typed, span, listed_skill(typed, catalogue))
    if parent and (name := speciality_of(parent, typed, whole=True)):
        return Candidate(entry, f"{parent.name} ({typed})", span, name)
    if len(loose_key(typed)) < 2:
        return None
    if _NO_SKILL.fullmatch(" ".join(words(typed.partition("(")[0]))) or loose_key(typed) in SCORE_NAMES:
        return None
    for gap in re.finditer(r"(?<=[.:]) | (?=\w)" if may_run_in else r"(?<=[.:]) ", typed):
        if loose_key(typed[: gap.start()].rpartition(" ")[2] + typed[gap.end() :]) in OTHER_SKILLS:
            break
        rest = typed[gap.end() :]
        short = shortened_skill(rest, catalogue) if _CAREER.search(typed[: gap.start()]) else None
        if name := listed_skill(rest, catalogue) or short:
            run_in = "" if typed[gap.start() - 1] == ":" else typed[: gap.start()]
            return Candidate(entry, rest, (start + gap.end(), entry.end), name, run_in)
    if may_run_in and (career := re.match(rf"(?i).*\b(?:(?:{CAREERS})s?|terms?|old|male|female) (?=\w)", typed)):
        typed, span = typed[career.end() :], (start + career.end(), entry.end)
    if entry.after and not typed.endswith(")"):
        typed = f"{typed} ({entry.after})"
    return Candidate(entry, typed, span, None)


def _runs(text: str, zone: Zone, candidates: list[Candidate]) -> list[list[Candidate]]:
    """Entries that follow one another with no line of other matter between. The first run touches the heading."""
    runs: list[list[Candidate]] = [[]]
    at = zone.start
    for one in candidates:
        lines = re.split("[\n\v]", text[at : one.span[0]])
        between = lines[1:-1] if zone.topic is Topic.SKILLS else lines
        parted = any(re.search(r"[^\W\d]{2}", re.sub(r"(?i)\b(?:and|name|level|dm)\b", "", line)) for line in between)
        if parted and not (zone.topic is not Topic.SKILLS and len(lines) == 1 and lines[0].strip().endswith(",")):
            runs.append([])
        runs[-1].append(one)
        at = one.span[1]
    return runs


def _skills_among(run: list[Candidate], *, headed: bool) -> list[Candidate]:
    """A name that the campaign lacks is a skill if it keeps company with skills and is written as they are."""
    if headed:
        return run
    kept: list[Candidate] = []
    for style, alike in groupby(run, lambda one: one.entry.style):
        group = list(alike)
        is_count = style in "(+" and len(group) == 1
        if all(one.entry.join == "-" for one in group) or (any(one.name for one in group) and not is_count):
            kept += group
    return kept
