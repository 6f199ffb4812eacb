"""From an interaction to the plain ids that services take."""

import asyncio
from typing import TYPE_CHECKING, TypeAlias

import discord

from bot.core.asker import Asker
from bot.core.game import Game
from bot.ui import names
from rules.refusal import Refusal

if TYPE_CHECKING:
    from bot.ui.outbox_sender import OutboxSender
    from bot.ui.places import ServerPlaces


class GameClient(discord.AutoShardedClient):
    game: Game
    places: "ServerPlaces"
    sender: "OutboxSender"
    # For each kind of long job, the slots in which one may run.
    long_jobs: dict[str, asyncio.Semaphore]


Interaction: TypeAlias = discord.Interaction[GameClient]


async def asker_of(interaction: Interaction) -> Asker:
    permissions, channel, user = interaction.permissions, interaction.channel, interaction.user
    places, guild = await _places(interaction), interaction.guild
    campaign_id, generation, *_ = interaction.extras.get("address") or (None, None)
    names.note(interaction)
    is_thread = isinstance(channel, discord.Thread)
    # Until the server has arrived, the bot knows neither its channels nor its roles.
    arrived = guild is not None and not guild.unavailable
    return Asker(
        user_id=user.id,
        guild_id=interaction.guild_id,
        places=places,
        campaign_id=campaign_id,
        generation=generation,
        message_id=interaction.message.id if interaction.message else None,
        in_thread=is_thread,
        in_private_thread=isinstance(channel, discord.Thread) and channel.is_private(),
        hidden_from_bot=arrived and not interaction.client.places.look_up(interaction.guild_id or 0, places[is_thread]),
        role_ids=role_ids(user) if arrived and isinstance(user, discord.Member) else None,
        manages_channel=permissions.manage_channels or permissions.administrator,
        manages_server=permissions.manage_guild or permissions.administrator,
    )


def role_ids(member: discord.Member) -> tuple[int, ...]:
    return tuple(sorted(role.id for role in member.roles[1:]))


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


def person(user: discord.abc.User | None) -> int | None:
    if user and user.bot:
        raise Refusal("That is a bot. Name a person.")
    return user.id if user else None
