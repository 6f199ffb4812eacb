"""Reading what a GM asks for: a task, a choice of tasks, one for each character, or plain dice."""

import re
from collections.abc import Sequence
from dataclasses import replace

from bot.core import cast
from bot.core.cast import Actor
from bot.core.flows import engine, tasks
from bot.core.model import Character
from bot.core.pacing import paced
from bot.core.play import Play
from bot.features.requests.model import CHOICES, written
from rules.bounds import Text
from rules.dice import looks_like_dice, read_roll
from rules.names import words
from rules.refusal import Refusal, quote, within
from rules.task_strings import has_time
from rules.tasks import Task

TYPED = Text(3000)
_LABEL = r"\[[^\[\]]*\]"
_OR = re.compile(rf"{_LABEL}|(\s+or\s+)(?=\S)", re.IGNORECASE)
_COMMA = re.compile(rf"{_LABEL}|\([^()]*\)|(,)")
_SEPARATOR = re.compile(rf"{_LABEL}|(;|,(?=([^,;:\[\]]+):))")


def is_dice(body: str) -> bool:
    """Whether the text is dice, and not a task that starts with its time, as `1D minutes recon` does."""
    return looks_like_dice(body) and not has_time(body)


def read_dice(body: str) -> str:
    formula = read_roll(body)
    if formula.repeats > 1:
        raise Refusal(f"Each rolls once for a request, so leave out the repeat: {formula.text}.")
    return written(formula)


def read_choice(play: Play, typed: str, characters: Sequence[Character]) -> tuple[Task, ...]:
    """The tasks in `recon or streetwise difficult`. The last one's terms serve each that has none of that kind."""
    *earlier, final = _split_choices(typed, _OR)

    def read(part: str) -> Task:
        return tasks.shared_task(play, part, map(Actor.of, characters), optional=bool(earlier))

    others: list[Task] = []
    for part in earlier:
        try:
            others.append(read(part))
        except Refusal:
            # Commas may part the terms of one task, so they part choices only where that reading fails.
            others += map(read, _split_choices(part.rstrip(","), _COMMA))
        _require_few(len(others) + 1)
    last = read(final)
    filled = (
        replace(
            task,
            target=task.target or last.target,
            edges=task.edges or last.edges,
            dms=task.dms or last.dms,
            time=task.time or last.time,
        )
        for task in others
    )
    return tuple(dict.fromkeys((*filled, last)))


def is_one_for_each(play: Play, body: str) -> bool:
    """Whether the text starts as `Morn: pilot` does, and not as `Engineer: jump drive`."""
    names, colon, _ = body.partition(":")
    if not colon or "[" in names:
        return False
    if any(cast.key_of(names) == cast.key_of(character.name) for character in play.viewer.characters()):
        return True
    return not _names_a_skill(play, names)


async def read_each(play: Play, body: str) -> dict[Character, tuple[Task, ...]]:
    """The tasks in `Morn: pilot; Brandt, Kathya: engineer difficult`."""
    cuts, start = [], 0
    for found in _SEPARATOR.finditer(body):
        # A comma parts two entries only between a task and the next name.
        if found[1] == ";" or (found[1] and ":" in body[start : found.start()] and not _names_a_skill(play, found[2])):
            cuts.append(found.span(1))
            start = found.end()
    entries = [entry for entry in _split(body, cuts) if entry]
    engine.require_room(play, len(entries))
    each: dict[Character, tuple[Task, ...]] = {}
    async for entry in paced(entries):
        names, colon, typed = entry.partition(":")
        if not colon:
            raise Refusal(f"Who is to roll {quote(entry)}? Give each entry a name and a colon.")
        characters = await cast.several(play, names)
        if twice := next((character for character in characters if character in each), None):
            raise Refusal(
                f"{twice.name} is named twice, and each answers once. For a choice, write “or” between the skills."
            )
        each |= dict.fromkeys(characters, read_choice(play, typed, characters))
        engine.require_room(play, len(each))
    return each


def _names_a_skill(play: Play, typed: str) -> bool:
    """Whether the text ends with a skill, or with the start of one that has specialities and is nobody's name."""
    last = words(typed[-100:])[-3:]
    endings = (last[i:] for i in range(len(last)))
    return any(
        meaning.whole or (len(last[-1]) > 2 and play.catalogue.skills[meaning.name.skill].has_specialities)
        for ending in endings
        for meaning in play.catalogue.meanings(ending)
        if meaning.name.speciality is None
    )


def _split_choices(text: str, separator: re.Pattern[str]) -> list[str]:
    parts = _split(text, [found.span(1) for found in separator.finditer(text) if found[1]])
    _require_few(len(parts))
    return parts


def _require_few(choices: int) -> None:
    within(choices, 1, CHOICES.most, "The number of skills to choose from")


def _split(text: str, cuts: list[tuple[int, int]]) -> list[str]:
    starts, ends = [0, *(end for _, end in cuts)], [*(start for start, _ in cuts), len(text)]
    return [text[start:end].strip() for start, end in zip(starts, ends, strict=True)]
