"""From what was typed to a task, and from a task to an entry for the log."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from bot.services.play import Play
from bot.services.rolling import check_attempt, entry
from bot.store.records import LoggedRoll
from bot.store.state import Character
from rules.checks import Question, time_taken
from rules.refusal import Refusal
from rules.rolls import Edge
from rules.task_strings import read_difficulty, read_note, read_task, typed_dm
from rules.tasks import Task


@dataclass(frozen=True, slots=True)
class TaskOptions:
    """A command's options, which say what the task string could."""

    difficulty: str | None = None
    edge: Edge | None = None
    dm: int | None = None
    note: str | None = None


@dataclass(frozen=True, slots=True)
class Choice:
    """A `Question` put to the asker. Each button carries `action`, the draft's key and its own position."""

    prompt: str
    labels: tuple[str, ...]
    action: str
    key: str


def ask(play: Play, question: Question, action: str, draft: object) -> Choice:
    return Choice(str(question), tuple(label for label, _ in question.choices), action, play.keep_draft(draft))


def read_for(play: Play, characters: Iterable[Character], typed: str, options: TaskOptions | None = None) -> Task:
    """Read a task in which any skill on these characters' sheets may be named."""
    catalogue = play.catalogue.including(held.name for c in characters for held in c.sheet.skills)
    task = read_task(typed, play.rules, catalogue)
    if options is None or options == TaskOptions():
        return task
    if options.edge and any(edge is not options.edge for edge in task.edges):
        raise Refusal(f"The edge option says {options.edge}, and the task says the opposite. Keep one.")
    extra = Task(
        target=read_difficulty(options.difficulty, play.rules) if options.difficulty else None,
        edges=(options.edge,) if options.edge else (),
        dms=(typed_dm(options.dm),) if options.dm else (),
        note=read_note(options.note or ""),
    )
    return task.plus(extra, play.rules)


def check_entry(play: Play, character: Character, task: Task, invoked: Iterable[str] = ()) -> LoggedRoll:
    """Roll a settled task. The entry is not logged yet."""
    roll = check_attempt(play, character, task, invoked).roll(play.dice)
    return replace(
        entry(play, character, "check", task.subject, roll, task.note),
        task=replace(task, note="", claimed_level=None),
        time=time_taken(task, play.dice),
        subject=str(task.skill or task.characteristic),
    )
