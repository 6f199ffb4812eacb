"""Checks and dice written into a post: `[[stealth adv]]`, `[[2D+1]]`."""

import re
from dataclasses import dataclass

from bot.services.dice import FreeDice, dice_entry, read_dice
from bot.services.fights.bodies import require_sheet
from bot.services.flows.requests import answer_by_check, on_its_terms, owed_request
from bot.services.play import Play
from bot.services.rolling import log
from bot.services.tasks import check_entry, read_for
from bot.store.flows import Flow
from bot.store.records import LoggedRoll
from bot.store.state import Character
from rules.audience import Visibility
from rules.checks import Question, settle
from rules.names import plain
from rules.refusal import Refusal, listing, quote
from rules.tasks import Task

ROLLS_PER_POST = 5

# Code and escaped brackets are passed over. A roll may hold a DM's [label].
_MARKUP = re.compile(
    r"\\.|```.*?```|`[^`\n]+`|(?P<opened>\[\[)(?:(?P<typed>(?:[^\[\]]|\[[^\[\]]*\])*)\]\])?", re.DOTALL
)
_STARTS_AS_DICE = re.compile(r"[-+\s0-9]*d(?![a-z])|[-+\s0-9]*d(?:x|k[hl]?|d[hl])[0-9]", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Check:
    character: Character
    task: Task
    # The request that it answers, and the seat in it.
    answers: tuple[Flow, int] | None


def asks_for_a_roll(text: str) -> bool:
    return any(found["opened"] for found in _MARKUP.finditer(text))


def read_rolls(play: Play, character: Character | None, text: str, made: int) -> tuple[str, list[Check | FreeDice]]:
    """The text with a mark in place of each roll, and what to roll. `made` counts the rolls that the post has.

    A mark names the roll and no more: what was typed may hold an NPC's numbers, and an edit could change a result.
    """
    wanted: list[Check | FreeDice] = []

    def mark(found: re.Match[str]) -> str:
        if not found["opened"]:
            return found[0]
        if found["typed"] is None:
            raise Refusal(
                f"{quote(text[found.start() :])} opens a roll and does not close it. "
                "End it with ]], or write \\[[ for plain brackets."
            )
        if made + len(wanted) >= ROLLS_PER_POST:
            raise Refusal(f"A post takes at most {ROLLS_PER_POST} rolls. Make the others with /check.")
        try:
            one = _read(play, character, found["typed"], wanted)
        except Refusal as refusal:
            raise Refusal(f"In {quote(found[0])}: {refusal}") from None
        wanted.append(one)
        return f"[🎲 {one.task.subject if isinstance(one, Check) else one.formula.text}]"

    return _MARKUP.sub(mark, text), wanted


def roll(play: Play, character: Character | None, wanted: Check | FreeDice) -> LoggedRoll:
    if isinstance(wanted, Check) and wanted.answers:
        return answer_by_check(play, *wanted.answers, wanted.task, None)
    if isinstance(wanted, Check):
        return log(play, check_entry(play, wanted.character, wanted.task))
    return log(play, dice_entry(play, character, wanted))


def _read(play: Play, character: Character | None, typed: str, earlier: list[Check | FreeDice]) -> Check | FreeDice:
    if _STARTS_AS_DICE.match(plain(typed)):
        return read_dice(typed)
    if character is None:
        raise Refusal("The narrator has no sheet to roll from. Speak as a character, or roll dice such as [[2D]].")
    task = read_for(play, [require_sheet(character)], typed)
    owed = owed_request(play, character, task, None)
    if any(isinstance(one, Check) and one.answers == owed for one in earlier):
        owed = None
    if owed:
        if owed[0].visibility is not Visibility.TABLE:
            raise Refusal(
                "The GM has asked for this check in secret, and a post's rolls are public. "
                "Take it out of the post, and roll it with /answer."
            )
        task = on_its_terms(owed[0], task)
    try:
        return Check(character, settle(task, character.sheet, play.rules, play.catalogue), owed)
    except Question as question:
        first = question.choices[0][1]
        example = " ".join(str(part) for part in (first.skill, first.characteristic) if part)
        options = listing(label for label, _ in question.choices)
        raise Refusal(f"{question} Pick {options}, and write it in, as in [[{example}]].") from None
