"""Autocomplete for names. Like any result, it holds only what the gate lets the asker see."""

from collections.abc import Callable, Iterable, Mapping
from itertools import islice
from typing import NamedTuple

from bot.services.acting import acting, controls, handles
from bot.services.play import Play
from bot.services.rolling import awake_talents
from bot.store.state import Character
from rules.names import loose_key, starts_a_word, without_hints

MOST = 25


class Suggestion(NamedTuple):
    value: str
    hint: str = ""


# Takes what has been typed so far, and the command's other options.
Suggester = Callable[[Play, str, Mapping[str, str]], Iterable[Suggestion]]


def matching(typed: str, suggestions: Iterable[Suggestion]) -> list[Suggestion]:
    key = loose_key(without_hints(typed))
    return list(islice((one for one in suggestions if not key or starts_a_word(key, one.value)), MOST))


def fitting(play: Play, typed: str) -> list[tuple[str, Character]]:
    """The known characters that fit what is typed, each with its handle."""
    key, cast = loose_key(without_hints(typed)), play.viewer.characters()
    return handles([character for character in cast if starts_a_word(key, character.name)] if key else cast)


def _characters(play: Play, typed: str, wanted: Callable[[Character], bool]) -> list[Suggestion]:
    user_id = play.asker.user_id
    cast = sorted(fitting(play, typed), key=lambda entry: entry[1].owner_id != user_id)
    return list(islice((Suggestion(name, "NPC" * c.is_npc) for name, c in cast if wanted(c)), MOST))


def own_characters(play: Play, typed: str, options: Mapping[str, str]) -> list[Suggestion]:
    return _characters(play, typed, lambda c: not c.retired and controls(play, c))


def retired_characters(play: Play, typed: str, options: Mapping[str, str]) -> list[Suggestion]:
    return _characters(play, typed, lambda c: c.retired and controls(play, c))


def known_characters(play: Play, typed: str, options: Mapping[str, str]) -> list[Suggestion]:
    return _characters(play, typed, lambda c: not c.retired)


def several_characters(play: Play, typed: str, options: Mapping[str, str]) -> list[Suggestion]:
    """The last of a list of names."""
    *before, last = (name.strip() for name in without_hints(typed).split(","))
    taken = {loose_key(name) for name in before}
    found = _characters(play, last, lambda c: not c.retired and loose_key(c.name) not in taken)
    return [Suggestion(", ".join([*before, one.value]), one.hint) for one in found]


def difficulties(play: Play, typed: str, options: Mapping[str, str]) -> list[Suggestion]:
    return matching(typed, (Suggestion(name, f"{target}+") for name, target in play.rules.difficulties.items()))


def listed_skills(play: Play, typed: str, options: Mapping[str, str]) -> list[Suggestion]:
    return matching(typed, map(Suggestion, play.catalogue.skills))


def sheet_skills(play: Play, typed: str, options: Mapping[str, str]) -> list[Suggestion]:
    held = {one.name: one.level for one in acting(play, options.get("character")).sheet.skills}
    own = [Suggestion(str(name), f"now {level}") for name, level in held.items()]
    return matching(typed, [*own, *(Suggestion(str(name)) for name in play.catalogue.names() if name not in held)])


def durations(play: Play, typed: str, options: Mapping[str, str]) -> list[Suggestion]:
    return matching(typed, map(Suggestion, ("12h", "24h", "48h", "3d", "7d", "off")))


def own_talents(play: Play, typed: str, options: Mapping[str, str]) -> list[Suggestion]:
    held = awake_talents(play, acting(play, options.get("character")))
    return matching(typed, (Suggestion(one.talent.name, one.talent.effect_text) for one in held if one.talent.effects))


def absences(play: Play, typed: str, options: Mapping[str, str]) -> list[Suggestion]:
    return matching(typed, map(Suggestion, ("1d", "3d", "7d", "14d", "back")))
