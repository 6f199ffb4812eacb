"""Who can read a channel, and what the bot may do there."""

import discord

NEEDED = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
    manage_webhooks=True,
)
TO_POST = discord.Permissions(view_channel=True, send_messages=True, embed_links=True)

_NAMES = {"read_messages": "View Channel"}


def everyone_reads(channel: discord.abc.GuildChannel) -> bool:
    return channel.permissions_for(channel.guild.default_role).view_channel


def missing(channel: discord.abc.GuildChannel | discord.Thread, needed: discord.Permissions = NEEDED) -> list[str]:
    """In the words of Discord's settings."""
    place = channel.parent if isinstance(channel, discord.Thread) else channel
    if place is None:
        return []
    lacking = needed & ~place.permissions_for(channel.guild.me)
    return [_NAMES.get(name, name.replace("_", " ").title()) for name, lacks in lacking if lacks]
