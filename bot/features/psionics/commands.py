"""/psi."""

from discord import app_commands
from discord.app_commands import Transform

from bot.core.rolling import TaskOptions
from bot.features.psionics import assigning, powers, shields, tugs, using
from bot.features.psionics import status as statuses
from bot.features.talents.commands import OwnTalent
from bot.ui import options
from bot.ui.context import Interaction
from bot.ui.options import AudienceChoice, KnownCharacter, OneOf, OwnCharacter, Suggested
from bot.ui.replies import act, look
from bot.ui.routing import slash
from rules.audience import Audience, Visibility

group = app_commands.Group(name="psi", description="Psionics")

AnyPower = Transform[str, Suggested(powers.suggest_all)]
HeldPower = Transform[str, Suggested(powers.suggest_held)]
UsablePower = Transform[str, Suggested(powers.suggest_usable)]
Discipline = Transform[str, Suggested(powers.suggest_disciplines)]
# Never blind, as the points spent would give the result away.
UseVisibility = Transform[Visibility, OneOf({Visibility.TABLE: "table", Visibility.PRIVATE: "private"})]


@slash(group)
async def use(
    interaction: Interaction,
    power: UsablePower,
    target: KnownCharacter | None = None,
    boost: int = 0,
    extra: int = 0,
    note: str | None = None,
    edge: options.EdgeChoice | None = None,
    dm: int | None = None,
    talent: OwnTalent | None = None,
    character: OwnCharacter | None = None,
    visibility: UseVisibility | None = None,
) -> None:
    """Use a power; in private, unless the table knows of it

    Args:
        power: One of yours
        target: A character, or anything else
        boost: Points to spend against a shield, should there be one
        extra: More points, for range or weight
        note: What you are trying to do
        edge: Advantage or disadvantage on the check
        dm: A further DM on the check
        talent: A talent to invoke
        character: Another of your characters; for a GM, anyone
        visibility: table shows everyone the power
    """
    effort = using.Effort(target, boost, extra, talent, TaskOptions(None, edge, dm, note), visibility)
    await act(interaction, using.use, character, power, effort)


@slash(group)
async def status(interaction: Interaction, character: OwnCharacter | None = None) -> None:
    """See your rating, points, powers and shield

    Args:
        character: Another of your characters; for a GM, anyone
    """
    await look(interaction, statuses.status, character)


@slash(group)
async def shield(
    interaction: Interaction,
    raised: bool | None = None,
    boost: int | None = None,
    character: OwnCharacter | None = None,
    artificial: bool | None = None,
    audience: AudienceChoice | None = None,
) -> None:
    """Raise or lower your shield, or set its standing boost

    Args:
        raised: False lets other minds in
        boost: Points to spend at each attack, as far as they last
        character: Another of your characters; for a GM, anyone
        artificial: GM: whether they wear an artificial shield
        audience: GM: who knows of the artificial shield; owner by default
    """
    await act(interaction, shields.configure, character, raised, boost, artificial, audience)


@slash(group)
async def assign(
    interaction: Interaction, character: OwnCharacter, rating: int, audience: AudienceChoice | None = None
) -> None:
    """GM: give a PSI rating, unseen until you reveal it

    Args:
        character: Who has it
        rating: Also their points when rested
        audience: Who knows of it: gm (default), owner or table
    """
    await act(interaction, assigning.assign, character, rating, audience)


@slash(group)
async def grant(
    interaction: Interaction,
    character: OwnCharacter,
    power: AnyPower,
    level: int | None = None,
    audience: AudienceChoice | None = None,
) -> None:
    """GM: give a power, unseen until you reveal it

    Args:
        character: Who gets it
        power: A starter power, or one of your own
        level: Their level in its discipline
        audience: Who knows of it: gm (default), owner or table
    """
    await act(interaction, assigning.grant, character, power, level, audience)


@slash(group)
async def reveal(
    interaction: Interaction,
    character: OwnCharacter,
    power: HeldPower | None = None,
    audience: AudienceChoice = Audience.OWNER,
) -> None:
    """GM: bring a power, or the rating, to light

    Args:
        character: Who has it
        power: Leave out to reveal the rating, as a first power does too
        audience: owner (default) or table; gm hides it again
    """
    await act(interaction, assigning.reveal, character, power, audience)


@slash(group)
async def revoke(interaction: Interaction, character: OwnCharacter, power: HeldPower | None = None) -> None:
    """GM: take a power away, or all psionics

    Args:
        character: Who has it
        power: Leave out to remove the rating and every power
    """
    await act(interaction, assigning.revoke, character, power)


@slash(group)
async def define(
    interaction: Interaction,
    name: AnyPower,
    discipline: Discipline | None = None,
    difficulty: options.Difficulty | None = None,
    cost: int | None = None,
    description: str | None = None,
    check: bool | None = None,
    remove: bool = False,
) -> None:
    """GM: write a power, or change one

    Args:
        name: The power
        discipline: A listed one, or your own
        difficulty: Average unless you say otherwise
        cost: In points; 1 unless you say otherwise
        description: What it does
        check: Classic: whether it needs a check
        remove: Delete your power, or undo your changes to a starter one
    """
    if remove:
        await act(interaction, powers.remove, name)
    else:
        wording = powers.PowerWording(discipline, difficulty, cost, description, check)
        await act(interaction, powers.define, name, wording)


@slash(group)
async def rest(interaction: Interaction, hours: int, character: options.SeveralCharacters | None = None) -> None:
    """GM: declare rest; each hour after the third restores a point

    Args:
        hours: Game hours
        character: Who rests; everyone unless you name some
    """
    await act(interaction, assigning.rest, hours, character)


@slash(group)
async def points(interaction: Interaction, character: OwnCharacter, points: int) -> None:
    """GM: set a character's current points

    Args:
        character: Whose points
        points: From 0 up to their rating
    """
    await act(interaction, assigning.set_points, character, points)


@slash(group)
async def tug(
    interaction: Interaction,
    against: KnownCharacter,
    boost: int = 0,
    deadline: options.Duration | None = None,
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
