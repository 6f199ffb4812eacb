"""/campaign export and /campaign import."""

import discord

from bot.commands import groups
from bot.commands.context import Interaction, asker_of
from bot.commands.declaring import slash
from bot.commands.log import RollNumber
from bot.commands.replies import at_length, look, reply
from bot.delivery.courier import UNREACHABLE
from bot.services.archives import exporting, importing
from rules.refusal import Refusal


@slash(groups.campaign)
async def export(interaction: Interaction, first_roll: RollNumber | None = None) -> None:
    """GM: download the whole campaign, secrets and all, as one file

    Args:
        first_roll: Leave out the rolls before this number, should the file be too large
    """
    exporting.require_right(await interaction.client.game.look(await asker_of(interaction)))
    async with at_length(interaction):
        await look(interaction, exporting.export, first_roll, interaction.filesize_limit)


@slash(groups.campaign, name="import")
async def bring_in(interaction: Interaction, file: discord.Attachment, name: str | None = None) -> None:
    """Start a campaign here from an exported one; takes Manage Channels

    Args:
        file: The file that /campaign export gave
        name: A new name for it
    """
    game, asker = interaction.client.game, await asker_of(interaction)
    await importing.require_fit(game, asker, file.size)
    async with at_length(interaction):
        try:
            content = await file.read()
        except UNREACHABLE:
            raise Refusal("Discord would not give me that file. Attach it to /campaign import again.") from None
        await reply(interaction, await importing.bring_in(game, asker, content, name))
