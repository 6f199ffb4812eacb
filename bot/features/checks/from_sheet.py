"""Rolling from the controls under a sheet, which may be used long after they were shown."""

from bot.core import cast, rolling
from bot.core.cast import Actor
from bot.core.checksum import checksum
from bot.core.play import Play
from bot.core.rolling import TaskOptions
from bot.core.views import View
from bot.features.checks.service import check_task
from bot.features.checks.views import CheckForm
from bot.features.talents import effects
from rules.characteristics import IN_TASKS
from rules.refusal import Refusal
from rules.task_strings import EDGES
from rules.tasks import Task


def roll_skill(play: Play, character_id: int, name_checksum: int) -> View:
    actor = _roller(play, character_id)
    for held in actor.sheet.skills:
        if checksum(str(held.name)) == name_checksum:
            return check_task(play, actor, Task(held.name))
    raise Refusal(f"That skill is no longer on {actor.name}'s sheet. /sheet shows it as it is now.")


def roll_characteristic(play: Play, character_id: int, name: str) -> View:
    return check_task(play, _roller(play, character_id), Task(characteristic=IN_TASKS[name.lower()]))


def open_form(play: Play, character_id: int) -> CheckForm:
    actor = _roller(play, character_id)
    return CheckForm(character_id, actor.name, effects.invokable(play, actor))


def submit_form(play: Play, character_id: int, task: str, edge: str, talent: str, note: str) -> View:
    actor, options = _roller(play, character_id), TaskOptions(edge=EDGES.get(edge), note=note or None)
    return check_task(play, actor, rolling.read_for(play, [actor], task, options), talent or None)


def _roller(play: Play, character_id: int) -> Actor:
    character = cast.still_own(play, character_id).require_character()
    if not play.covers(play.asker.channel_id):
        raise Refusal(f"{play.setup.name} is no longer played in this channel. Run /sheet where it is.")
    return cast.actor_here(play, character)
