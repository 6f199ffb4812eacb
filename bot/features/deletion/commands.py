"""/campaign delete and /campaign restore."""

from typing import Any

from discord.app_commands import Choice

from bot.core.suggestions import Suggestion, matching
from bot.core.views import notice
from bot.features.campaigns.commands import group
from bot.features.deletion import service
from bot.features.deletion.views import DELETE, KEEP, UNDO
from bot.ui.context import Interaction, asker_of
from bot.ui.options import as_choices
from bot.ui.replies import reply, reply_or_send
from bot.ui.routing import on_press, slash


@slash(group)
async def delete(interaction: Interaction) -> None:
    """GM: delete this campaign; asks first, and can be undone for 30 days"""
    await reply(interaction, *await service.ask(interaction.client.game, await asker_of(interaction)))


@on_press(DELETE, in_place=True)
async def confirm(interaction: Interaction, asked_at: str) -> None:
    game, asker = interaction.client.game, await asker_of(interaction)
    if message_id := await reply_or_send(interaction, await service.delete(game, asker, int(asked_at))):
        await service.note_card(game, asker, message_id)


@on_press(KEEP, in_place=True)
async def keep(interaction: Interaction) -> None:
    await reply(interaction, notice("Nothing was changed"))


@slash(group)
async def restore(interaction: Interaction, campaign: str | None = None, name: str | None = None) -> None:
    """GM: bring back a campaign deleted in the last 30 days

    Args:
        campaign: Which one, if you have deleted several
        name: A new name for it, if its own has been taken
    """
    back = await service.restore(interaction.client.game, await asker_of(interaction), campaign, name)
    await reply_or_send(interaction, back)


@restore.autocomplete("campaign")
async def deleted_campaigns(interaction: Interaction, typed: str) -> list[Choice[Any]]:
    mine = await service.restorable(interaction.client.game, await asker_of(interaction))
    return as_choices(matching(typed, map(Suggestion, mine)))


@on_press(UNDO)
async def undo(interaction: Interaction) -> None:
    back = await service.restore(interaction.client.game, await asker_of(interaction), None, None)
    await reply_or_send(interaction, back)
