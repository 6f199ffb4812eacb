"""The roll that an answer to a request makes."""

from dataclasses import replace

from bot.core import rolling
from bot.core.cast import Actor
from bot.core.flows import tasks
from bot.core.flows.procedure import Answer
from bot.core.play import Play
from bot.core.roll_log import LoggedRoll
from bot.features.requests.model import RequestState
from bot.features.talents import effects
from rules.checks import Question
from rules.dice import read_roll
from rules.refusal import Refusal, listing
from rules.tasks import Task


def for_answer(play: Play, actor: Actor, state: RequestState, position: int, answer: Answer) -> LoggedRoll:
    """Roll what the seat is asked for. The entry is not logged yet."""
    if state.dice:
        return _dice(play, actor, state.dice, state.task, answer)
    given = answer.chosen or _pick(play, actor, state.choices(position), answer)
    task = tasks.decide(play, actor, given, given.target, answer, free_choice=False)
    return rolling.check_entry(play, actor, task, effects.attempt(play, actor, task, answer.talent))


def _dice(play: Play, actor: Actor, dice: str, noted: Task, answer: Answer) -> LoggedRoll:
    extra, formula = answer.extra, read_roll(dice)
    if answer.talent or replace(extra, dms=(), note="") != Task():
        raise Refusal(f"This asks for plain dice, {dice}. An answer can add only a DM or a note.")
    note = noted.plus(Task(note=extra.note), play.rules).note
    # The title is public, and a DM in it would be one of a hidden NPC's numbers.
    title = "Dice" if actor.is_hidden else formula.text
    return rolling.entry(play, actor, "dice", title, formula.roll(play.dice, *extra.dms), note)


def _pick(play: Play, actor: Actor, choices: tuple[Task, ...], answer: Answer) -> Task:
    """The one of the choices that the answer names; or the likeliest, for someone who is not there to be asked."""
    if len(choices) > 1:
        choices = _named(play, choices, answer)
    choices = tuple(task for task in choices if not rolling.lacks_wealth(play, actor, task)) or choices[:1]
    choices = tuple(task for task in choices if not rolling.unable(play, actor, task)) or choices
    if len(choices) == 1:
        return choices[0]

    def chance(task: Task) -> float:
        best = tasks.decide(play, actor, task, task.target, replace(answer, unattended=True), free_choice=False)
        return effects.attempt(play, actor, best).chance or 0

    if answer.unattended:
        return max(choices, key=chance)
    labelled = [(f"{task.subject} · {chance(task):.0%}", tasks.adjusted(play, task, answer.extra)) for task in choices]
    raise Question("Which do you roll?", labelled)


def _named(play: Play, choices: tuple[Task, ...], answer: Answer) -> tuple[Task, ...]:
    """The choices that agree with what the answer typed, and with what it picked in Adjust."""
    typed = tuple(one for one in choices if not tasks.changes_subject(play, one, answer.extra))
    if not typed:
        raise Refusal(f"This asks for {listing(task.subject for task in choices)}. Name one of those, or none.")
    picked = tuple(one for one in typed if not answer.skill or tasks.skill_key(one) in answer.skill.split())
    if not picked:
        raise Refusal("You picked one thing to roll and typed another. Keep one.")
    return picked
