"""Checks that the author may post in this channel. Discord does not, as the post goes through a webhook."""

import discord

from bot.ui.context import Interaction
from bot.ui.routing import require_admitted
from rules.refusal import Refusal


def require_may_post(interaction: Interaction) -> None:
    """Refuse someone who may not send messages here, or who is over the rate limit, or if the bot is stopping."""
    require_admitted(interaction)
    may, author = interaction.permissions, interaction.user
    if may.administrator:
        return
    if isinstance(author, discord.Member) and author.is_timed_out():
        raise Refusal("You are timed out on this server, so you can't post in character until that ends.")
    require_unlocked(interaction)
    if not (may.send_messages_in_threads if isinstance(interaction.channel, discord.Thread) else may.send_messages):
        raise Refusal("You can't send messages here, so you can't post here in character. Use /say where you can.")


def require_unlocked(interaction: Interaction) -> None:
    channel, may = interaction.channel, interaction.permissions
    if isinstance(channel, discord.Thread) and channel.locked and not (may.manage_threads or may.administrator):
        raise Refusal("This thread is locked. Ask a moderator to unlock it.")
