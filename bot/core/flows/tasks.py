"""The tasks in a flow: reading one for several sheets, and settling what an answer makes of it."""

from collections.abc import Iterable
from dataclasses import replace

from bot.core import rolling
from bot.core.campaign import Campaign
from bot.core.cast import Actor
from bot.core.checksum import checksum
from bot.core.flows.procedure import Answer
from bot.core.flows.views import SkillChoice
from bot.core.play import Play
from rules.characteristics import Characteristic, Means
from rules.checks import Question, require_rollable, settle, settle_for_best
from rules.refusal import Refusal
from rules.rule_set import AVERAGE
from rules.tasks import Task


def shared_task(play: Play, typed: str, actors: Iterable[Actor], *, optional: bool = False) -> Task:
    """Read a task for several sheets. It may name an unlisted skill only from a sheet that the asker may see.

    Unless it is `optional`, as one of a choice is, a Wealth test is refused if any of those sheets has no rating.
    """
    known = [actor for actor in actors if play.is_gm or not actor.is_hidden]
    task = rolling.read_for(play, known, typed)
    require_rollable(task, play.rules)
    for actor in () if optional else known:
        rolling.require_wealth(play, actor, task)
    if task.claimed_level is not None:
        raise Refusal(f"Levels come from each sheet. {task.number_advice}")
    return task


def is_rollable(campaign: Campaign, task: Task) -> bool:
    """Whether any sheet could roll an imported task. It refuses with the cause, where there is one to name."""
    require_rollable(task, campaign.effective_rules.rule_set)
    return task.claimed_level is None


def difficulty(play: Play, task: Task) -> str:
    return play.rules.difficulty_label(task.target or AVERAGE)


def decide(play: Play, actor: Actor, given: Task, target: int | None, answer: Answer, *, free_choice: bool) -> Task:
    """The settled task that an actor rolls. With `free_choice`, the answer may name another skill or characteristic."""
    if answer.extra.target not in (None, target or AVERAGE):
        raise Refusal(f"The difficulty is {difficulty(play, Task(target=target))}, and an answer cannot change it.")
    task = answer.chosen or adjusted(play, given, answer.extra, free_choice=free_choice)
    if actor.character:
        task = (settle_for_best if answer.unattended else settle)(task, actor.sheet, play.rules, play.catalogue)
    return replace(task, claimed_level=None)


def skill_choices(play: Play, actor: Actor, *asked: Task) -> tuple[SkillChoice, ...]:
    """All that the actor would be asked to pick from: the tasks, if there are several, and their specialities."""
    found: list[SkillChoice] = []
    for task in asked:
        specialities = _specialities(play, actor, task)
        if len(asked) == 1:
            found += (SkillChoice(label, skill_key(one)) for label, one in specialities)
        elif specialities:
            found += (SkillChoice(one.subject, f"{skill_key(task)} {skill_key(one)}") for _, one in specialities)
        elif not rolling.lacks_wealth(play, actor, task):
            found.append(SkillChoice(task.subject, skill_key(task)))
    # Two tasks with one skill cannot be told apart here, so that is asked afterwards.
    return tuple(found) if len({one.key for one in found}) == len(found) > 1 else ()


def skill_key(task: Task) -> str:
    return str(checksum(str(task.skill or task.characteristic)))


def _specialities(play: Play, actor: Actor, task: Task) -> list[tuple[str, Task]]:
    try:
        if actor.character and task.skill:
            settle(task, actor.sheet, play.rules, play.catalogue)
    except Question as question:
        return [(label, one) for label, one in question.choices if one.skill != task.skill]
    return []


def changes_subject(play: Play, given: Task, extra: Task) -> bool:
    """Whether `extra` names a skill or characteristic other than those that `given` asks for."""
    fixed, named = _fixed(play, given, extra), extra.characteristic or extra.skill_alone
    return bool((fixed and named and named != fixed) or (extra.skill and not given.is_met_by(extra)))


def adjusted(play: Play, given: Task, extra: Task, *, free_choice: bool = False) -> Task:
    """The given task, with what an answer adds to it."""
    task = given.answered_with(extra, play.rules)
    if free_choice and given.skill and extra.characteristic and not extra.skill:
        paired = replace(task, characteristic=extra.characteristic, skill_alone=False)
        alone = replace(paired, skill=None)
        raise Question(f"Use {given.skill} too?", [(paired.subject, paired), (f"{alone.subject} alone", alone)])
    if free_choice and extra.subject:
        return replace(task, skill=extra.skill, characteristic=extra.characteristic, skill_alone=extra.skill_alone)
    if changes_subject(play, given, extra):
        raise Refusal(
            f"This asks for {given.subject}. An answer can add an edge, a DM or a talent, but not change that."
        )
    if not _fixed(play, given, extra):
        task = replace(task, characteristic=extra.characteristic, skill_alone=extra.skill_alone)
    return replace(task, skill=extra.skill if extra.skill and extra.skill.speciality else given.skill)


def _fixed(play: Play, given: Task, extra: Task) -> Characteristic | Means | bool | None:
    """The characteristic that the given task settles on, True for a skill alone, or None if it leaves that open."""
    usual = play.catalogue.usual_characteristic(extra.skill or given.skill) if given.skill else None
    return given.skill_alone or given.characteristic or usual
