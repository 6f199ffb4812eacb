"""The commands that start something which others must answer."""

from bot.commands import groups
from bot.commands.context import Interaction
from bot.commands.declaring import slash
from bot.commands.options import (
    AnyTask,
    CharacteristicChoice,
    Duration,
    KnownCharacter,
    OwnCharacter,
    OwnTalent,
    OwnTask,
    SeveralCharacters,
    Target,
    VisibilityChoice,
)
from bot.commands.replies import act
from bot.services.flows import contests, requests, tugs
from bot.services.flows import opposed as opposed_tasks
from bot.services.flows import teamwork as teams
from rules.audience import Visibility


@slash()
async def request(
    interaction: Interaction,
    task: AnyTask,
    characters: SeveralCharacters | None = None,
    deadline: Duration | None = None,
    visibility: VisibilityChoice = Visibility.TABLE,
    note: str | None = None,
) -> None:
    """GM: ask for a check, which each player answers with one tap

    Args:
        task: Such as: recon difficult -1[fog]
        characters: Part several with commas; the whole party by default
        deadline: When to roll for the silent: 12h, 3d or off
        visibility: table (default), private (roller and GMs) or blind (GMs only)
        note: What is going on
    """
    await act(interaction, requests.request, task, characters, deadline, visibility, note)


@slash()
async def contest(
    interaction: Interaction,
    task: OwnTask,
    against: SeveralCharacters,
    their_task: AnyTask | None = None,
    second: CharacteristicChoice | None = None,
    deadline: Duration | None = None,
    character: OwnCharacter | None = None,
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
    await act(interaction, contests.contest, task, against, their_task, second, deadline, character, talent)


@slash()
async def opposed(
    interaction: Interaction,
    task: OwnTask,
    against: Target,
    their_task: AnyTask | None = None,
    deadline: Duration | None = None,
    character: OwnCharacter | None = None,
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
    await act(interaction, opposed_tasks.opposed, task, against, their_task, deadline, character, talent)


@slash()
async def teamwork(
    interaction: Interaction,
    task: OwnTask,
    limit: int | None = None,
    deadline: Duration | None = None,
    character: OwnCharacter | None = None,
) -> None:
    """Lead a task that others can join

    Args:
        task: What the team attempts; the GM confirms any difficulty but Average
        limit: The team's greatest size, with its leader
        deadline: When it finishes by itself: 12h, 3d or off
        character: The leader, if not your active character
    """
    await act(interaction, teams.teamwork, task, limit, deadline, character)


@slash(groups.psi)
async def tug(
    interaction: Interaction,
    against: KnownCharacter,
    boost: int = 0,
    deadline: Duration | None = None,
    character: OwnCharacter | None = None,
) -> None:
    """Pull an object from another telekinetic's grip

    Args:
        against: Who holds it
        boost: Points to add to your rating; sealed
        deadline: When to roll for the silent: 12h, 3d or off
        character: Another of your characters; for a GM, anyone
    """
    await act(interaction, tugs.tug, against, boost, deadline, character)
