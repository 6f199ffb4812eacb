"""/log."""

from contextlib import nullcontext

from discord import app_commands
from discord.app_commands import Choice, Range, Transform

from bot.features.log import amending, files, pages
from bot.features.log.files import Format
from bot.features.log.stats import weigh
from bot.features.log.views import TURN, UNDO_AMENDMENT, Narrowing
from bot.ui.context import Interaction, asker_of
from bot.ui.options import AnyTask, OneOf, Suggested, VisibilityChoice
from bot.ui.replies import act, long_job, look
from bot.ui.routing import button, on_press, slash
from rules.audience import Visibility

group = app_commands.Group(name="log", description="Every roll that the campaign has made")

# So many rolls are exported well within Discord's 3 seconds.
_QUICK_ROLLS = 1000

RollNumber = Range[int, 1]
LoggedCharacter = Transform[str, Suggested(pages.characters)]
FormatChoice = Transform[Format, OneOf({form: form.value for form in Format})]


@slash(group)
@app_commands.choices(kind=[Choice(name=kind, value=kind) for kind in pages.KINDS])
async def show(
    interaction: Interaction,
    character: LoggedCharacter | None = None,
    roll: RollNumber | None = None,
    kind: str | None = None,
    visibility: VisibilityChoice | None = None,
    before: RollNumber | None = None,
) -> None:
    """Look through past rolls, with links to their messages

    Args:
        character: Only this character's rolls
        roll: One roll in full, by its number
        kind: Only rolls of this kind
        visibility: Only table, private or blind rolls
        before: Only rolls before this number
    """
    if roll:
        await look(interaction, pages.one, roll)
    else:
        await look(interaction, pages.first_page, character, kind, visibility, before)


@on_press(TURN, in_place=True)
async def turn(interaction: Interaction, way: str, start: str, character: str, kind: str, visibility: str) -> None:
    character_id = int(character) if character else None
    wanted = Narrowing(character_id, kind or None, Visibility(visibility) if visibility else None)
    await look(interaction, pages.turn, wanted, way, int(start))


@slash(group)
async def amend(interaction: Interaction, roll: RollNumber, task: AnyTask) -> None:
    """GM: correct how a roll was read, keeping its dice

    Args:
        roll: The roll's number
        task: The new skill, characteristic, difficulty or typed DMs, such as: difficult -1[fog]
    """
    await act(interaction, amending.amend, roll, task)


button(UNDO_AMENDMENT, act, amending.undo)


@slash(group)
async def export(
    interaction: Interaction,
    format: FormatChoice = Format.JSON,
    character: LoggedCharacter | None = None,
    first: RollNumber | None = None,
    last: RollNumber | None = None,
) -> None:
    """Download the log, as far as you may see it

    Args:
        format: json (default), or csv for a spreadsheet
        character: Only this character's rolls
        first: The number of the first roll to include
        last: The number of the last roll to include
    """
    play = await interaction.client.game.look(await asker_of(interaction))
    async with long_job(interaction) if play.campaign.last_roll > _QUICK_ROLLS else nullcontext():
        await look(interaction, files.export, format, character, first, last, interaction.filesize_limit)


@slash(group)
async def stats(interaction: Interaction, character: LoggedCharacter | None = None) -> None:
    """See the dice against expectation

    Args:
        character: One character's dice, rather than the whole table's
    """
    await look(interaction, weigh, character)
