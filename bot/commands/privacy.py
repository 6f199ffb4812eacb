"""/privacy. It works in a DM too, for anyone who shares any server with the bot."""

from discord import app_commands

from bot.commands.buttons import handles
from bot.commands.context import Interaction
from bot.commands.declaring import slash
from bot.commands.replies import at_length, reply
from bot.services import privacy
from bot.services.deletion import require_prompt_answer

group = app_commands.Group(
    name="privacy",
    description="Your own data",
    allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
)


@slash(group)
async def export(interaction: Interaction) -> None:
    """Download what the bot keeps about you, on every server"""
    async with at_length(interaction):
        game, limit = interaction.client.game, interaction.filesize_limit
        await reply(interaction, await privacy.export(game, interaction.user.id, limit))


@slash(group)
async def forget(interaction: Interaction) -> None:
    """Erase your id from every campaign, leaving the logs whole; asks first"""
    await reply(interaction, privacy.ForgetQuestion(interaction.client.game.now()))


@handles(privacy.FORGET)
async def confirm(interaction: Interaction, asked_at: str) -> None:
    require_prompt_answer(interaction.client.game, int(asked_at), "/privacy forget")
    async with at_length(interaction):
        await reply(interaction, await privacy.forget(interaction.client.game, interaction.user.id))
