"""/campaign delete and /campaign restore."""

from typing import Any

from discord.app_commands import Choice

from bot.commands import groups
from bot.commands.buttons import handles
from bot.commands.context import Interaction, asker_of
from bot.commands.declaring import slash
from bot.commands.options import as_choices
from bot.commands.replies import look, reply
from bot.services import deletion
from bot.services.notices import notice
from bot.services.suggestions import Suggestion, matching


@slash(groups.campaign)
async def delete(interaction: Interaction) -> None:
    """GM: delete this campaign; asks first, and can be undone for 30 days"""
    await look(interaction, deletion.ask)


@handles(deletion.DELETE, in_place=True)
async def confirm(interaction: Interaction, asked_at: str) -> None:
    await reply(interaction, await deletion.delete(interaction.client.game, await asker_of(interaction), int(asked_at)))


@handles(deletion.KEEP, in_place=True)
async def keep(interaction: Interaction) -> None:
    await reply(interaction, notice("Nothing was changed"))


@slash(groups.campaign)
async def restore(interaction: Interaction, campaign: str | None = None, name: str | None = None) -> None:
    """GM: bring back a campaign deleted in the last 30 days

    Args:
        campaign: Which one, if you have deleted several
        name: A new name for it, if its own has been taken
    """
    await reply(
        interaction, await deletion.restore(interaction.client.game, await asker_of(interaction), campaign, name)
    )


@restore.autocomplete("campaign")
async def deleted_campaigns(interaction: Interaction, typed: str) -> list[Choice[Any]]:
    mine = await deletion.restorable(interaction.client.game, await asker_of(interaction))
    return as_choices(matching(typed, map(Suggestion, mine)))


@handles(deletion.UNDO)
async def undo(interaction: Interaction) -> None:
    await reply(interaction, await deletion.restore(interaction.client.game, await asker_of(interaction), None, None))
