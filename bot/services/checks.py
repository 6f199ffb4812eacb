"""Checks from a sheet, and their odds."""

from dataclasses import dataclass, replace

from bot.services.acting import still_acting
from bot.services.fights.bodies import fighter, require_sheet
from bot.services.flows.requests import answer_by_check, on_its_terms, owed_request
from bot.services.flows.starting import ask_about
from bot.services.gate import RollView
from bot.services.play import Play
from bot.services.rolling import any_secret, check_attempt, invoke, log, names_of, show, visibility_for
from bot.services.tasks import TaskOptions, ask, check_entry, read_for
from bot.store.state import Character
from rules.audience import Visibility
from rules.checks import Question, settle
from rules.refusal import Refusal
from rules.rolls import Attempt, Edge
from rules.rule_set import RuleSet
from rules.tasks import Task
from rules.wounds import Condition, condition

CHOOSE = "choose"


@dataclass(frozen=True, slots=True)
class PendingCheck:
    character_id: int
    # As it was typed or picked, since one of a group shares its id.
    name: str
    talent: str | None
    visibility: Visibility | None
    choices: tuple[Task, ...]


@dataclass(frozen=True, slots=True)
class Odds:
    rules: RuleSet
    character: str
    # For each thing that the task may mean: as asked, then with each other edge.
    by_subject: tuple[tuple[str, tuple[Attempt, ...]], ...]


def check(
    play: Play, typed: str, options: TaskOptions, talent: str | None, name: str | None, visibility: Visibility | None
) -> object:
    character = require_sheet(fighter(play, name))
    if not play.is_gm and condition(character.sheet, play.rules) is Condition.DEAD:
        raise Refusal(
            f"{character.name} is dead. The GM can change that with /heal; /character create makes someone new."
        )
    task = read_for(play, [character], typed, options)
    if owed := owed_request(play, character, task, visibility):
        flow, position = owed
        try:
            roll = answer_by_check(play, flow, position, on_its_terms(flow, task), talent)
        except Question as question:
            return ask_about(play, question, flow, position, talent)
        shown = show(play, roll, secret_options=any_secret(invoke(play, character, talent)))
        return replace(shown, answers_request=True) if isinstance(shown, RollView) else shown
    return _roll(play, character, task, talent, visibility)


async def choose(play: Play, key: str, position: int) -> object:
    pending = await play.take_draft(key, PendingCheck)
    character = still_acting(play, pending.character_id)
    if character.is_npc and character.name != pending.name:
        character = require_sheet(fighter(play, pending.name))
    return _roll(play, character, pending.choices[position], pending.talent, pending.visibility)


def _roll(play: Play, character: Character, task: Task, talent: str | None, visibility: Visibility | None) -> object:
    invoked = invoke(play, character, talent)
    try:
        task = settle(task, character.sheet, play.rules, play.catalogue)
    except Question as question:
        choices = tuple(choice for _, choice in question.choices)
        return ask(play, question, CHOOSE, PendingCheck(character.id, character.name, talent, visibility, choices))
    roll = check_entry(play, character, task, names_of(invoked))
    if (seen_by := visibility_for(play, visibility)) is not roll.visibility:
        roll = replace(roll, visibility=seen_by)
    return show(play, log(play, roll), secret_options=any_secret(invoked))


def odds(play: Play, typed: str, talent: str | None, name: str | None) -> Odds:
    character = require_sheet(fighter(play, name))
    invoked = names_of(invoke(play, character, talent))
    by_subject = []
    for task in _meanings(play, character, read_for(play, [character], typed)):
        asked = check_attempt(play, character, task, invoked)
        others = (replace(asked, edge=edge) for edge in Edge if edge is not asked.edge)
        by_subject.append((task.subject, (asked, *others)))
    return Odds(play.rules, character.name, tuple(by_subject))


def _meanings(play: Play, character: Character, task: Task) -> list[Task]:
    try:
        return [settle(task, character.sheet, play.rules, play.catalogue)]
    except Question as question:
        return [meaning for _, choice in question.choices for meaning in _meanings(play, character, choice)]
