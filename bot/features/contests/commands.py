"""/contest, /opposed and /teamwork."""

from bot.features.contests import contest as contests
from bot.features.contests import opposed as opposed_tasks
from bot.features.contests import teamwork as teams
from bot.features.talents.commands import OwnTalent, OwnTask
from bot.ui.context import Interaction
from bot.ui.options import AnyTask, CharacteristicChoice, Duration, OwnActor, SeveralCharacters, Target
from bot.ui.replies import act, check_who_is_here
from bot.ui.routing import slash


@slash()
async def contest(
    interaction: Interaction,
    task: OwnTask,
    against: SeveralCharacters,
    their_task: AnyTask | None = None,
    second: CharacteristicChoice | None = None,
    deadline: Duration | None = None,
    character: OwnActor | None = None,
    talent: OwnTalent | None = None,
) -> None:
    """Start a contest, in which the highest total wins

    Args:
        task: What you roll
        against: Part several with commas; a GM may improvise: Guard +1
        their_task: What they roll, if it is not the same
        second: Classic: +1 for twice every rival's score in this
        deadline: When to roll for the silent: 12h, 3d or off
        character: Another of your characters; for a GM, anyone
        talent: A talent to invoke
    """
    await check_who_is_here(interaction)
    await act(interaction, contests.contest, task, against, their_task, second, deadline, character, talent)


@slash()
async def opposed(
    interaction: Interaction,
    task: OwnTask,
    against: Target,
    their_task: AnyTask | None = None,
    deadline: Duration | None = None,
    character: OwnActor | None = None,
    talent: OwnTalent | None = None,
) -> None:
    """Try a task while someone hinders you

    Args:
        task: What you roll; the GM confirms any difficulty but Average
        against: Who hinders; a GM may improvise: Guard +1
        their_task: What they use, if it is not the same
        deadline: When to roll for the silent: 12h, 3d or off
        character: Another of your characters; for a GM, anyone
        talent: A talent to invoke
    """
    await check_who_is_here(interaction)
    await act(interaction, opposed_tasks.opposed, task, against, their_task, deadline, character, talent)


@slash()
async def teamwork(
    interaction: Interaction,
    task: OwnTask,
    limit: int | None = None,
    deadline: Duration | None = None,
    character: OwnActor | None = None,
) -> None:
    """Lead a task that others can join

    Args:
        task: What the team attempts; the GM confirms any difficulty but Average
        limit: The team's greatest size, with its leader
        deadline: When it finishes by itself: 12h, 3d or off
        character: The leader, if not your active character
    """
    await act(interaction, teams.teamwork, task, limit, deadline, character)
