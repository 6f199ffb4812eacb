"""/privacy. It works in a DM too, for anyone who shares any server with the bot."""

from discord import app_commands

from bot.features.deletion.service import require_prompt_answer
from bot.features.privacy import service
from bot.features.privacy.cards import FORGET, forget_card
from bot.ui import names
from bot.ui.context import Interaction
from bot.ui.replies import long_job, reply, reply_or_send
from bot.ui.routing import on_press, slash

group = app_commands.Group(
    name="privacy",
    description="Your own data",
    allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
)


@slash(group)
async def export(interaction: Interaction) -> None:
    """Download what the bot keeps about you, on every server"""
    async with long_job(interaction, "privacy"):
        game, limit = interaction.client.game, interaction.filesize_limit
        await reply(interaction, await service.export(game, interaction.user.id, limit))


@slash(group)
async def forget(interaction: Interaction) -> None:
    """Erase your id from every campaign, leaving the logs whole; asks first"""
    await reply(interaction, forget_card(interaction.client.game.now()))


@on_press(FORGET)
async def confirm(interaction: Interaction, asked_at: str) -> None:
    require_prompt_answer(interaction.client.game, int(asked_at), "/privacy forget")
    async with long_job(interaction, "privacy"):
        await reply_or_send(interaction, await service.forget(interaction.client.game, interaction.user.id))
    names.forget(interaction.user.id)
