"""Tech levels."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from bot.services import limits
from bot.services.notices import Notice, notice
from bot.services.play import Play
from bot.services.suggestions import Suggestion, matching
from rules.names import loose_key, pick
from rules.refusal import within
from rules.tech import MAX_TL, Tech


@dataclass(frozen=True, slots=True)
class TechLevels:
    entries: tuple[Tech, ...]


def set_level(play: Play, name: str, level: int, field: str | None) -> TechLevels:
    play.require_gm("set tech levels")
    name, level = limits.name(name, "A name"), within(level, 0, MAX_TL, "A tech level")
    entries = {loose_key(tech.name): tech for tech in play.setup.tech}
    tech = entries.get(loose_key(name), Tech(name))
    if field:
        field = limits.name(field, "A field")
        fields = {loose_key(one[0]): one for one in tech.fields} | {loose_key(field): (field, level)}
        limits.room_for_one_more(len(fields) - 1, limits.TECH_FIELDS, "fields for one name")
        tech = replace(tech, fields=tuple(fields.values()))
    else:
        tech = replace(tech, overall=level)
    entries[loose_key(name)] = tech
    limits.room_for_one_more(len(entries) - 1, limits.TECH_ENTRIES, "tech levels in a campaign")
    summary = f"Set {tech.name}{f' ({field})' if field else ''} to TL {level}"
    play.change_setup(replace(play.setup, tech=tuple(entries.values())), summary)
    return TechLevels((tech,))


def show(play: Play, name: str | None) -> TechLevels:
    return TechLevels((_find(play, name),) if name else play.setup.tech)


def remove(play: Play, name: str, field: str | None) -> Notice:
    play.require_gm("remove tech levels")
    tech = _find(play, name)
    gone = pick(field, tech.fields, lambda one: one[0], "field", "/tech show lists them.") if field else None
    left = replace(tech, fields=tuple(one for one in tech.fields if one != gone)) if gone else Tech(tech.name)
    entries = (left if other is tech else other for other in play.setup.tech)
    kept = tuple(other for other in entries if other.fields or other.overall is not None)
    summary = f"Removed the tech level of {tech.name}{f' ({gone[0]})' if gone else ''}"
    play.change_setup(replace(play.setup, tech=kept), summary)
    return notice(summary)


def suggest_names(play: Play, typed: str, options: Mapping[str, str]) -> list[Suggestion]:
    return matching(typed, (Suggestion(tech.name) for tech in play.setup.tech))


def suggest_fields(play: Play, typed: str, options: Mapping[str, str]) -> list[Suggestion]:
    return matching(typed, map(Suggestion, dict.fromkeys(name for tech in play.setup.tech for name, _ in tech.fields)))


def _find(play: Play, name: str) -> Tech:
    return pick(name, play.setup.tech, lambda tech: tech.name, "tech level", "/tech show lists them.")
