"""People's display names, for cards. A mention inside an embed shows as a raw id to a reader who has not met its user.

The names come with each interaction, and are held in memory only. Cards and the outbox hold mentions, which become
names as a message is sent.
"""

import re
from dataclasses import replace
from typing import Any

import discord
from cachetools import TTLCache

from bot.core.durations import DAY
from bot.ui.cards.card import Card, Section
from bot.ui.cards.text import escape

# An escaped character is matched too, so that a mention which someone typed stays text.
_MENTION = re.compile(r"\\.|<@(\d+)>")
_COMMAND = discord.InteractionType.application_command
# By user, then by server, since a nickname belongs to one server.
_NAMES: TTLCache[int, dict[int, str]] = TTLCache(20_000, 30 * DAY)


def note(interaction: discord.Interaction[Any]) -> None:
    """Remember the names of whoever sent the interaction, and of the members in its options."""
    if not interaction.guild_id:
        return
    options = (value for _, value in interaction.namespace) if interaction.type is _COMMAND else ()
    for one in (interaction.user, *options):
        if isinstance(one, discord.Member):
            _NAMES[one.id] = _NAMES.get(one.id, {}) | {interaction.guild_id: one.display_name}


def forget(user_id: int) -> None:
    _NAMES.pop(user_id, None)


def forget_all() -> None:
    _NAMES.clear()


def named(card: Card, guild_id: int) -> Card:
    """The card with a name for each mention. Someone whose name is not known stays a mention."""
    if not card.sections and "<@" not in "".join(card.lines):
        return card

    def name(found: re.Match[str]) -> str:
        known = _NAMES.get(int(found[1]), {}).get(guild_id) if found[1] else None
        return escape(known) if known else found[0]

    def renamed(lines: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(_MENTION.sub(name, line) if "<@" in line else line for line in lines)

    sections = tuple(Section(section.name, renamed(section.lines)) for section in card.sections)
    return replace(card, lines=renamed(card.lines), sections=sections)
