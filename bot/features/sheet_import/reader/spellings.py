"""Which skill a sheet means by a name: as listed, abbreviated, or from another edition."""

import re
from collections.abc import Callable
from functools import lru_cache
from string import capwords

from bot.features.sheet_import.reader.vocabulary import (
    CASCADES,
    NO_SPECIALITY,
    OTHER_SKILLS,
    SCORE_NAMES,
    SPECIALITY_SPELLINGS,
    SYNONYMS,
)
from rules.names import loose_key, nearest, one_line, words
from rules.skill_lists import own_name
from rules.skills import Catalogue, Skill, SkillName, Speciality

_SLIP = 80
_SHORTEST_ABBREVIATION = 3
_BRANCH = re.compile(r"(?P<skill>[^(:]+?) ?(?:\((?P<inside>[^()]*)\)?|(?::| -|- ) ?(?P<after>.+))")


def listed_skill(typed: str, catalogue: Catalogue) -> SkillName | None:
    """A name that is, or starts with, one of the campaign's skills, spelt out in full."""
    run = words(typed)
    if skill := _whole(run, catalogue):
        return SkillName(skill.name)
    if branch := _BRANCH.fullmatch(one_line(typed)):
        detail = branch["inside"] or branch["after"] or ""
        if loose_key(branch["skill"]) in CASCADES and (chosen := _whole(words(detail), catalogue)):
            return SkillName(chosen.name)
        if skill := _whole(words(branch["skill"]), catalogue):
            return _within(skill, detail, bracketed=bool(branch["inside"]))
    for cut in range(1, len(run)):
        skill, rest = _whole(run[:cut], catalogue), " ".join(run[cut:])
        if skill and (name := speciality_of(skill, rest)):
            return name
        if skill and skill.open_list and not listed_skill(rest, catalogue):
            return _within(skill, rest, bracketed=False)
    return None


# Sheets repeat their labels, and each is tried against every skill.
@lru_cache(maxsize=1024)
def shortened_skill(typed: str, catalogue: Catalogue) -> SkillName | None:
    """`Mech`, `Engnrng`, `Elec (comms)`, or a speciality on its own."""
    branch = _BRANCH.fullmatch(one_line(typed))
    head, detail = (branch["skill"], branch["inside"] or branch["after"] or "") if branch else (typed, "")
    if loose_key(head) in OTHER_SKILLS:
        return None
    alone = {m.name for m in catalogue.meanings(words(head)) if m.whole and not m.needs_skill}
    if len(alone) == 1 and not detail:
        return alone.pop()
    skills = [s for s in catalogue.skills.values() if _abbreviates(head, s)]
    if len(skills) == 1:
        return _within(skills[0], detail, bracketed=True)
    parts = [name for s in catalogue.skills.values() if not skills and (name := speciality_of(s, typed, whole=True))]
    return parts[0] if len(parts) == 1 else None


def speciality_of(skill: Skill, typed: str, *, whole: bool = False) -> SkillName | None:
    key = loose_key(SPECIALITY_SPELLINGS.get(loose_key(typed), typed))
    tests: list[Callable[[Speciality], bool]] = [
        lambda s: any(key.rstrip("s") == loose_key(spelling).rstrip("s") for spelling in (s.name, *s.aliases)),
        lambda s: not whole and _abbreviates(typed, s),
        # Mongoose's first edition has slug pistol, slug rifle and unarmed combat.
        lambda s: not whole and words(typed)[:1] == words(s.name),
    ]
    for test in tests:
        if len(found := [s for s in skill.specialities if test(s)]) == 1:
            return SkillName(skill.name, found[0].name)
    return None


def as_written(typed: str) -> SkillName:
    """A skill outside the catalogue. Refused if it is no name at all."""
    branch = _BRANCH.fullmatch(one_line(typed))
    head, detail = (branch["skill"], branch["inside"] or branch["after"] or "") if branch else (typed, "")
    name = own_name(_spaced(head))
    bare = not detail or loose_key(detail) in NO_SPECIALITY
    return SkillName(capwords(name) if name.isupper() and len(name) > 4 else name, None if bare else _own(detail))


def lookalikes(name: SkillName, catalogue: Catalogue) -> list[SkillName]:
    """What a name outside the catalogue may be a slip for."""
    if skill := catalogue.skills.get(name.skill):
        close = nearest(name.speciality or "", (s.name for s in skill.specialities), _SLIP)
        return [SkillName(skill.name, speciality) for speciality in close]
    if loose_key(name.skill) in OTHER_SKILLS:
        return []
    longer = [s.name for s in catalogue.skills.values() if _abbreviates(name.skill, s)]
    close = longer or nearest(name.skill, catalogue.skills, _SLIP)
    run = words(str(name))
    # Words before it may have run into the name, where a paste lost its line breaks.
    endings = (listed_skill(" ".join(run[cut:]), catalogue) for cut in range(1, len(run)))
    if not close and (ending := next((one for one in endings if one and catalogue.lists(one)), None)):
        return [ending]
    return [_within(catalogue.skills[one], name.speciality or "", bracketed=True) or SkillName(one) for one in close]


def _whole(run: tuple[str, ...], catalogue: Catalogue) -> Skill | None:
    return catalogue.whole_skill(run) or next(
        (skill for other in _SYNONYMS.get("".join(run), ()) if (skill := catalogue.whole_skill(words(other)))), None
    )


def _within(skill: Skill, detail: str, *, bracketed: bool) -> SkillName | None:
    if name := speciality_of(skill, detail):
        return name
    key = loose_key(detail)
    # Some sheets put the usual characteristic after each skill.
    if not key or key in NO_SPECIALITY or (key in SCORE_NAMES and len(key) == 3):
        return SkillName(skill.name)
    if bracketed and not skill.has_specialities and loose_key(skill.name) not in CASCADES:
        # As a speciality, `Medic (first aid) 1` would roll Medic at 0.
        return SkillName(skill.name)
    if (bracketed or skill.has_specialities) and re.fullmatch(r"[^\W\d_](?:[^\W\d_]|[ '/&-]){1,39}", detail.strip()):
        return SkillName(skill.name, _own(detail))
    return None


def _abbreviates(typed: str, entry: Skill | Speciality) -> bool:
    key = loose_key(typed)
    return len(key) >= _SHORTEST_ABBREVIATION and any(
        full.startswith(key) or (len(key) < len(full) and _consonants(key) == _consonants(full))
        for full in map(loose_key, (entry.name, *entry.aliases))
    )


def _consonants(key: str) -> str:
    return key[:1] + key[1:].translate(_NO_VOWELS)


def _spaced(name: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)


def _own(speciality: str) -> str:
    return own_name(_spaced(speciality)).lower()


_NO_VOWELS = str.maketrans("", "", "aeiou")
_SYNONYMS = {loose_key(name): group for group in SYNONYMS for name in group}
