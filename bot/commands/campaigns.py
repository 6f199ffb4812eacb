"""/campaign."""

import asyncio
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import discord
from discord.app_commands import Choice, Transform

from bot.commands import groups
from bot.commands.context import Interaction, asker_of, find_member, person
from bot.commands.declaring import slash
from bot.commands.options import (
    CharacteristicChoice,
    Duration,
    Person,
    Place,
    Suggested,
    TurnOrderChoice,
    as_choices,
)
from bot.commands.replies import act, reply, take_time
from bot.delivery import access
from bot.services import campaigns, house_skills, overview, suggestions
from bot.services import settings as campaign_settings
from bot.services.settings import GmChannel
from bot.services.suggestions import Suggestion, matching
from rules.rule_sets import DEFAULT_RULES, RULE_SETS

# More members than this cannot be looked up within Discord's 3 seconds.
_QUICK_LOOKUPS = 8
_MOST_LOOKUPS = 50

ListedSkill = Transform[str, Suggested(suggestions.listed_skills)]


def _manages(place: Place) -> bool:
    return place.permissions.manage_channels or place.permissions.administrator


@slash(groups.campaign)
@discord.app_commands.choices(rules=[Choice(name=name, value=name) for name in RULE_SETS])
async def create(
    interaction: Interaction,
    name: str,
    rules: str = DEFAULT_RULES,
    gm: Person | None = None,
    channel: Place | None = None,
) -> None:
    """Start a campaign here; takes Manage Channels

    Args:
        name: What it is called
        rules: The first one listed, unless you pick another
        gm: Who runs it; you, unless you name someone
        channel: A channel, forum or category to cover instead of this one
    """
    asker = await asker_of(interaction)
    if channel:
        asker = replace(asker, places=(channel.id,), manages_channel=_manages(channel))
    game = interaction.client.game
    await reply(interaction, await campaigns.create(game, asker, name, rules, person(gm) or asker.user_id))


@slash(groups.campaign)
async def show(interaction: Interaction) -> None:
    """See the campaign and its party at a glance"""
    play = await interaction.client.game.look(await asker_of(interaction))
    seen = overview.overview(play)
    if seen.for_gm and (guild := interaction.guild) and guild.me:
        needs = dict.fromkeys([*seen.places, play.asker.channel_id], access.NEEDED)
        needs |= {seen.gm_channel_id: access.TO_POST} if seen.gm_channel_id else {}
        found = ((place, guild.get_channel_or_thread(place)) for place in needs)
        lacking = {place: names for place, there in found if there and (names := access.missing(there, needs[place]))}
        here = interaction.channel
        if isinstance(here, discord.Thread) and here.is_private() and guild.get_thread(here.id) is None:
            lacking[here.id] = ["membership of this private thread; mention me in it to add me"]
        seen = replace(seen, missing_permissions=lacking)
    await reply(interaction, seen, play)


@slash(groups.campaign)
async def settings(
    interaction: Interaction,
    gm_channel: discord.TextChannel | None = None,
    reminder: Duration | None = None,
    deadline: Duration | None = None,
    purchase_wait: Duration | None = None,
    turn_order: TurnOrderChoice | None = None,
    name: str | None = None,
    no_gm_channel: bool = False,
) -> None:
    """GM: see or change the settings

    Args:
        gm_channel: A channel that only GMs can read, for hidden rolls
        reminder: When to remind someone who owes a roll: 24h, or off
        deadline: When to roll for them: 48h, or off
        purchase_wait: The wait after a failed purchase: 24h, or off
        turn_order: How fights take turns
        name: A new name for the campaign
        no_gm_channel: Send hidden rolls by DM again
    """
    await act(
        interaction,
        campaign_settings.change,
        name=name,
        gm_channel=await _inspect(interaction, gm_channel) if gm_channel else None,
        no_gm_channel=no_gm_channel,
        reminder=reminder,
        deadline=deadline,
        purchase_wait=purchase_wait,
        turn_order=turn_order,
    )


async def _inspect(interaction: Interaction, channel: discord.TextChannel) -> GmChannel:
    play = await interaction.client.game.look(await asker_of(interaction))
    player_ids = sorted(campaign_settings.players_to_keep_out(play))[:_MOST_LOOKUPS]
    if len(player_ids) > _QUICK_LOOKUPS:
        await take_time(interaction)
    members = await _members(channel.guild, player_ids)
    readers = [member for member in members if channel.permissions_for(member).view_channel]
    administrators = {member.id for member in readers if member.guild_permissions.administrator}
    return GmChannel(
        id=channel.id,
        everyone_reads=access.everyone_reads(channel),
        bot_posts=not access.missing(channel, access.TO_POST),
        readers={member.id for member in readers} - administrators,
        administrators=administrators,
    )


async def _members(guild: discord.Guild, user_ids: Iterable[int]) -> list[discord.Member]:
    return list(filter(None, await asyncio.gather(*(find_member(guild, user_id) for user_id in user_ids))))


@slash(groups.campaign)
async def gm(interaction: Interaction, user: Person, remove: bool = False) -> None:
    """GM: appoint or remove a GM

    Args:
        user: Who is to be a GM
        remove: Take the role away instead
    """
    if remove:
        await act(interaction, campaigns.dismiss_gm, user.id)
        return
    assert interaction.guild
    sought = campaigns.gms_to_look_for(await interaction.client.game.look(await asker_of(interaction)))
    present = {member.id for member in await _members(interaction.guild, sought)}
    await act(interaction, campaigns.appoint_gm, person(user) or user.id, set(sought) - present)


@slash(groups.campaign)
async def channel(
    interaction: Interaction, channel: Place | None = None, remove: bool = False, campaign: str | None = None
) -> None:
    """GM: add a channel, thread, forum or category to your campaign, or remove one

    Args:
        channel: This one, unless you name another
        remove: Stop playing there
        campaign: Which, if you run several here
    """
    game = interaction.client.game
    asker = await campaigns.choose(game, await asker_of(interaction), campaign)
    place_id, manages = (channel.id, _manages(channel)) if channel else (asker.channel_id, asker.manages_channel)
    async with game.lock(campaigns.PLACES_LOCK), game.play(asker) as play:
        done = (
            campaigns.remove_place(play, place_id)
            if remove
            else campaigns.add_place(play, place_id, manages_it=manages)
        )
    await reply(interaction, done, play)


@channel.autocomplete("campaign")
async def own_campaigns(interaction: Interaction, typed: str) -> list[Choice[Any]]:
    names = await campaigns.run_by(interaction.client.game, await asker_of(interaction))
    return as_choices(matching(typed, map(Suggestion, names)))


@slash(groups.campaign)
async def skill(
    interaction: Interaction,
    name: ListedSkill,
    specialities: str | None = None,
    characteristic: CharacteristicChoice | None = None,
    common: bool | None = None,
    remove: bool = False,
) -> None:
    """GM: add a skill or specialities, or change a listed skill

    Args:
        name: A new skill, or a listed one
        specialities: Specialities to add, parted by commas
        characteristic: The one that it is usually rolled with
        common: Classic: common skills are -2 unskilled, obscure ones -4
        remove: Undo this campaign's changes to the skill
    """
    if remove:
        await act(interaction, house_skills.remove, name)
    else:
        await act(interaction, house_skills.define, name, specialities, characteristic, common)
