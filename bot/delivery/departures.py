"""Noticing that a server has removed the bot, whether or not the bot was running at the time."""

import discord

from bot.services.deletion import settle_departures
from bot.services.game import Game


async def check_departures(client: discord.Client, game: Game) -> float | None:
    """Discord lists a server that is suffering an outage like any other, so only a removal takes one off the list."""
    # Until every shard has reported, the list is incomplete. Becoming ready wakes this job again.
    if not client.is_ready():
        return None
    return await settle_departures(game, lambda guild_id: client.get_guild(guild_id) is not None)
