"""A sheet written for programs: an actor from either Foundry VTT system, or a generator's JSON."""

import re
from collections.abc import Iterator
from typing import Any

from bot.features.sheet_import.reader.arms import weapon
from bot.features.sheet_import.reader.findings import Answer, Findings, Question
from bot.features.sheet_import.reader.scores import in_order
from bot.features.sheet_import.reader.tally import Tally
from bot.features.sheet_import.reader.text import read_listing
from bot.features.sheet_import.reader.vocabulary import GIFTS, SCORE_NAMES
from rules.characteristics import CHARACTERISTICS, DIGITS, Scores, read_upp, write_upp
from rules.names import loose_key, one_line
from rules.refusal import Refusal, listing, quote
from rules.sheets import Weapon
from rules.skills import JACK_OF_ALL_TRADES, Catalogue

Record = dict[str, Any]

_UNSKILLED = -3
_NUMBER_KEYS = ("value", "level", "score", "rank", "rating", "base", "max", "current")
_NAME_KEYS = ("name", "charactername", "fullname", "skill", "label", "id")
_SPECIALITY_KEYS = ("speciality", "specialty", "specialisation", "specialization", "spec")
_BRANCH_KEYS = ("specialities", "specialties", "specialisations", "specializations", "specs")
# Where a generator or Foundry keeps other people's scores, earlier ones, or the damage to them.
_ELSEWHERE = {"items", "effects", "flags", "damage", "history", "terms", "careers", "events", "contacts", "log"}


def read_data(data: object, catalogue: Catalogue) -> Findings:
    holders = [(record, found) for record in _records(data) if (found := _scores_in(record))]
    if not holders:
        raise Refusal(
            "That JSON is no character sheet: it has no UPP, and no STR, DEX, END, INT, EDU and SOC. "
            "In Foundry, right-click the actor and pick Export Data."
        )
    if len({name for record, _ in holders if (name := _text(record, _NAME_KEYS[:3]))}) > 1 or (
        isinstance(data, list) and len(data) > 1
    ):
        raise Refusal("That JSON holds more than one character. Import them one at a time.")
    records, tally = list(_records(data)), Tally(catalogue)
    items = [_keyed(item) for item in _first(records, "items", list) or () if isinstance(item, dict)]
    _read_skills(_first(records, "skills", dict | list | str), tally)
    _read_skill_items(items, tally)
    weapons = _weapons(items, tally)
    answers = tuple(dict.fromkeys(Answer(write_upp(one), scores=one) for _, found in holders for one in found))[:5]
    doubt = Question(f"The scores could be {listing(answer.label for answer in answers)}. Which are they?", answers)
    kinds = ("skills", "weapon", "armour", "armor")
    return Findings(
        scores=holders[0][1][0],
        name=_name(records),
        skills=tally.skills,
        armour=_armour(items),
        weapons=weapons or None,
        questions=(*([doubt] if len(answers) > 1 else []), *tally.questions),
        notes=tuple(dict.fromkeys(tally.notes)),
        unused=tuple(name for item in items if item.get("type") not in kinds and (name := _text(item, ("name",)))),
        claims_gifts=tally.claims_gifts or any(_claims_gifts(record) for record in records),
    )


def _keyed(record: Record) -> Record:
    """With keys that ignore case and spacing, and with a Foundry item's `system` beside its name."""
    inner = record.get("system", record.get("data")) if "type" in record else None
    merged = (inner if isinstance(inner, dict) else {}) | record
    keyed = {loose_key(key[:60]): value for key, value in merged.items()}
    return keyed | {"type": loose_key(_text(keyed, ("type",)))} if "type" in keyed else keyed


def _records(data: object, depth: int = 4) -> Iterator[Record]:
    """The character's own record and those within it, outermost first."""
    if isinstance(data, list) and depth:
        for item in data[:50]:
            yield from _records(item, depth - 1)
    elif isinstance(data, dict) and depth:
        record = _keyed(data)
        yield record
        for key, value in record.items():
            if key not in _ELSEWHERE and key != "skills" and not (key in ("system", "data") and "type" in record):
                yield from _records(value, depth - 1)


def _first(records: list[Record], key: str, kind: Any) -> Any:
    return next((record[key] for record in records if isinstance(record.get(key), kind)), None)


def _text(record: Record, keys: tuple[str, ...]) -> str:
    return next((one_line(record[key][:200]) for key in keys if isinstance(record.get(key), str) and record[key]), "")


def _number(value: object) -> int | None:
    if isinstance(value, dict):
        record = _keyed(value)
        value = next((record[key] for key in _NUMBER_KEYS if record.get(key) is not None), None)
    found = re.fullmatch(r"([-+]?[0-9]{1,6})(?:\.0)?", str(value).strip())
    return int(found[1]) if found else None


def _score(value: object) -> int | None:
    is_digit = isinstance(value, str) and len(value) == 1 and value.upper() in DIGITS
    return DIGITS.index(str(value).upper()) if is_digit else _number(value)


