"""A campaign's settings."""

from collections.abc import Collection
from dataclasses import replace

from bot.core.durations import read_duration, write_duration
from bot.core.frozen import Frozen
from bot.core.history import Event
from bot.core.play import Play
from bot.core.views import Channel, Notice, User, notice
from bot.features.campaigns.service import require_new_name
from rules.bounds import NAME
from rules.fights import TurnOrder
from rules.refusal import Refusal


class SettingsChanged(Event, kind="settings-changed", says="Changed the settings", undoable=False):
    """It is not undone, since it rests on what Discord said at the time."""


class GmChannel(Frozen):
    """A proposed GM channel, and who Discord says can read it."""

    id: int
    everyone_reads: bool
    bot_posts: bool
    readers: Collection[int]
    # Administrators read every channel, whatever it says.
    administrators: Collection[int]


def players_to_keep_out(play: Play) -> set[int]:
    play.require_gm("change the settings")
    return play.campaign.player_ids()


async def change(
    play: Play,
    *,
    name: str | None,
    gm_channel: GmChannel | None,
    no_gm_channel: bool,
    reminder: str | None,
    deadline: str | None,
    purchase_wait: str | None,
    turn_order: TurnOrder | None,
    skip_npcs: bool | None,
) -> Notice:
    play.require_gm("change the settings")
    setup, settings = play.setup, play.setup.settings
    if name:
        setup = replace(setup, name=NAME.name(name, "A campaign's name"))
        await require_new_name(play.database, play.campaign.guild_id, setup.name, "Pick another.", play.campaign.id)
    if gm_channel and no_gm_channel:
        raise Refusal("Give gm_channel or no_gm_channel, not both.")
    if gm_channel or no_gm_channel:
        settings = replace(settings, gm_channel_id=_fit_for_secrets(gm_channel) if gm_channel else None)
    if reminder:
        settings = replace(settings, reminder=read_duration(reminder, "a reminder"))
    if deadline:
        settings = replace(settings, deadline=read_duration(deadline, "a deadline"))
    if purchase_wait:
        settings = replace(settings, purchase_wait=read_duration(purchase_wait, "a wait"))
    if skip_npcs is not None:
        settings = replace(settings, skip_npcs=skip_npcs)
    setup = replace(setup, settings=replace(settings, turn_order=turn_order or settings.turn_order))
    if setup != play.setup:
        play.change(SettingsChanged(), setup)
    admins = gm_channel.administrators if gm_channel else ()
    uncovered = gm_channel and gm_channel.id not in play.campaign.places
    return notice(
        f"Settings of {setup.name}",
        ("GM channel: ", Channel(settings.gm_channel_id) if settings.gm_channel_id else "none, so GMs get DMs"),
        f"Reminder: {write_duration(settings.reminder)}",
        f"Deadline: {write_duration(settings.deadline)}",
        f"Wait after a failed purchase: {write_duration(settings.purchase_wait)}",
        f"Turn order: by {setup.settings.turn_order}",
        f"An NPC's turn at the deadline: {'skipped' if settings.skip_npcs else 'the GM is reminded'}",
        "To use commands in the GM channel too, run /campaign channel there." if uncovered else "",
        *((User(admin), " plays here and, as an administrator, can read any channel.") for admin in admins),
    )


def _fit_for_secrets(channel: GmChannel) -> int:
    if channel.everyone_reads or channel.readers:
        who = "Everyone" if channel.everyone_reads else "A player in this campaign"
        raise Refusal(f"{who} can read that channel, and secrets would go there. Make it private to the GMs first.")
    if not channel.bot_posts:
        raise Refusal("I can't post in that channel. Give me View Channel, Send Messages and Embed Links there first.")
    return channel.id
