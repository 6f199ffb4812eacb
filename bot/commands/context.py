"""From an interaction to the plain ids that services take."""

from typing import TypeAlias

import discord

from bot.services.asker import Asker
from bot.services.game import Game
from rules.refusal import Refusal


class GameClient(discord.AutoShardedClient):
    game: Game


Interaction: TypeAlias = discord.Interaction[GameClient]


async def asker_of(interaction: Interaction) -> Asker:
    permissions = interaction.permissions
    return Asker(
        user_id=interaction.user.id,
        guild_id=interaction.guild_id,
        places=await _places(interaction),
        campaign_id=interaction.extras.get("campaign_id"),
        manages_channel=permissions.manage_channels or permissions.administrator,
        manages_server=permissions.manage_guild or permissions.administrator,
    )


async def _places(interaction: Interaction) -> tuple[int, ...]:
    channel, client = interaction.channel, interaction.client
    places = [interaction.channel_id or 0]
    above: object = channel
    if isinstance(channel, discord.Thread):
        places.append(channel.parent_id)
        above = channel.parent
        # Interactions can arrive before the server's channels do.
        if above is None and not any(place in client.game.places for place in places):
            above = await client.fetch_channel(channel.parent_id)
    if category_id := getattr(above, "category_id", None):
        places.append(category_id)
    return tuple(places)


def can_read(interaction: Interaction, channel_id: int) -> bool:
    """An administrator is left out: they can read any channel, which a GM is told on choosing one."""
    member, channel = interaction.user, interaction.guild and interaction.guild.get_channel(channel_id)
    if not channel or not isinstance(member, discord.Member) or interaction.permissions.administrator:
        return False
    return channel.permissions_for(member).view_channel


def person(user: discord.abc.User | None) -> int | None:
    if user and user.bot:
        raise Refusal("That is a bot. Name a person.")
    return user.id if user else None


async def find_member(guild: discord.Guild, user_id: int) -> discord.Member | None:
    """Asked of Discord, since without a privileged intent nobody's leaving is reported."""
    try:
        return await guild.fetch_member(user_id)
    except discord.NotFound:
        return None