def _scores_in(record: Record) -> list[Scores]:
    found = []
    named = {
        SCORE_NAMES[key]: score
        for key, value in record.items()
        if key in SCORE_NAMES and (score := _score(value)) is not None
    }
    for key in ("upp", "characteristics", "attributes", "stats"):
        value = record.get(key)
        if isinstance(value, list) and all(isinstance(one, dict) for one in value):
            found += _scores_in({loose_key(_text(_keyed(one), _NAME_KEYS)): one for one in value})
        elif isinstance(value, list | str | int) and value and (key == "upp" or len(str(value)) < 40):
            found.append(read_upp(" ".join(map(str, value)) if isinstance(value, list) else str(value))[0])
    if 3 < len(named) < len(CHARACTERISTICS) and not found:
        missing = listing((one for one in CHARACTERISTICS if one not in named), "and")
        raise Refusal(f"That JSON has no number for {missing}. Fill it in, and import it again.")
    return ([in_order(named)] if len(named) == len(CHARACTERISTICS) else []) + found


def _name(records: list[Record]) -> str | None:
    for record in records[:1] + [one for one in records if _scores_in(one) or "skills" in one or "age" in one]:
        parts = " ".join(_text(record, (key,)) for key in ("firstname", "lastname", "surname"))
        if name := _text(record, _NAME_KEYS[:3]) or one_line(parts):
            return name
    return None


def _claims_gifts(record: Record) -> bool:
    """Foundry gives every actor a PSI and a Wealth that mean nothing until they are shown."""
    return any(
        _number(value) and (not isinstance(value, dict) or value.get("show"))
        for k, value in record.items()
        if k in GIFTS
    )


def _read_skills(skills: object, tally: Tally) -> None:
    if isinstance(skills, str):
        read_listing(skills[:10_000], tally)
    elif isinstance(skills, dict):
        marks_training = any(isinstance(value, dict) and "trained" in value for value in skills.values())
        for key, value in skills.items():
            # Where some skills say that they are trained, one at 0 that does not say is not.
            is_blank = marks_training and isinstance(value, dict) and value.keys() <= {"id", "value", "default"}
            if not (is_blank and _number(value) == 0):
                _read_skill(key[:200], value, tally)
    elif isinstance(skills, list):
        _read_skills("\n".join(one for one in skills if isinstance(one, str)), tally)
        for one in skills:
            if isinstance(one, dict) and (name := _text(_keyed(one), _NAME_KEYS)):
                _read_skill(name, one, tally)
            elif isinstance(one, dict):
                _read_skills(one, tally)
            elif isinstance(one, list) and len(one) == 2:
                _read_skill(str(one[0])[:200], one[1], tally)


def _read_skill(key: str, value: object, tally: Tally) -> None:
    record = _keyed(value) if isinstance(value, dict) else {}
    name, level = (_text(record, ("label", "name")) or key).replace("_", " "), _number(value)
    if record.get("trained") is False or value is None or loose_key(key) == "untrained":
        return
    if speciality := _text(record, _SPECIALITY_KEYS):
        name = f"{name} ({speciality})"
    branches = next((record[key] for key in _BRANCH_KEYS if record.get(key)), value if level is None else None)
    if isinstance(branches, list):
        branches = {_text(_keyed(one), _NAME_KEYS): one for one in branches if isinstance(one, dict)}
    held = dict(_specialities(branches)) if isinstance(branches, dict) else {}
    for speciality, speciality_level in held.items():
        tally.add(f"{name} ({speciality})", speciality_level)
    if level is None and not held and not record.get("trained"):
        tally.notes.append(f"Skipped {quote(name)}: it has no level.")
    elif (level or 0) > max(held.values(), default=-1):
        tally.add(name, level or 0)


def _specialities(branches: Record) -> Iterator[tuple[str, int]]:
    """Foundry lists every speciality, at 0, whether or not it is held."""
    for key, value in branches.items():
        record, level = _keyed(value) if isinstance(value, dict) else {}, _number(value)
        if level is not None and (level > 0 or (level == 0 and record.get("trained", not record))):
            yield (_text(record, ("label", "name")) or key[:200]).replace("_", " "), level


def _read_skill_items(items: list[Record], tally: Tally) -> None:
    for item in items:
        name, level = _text(item, ("name",)), _number(item)
        if item.get("type") != "skills":
            continue
        if level is None:
            tally.notes.append(f"Skipped {quote(name)}: it has no level.")
        elif loose_key(name) in ("untrained", "unskilled"):
            # twodsix keeps Jack-of-all-Trades as what it takes off the unskilled penalty.
            if level > _UNSKILLED:
                tally.add(JACK_OF_ALL_TRADES, level - _UNSKILLED)
        elif level >= 0:
            tally.add(name, level)


def _weapons(items: list[Record], tally: Tally) -> tuple[Weapon, ...]:
    catalogue, found = tally.catalogue, []
    skills = {_text(item, ("id",)): _text(item, ("name",)) for item in items if _text(item, ("id",))}
    for item in [item for item in items if item.get("type") == "weapon"][:100]:
        details = _keyed(item["weapon"]) if isinstance(item.get("weapon"), dict) else item
        name, skill = _text(item, ("name",)), _text(details, ("skill", "associatedskillname"))
        if read := weapon(name, _text(details, ("damage",)), skills.get(skill, skill.replace(".", ": ")), catalogue):
            found.append(read)
        else:
            tally.notes.append(f"Skipped the weapon {quote(name)}: I can't tell its dice or its skill.")
    return tuple(dict.fromkeys(found))


def _armour(items: list[Record]) -> int | None:
    worn = [
        _number(item["armour"].get("protection") if isinstance(item.get("armour"), dict) else item.get("armor")) or 0
        for item in items
        if item.get("type") in ("armour", "armor") and _text(item, ("status", "equipped")) == "equipped"
    ]
    return sum(worn) if worn else None
