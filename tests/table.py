"""The real bot at a simulated table. All that the tests know of simcord is here and in `messages`."""

import json
import re
import shutil
import sqlite3
from contextlib import asynccontextmanager, closing
from functools import partial
from pathlib import Path
from unittest.mock import patch

import discord
import simcord
from simcord.backend.access import channel_accessible, message_accessible
from simcord.backend.models import Overwrite
from simcord.builders import ChannelHandle, to_discord_message
from simcord.enums import ChannelType, OverwriteType

from bot.client import Xboat
from bot.demo.markup import draw_embeds_as_discord_does
from bot.host import backups
from bot.host.folder import DataFolder
from bot.ui import names
from tests.dice import LoadedDice
from tests.messages import Form, Message, Reply

HOUR = 3600
DAY = 24 * HOUR


class Seat:
    """One person. `where` defaults to the table's channel."""

    def __init__(self, table, actor):
        self.table, self.actor, self.id, self.mention = table, actor, actor.id, actor.mention

    async def do(self, command, /, where=None, **options):
        options = {name: value.actor if isinstance(value, Seat) else value for name, value in options.items()}
        return self._answered(await self.actor.slash(where or self.table.channel, command, **options))

    async def refused(self, command, /, where=None, **options):
        """The text of a private refusal, which must have changed nothing."""
        before = self.table.stored()
        reply = await self.do(command, where, **options)
        assert reply.private and not reply.embed.title, reply
        assert self.table.stored() == before
        return reply.text

    async def suggest(self, command, option, typed="", /, where=None, **filled):
        choices = await self.actor.autocomplete(where or self.table.channel, command, option, typed, **filled)
        assert len(choices) <= 25 and all(0 < len(c["name"]) <= 100 and len(c["value"]) <= 100 for c in choices)
        return [choice["name"] for choice in choices]

    async def press(self, message, label):
        """If the card or its button has been taken down, the press is one that Discord took just before."""
        if not self.table.still_shows(message, "" if message.private else message.buttons[label]):
            return await self._press_deleted(message, label)
        result = await self._hands(message.source.id).click(message.source, custom_id=message.buttons[label])
        return self._answered(result, message.source)

    async def pick(self, message, label):
        """Picks an option in one of a private message's selects. That stays as it is, and the reply follows it."""
        custom_id, value = message.options[label]
        result = await self._hands(message.source.id).select(message.source, [value], custom_id=custom_id)
        reply = self._answered(result, message.source)
        answer = reply.more[0] if reply.more else None
        assert self.table.faults_expected or not answer or "Something went wrong" not in answer
        return answer

    async def submit(self, form, **values):
        """A choice is given by its label or its value, and several as a list. Other fields stay as they are shown."""
        in_dm = form.result._interaction.guild_id is None
        actor = self.actor.user if in_dm else self.actor
        return self._answered(await actor.submit_modal(form.result, form.filled(values)), form.card)

    async def menu(self, name, message, where=None):
        return self._answered(await self.actor.context_menu(where or self.table.channel, name, message.source))

    def dms(self):
        return [Message(message) for message in self.actor.user.dm_channel.history()]

    def reads(self, place):
        return channel_accessible(self.table.env.backend, place.id, self.id)

    def can_see(self, message):
        backend = self.table.env.backend
        now = backend.messages.get(message.channel_id, {}).get(message.id)
        return now is not None and message_accessible(backend, message.channel_id, now, self.id)

    def can_submit(self, form):
        """False once the form's channel, or the message whose button opened it, is gone."""
        backend, opened = self.table.env.backend, form.result._interaction
        messages = backend.messages.get(opened.channel_id, {})
        return channel_accessible(backend, opened.channel_id, self.id) and opened.source_message_id in (None, *messages)

    async def has_seen(self):
        """Every message that they can read, on any server: in channels, by DM, and as a private reply."""
        return "\n".join([await message.whole() for message in self.table.messages() if self.can_see(message)])

    def at(self, table, *, manages_channels=False):
        """The same person, having joined another server."""
        return Seat(table, table.guild.add_member(self.actor.user, roles=[table._channel_managers] * manages_channels))

    async def _press_deleted(self, message, label):
        view = discord.ui.View().add_item(discord.ui.Button(label=label, custom_id=message.buttons[label]))
        view.stop()
        stand_in = await self.table.bot.get_partial_messageable(message.channel_id).send(view=view)
        reply = await self.press(Message(stand_in), label)
        await stand_in.delete()
        return reply

    def _hands(self, message_id):
        return self.actor.user if any(message.id == message_id for message in self.dms()) else self.actor

    def _answered(self, result, before=None):
        assert result.acknowledged, "the interaction went unanswered"
        if result.modal:
            return Form(result, before)
        if not (result.response or result.followups or before):
            # The reply was cleared away, as after a post in character.
            return None
        if before and not (result.response or result.followups or self.table.still_shows(before)):
            # A silent answer, after which a new card has replaced the one that was pressed.
            before = self.table.latest_in(getattr(before, "channel_id", None) or before.channel.id).source
        reply = Reply(result, before)
        assert self.table.faults_expected or "Something went wrong" not in reply.text
        return reply


class Table:
    def __init__(self, env, path, dice):
        self.env, self.path, self.dice = env, path, dice
        self.faults_expected = False
        self._reported = {}
        self.guild = env.create_guild("Regina Highport")
        self.channel = self.guild.create_text_channel("bridge")
        self._channel_managers = self.guild.create_role(
            "Referees", permissions=discord.Permissions(manage_channels=True)
        )
        self.gm = self.join("Gwen", manages_channels=True)
        self.ann, self.bob = self.join("Ann"), self.join("Bob")

    @property
    def bot(self):
        return self.env.bot

    def join(self, name, *, manages_channels=False, manages_server=False):
        roles = [self._channel_managers] if manages_channels else []
        if manages_server:
            roles.append(self.guild.create_role("Managers", permissions=discord.Permissions(manage_guild=True)))
        return Seat(self, self.guild.add_member(self.env.create_user(name), roles=roles))

    def thread(self, name, parent=None):
        made = self.env.backend.create_thread((parent or self.channel).id, name, self.gm.id)
        return ChannelHandle(self.env, self.guild, made)

    def private_channel(self, name, *readers):
        shut, opened = discord.PermissionOverwrite(view_channel=False), discord.PermissionOverwrite(view_channel=True)
        allowed = dict.fromkeys((self.guild.me, *(seat.actor for seat in readers)), opened)
        return self.guild.create_text_channel(name, overwrites={self.guild.default_role: shut, **allowed})

    def private_thread(self, name, *members, parent=None):
        """simcord would put a webhook's post in the parent, so the bot may have no webhook there."""
        parent, backend = parent or self.channel, self.env.backend
        self._overwrite(parent, backend.bot_user.id, manage_webhooks=False)
        made = backend.create_thread(parent.id, name, members[0].id, type=ChannelType.PRIVATE_THREAD, broadcast=False)
        backend.announce_thread_create(made)
        for user_id in (backend.bot_user.id, *(seat.id for seat in members)):
            backend.add_thread_member(made.id, user_id)
        return ChannelHandle(self.env, self.guild, made)

    def role(self, name, *holders):
        role = self.guild.create_role(name)
        for seat in holders:
            self.give_role(seat, role)
        return role

    def give_role(self, seat, role):
        self.env.backend.add_member_role(self.guild.id, seat.id, role.id)

    def take_role(self, seat, role):
        self.env.backend.remove_member_role(self.guild.id, seat.id, role.id)

    async def restrict(self, place, *allowed):
        """Closes a channel or category to all but the bot and these seats and roles."""
        for one in allowed:
            self._overwrite(place, one.id, role=not isinstance(one, Seat), view_channel=True)
        self._overwrite(place, self.env.backend.bot_user.id, view_channel=True)
        self._overwrite(place, self.guild.default_role.id, role=True, view_channel=False)
        await self.env.settle()

    async def admit(self, seat, place):
        if place.is_thread:
            self.env.backend.add_thread_member(place.id, seat.id)
        else:
            self._overwrite(place, seat.id, view_channel=True)
        await self.env.settle()

    async def shut_out(self, seat, place):
        if place.is_thread:
            self.env.backend.remove_thread_member(place.id, seat.id)
        else:
            self._overwrite(place, seat.id, view_channel=False)
        await self.env.settle()

    async def hide_from_bot(self, channel):
        self._overwrite(channel, self.env.backend.bot_user.id, view_channel=False)
        await self.env.settle()

    async def delete_channel(self, place):
        self.env.backend.delete_channel(place.id)
        await self.env.settle()

    def _overwrite(self, place, target_id, *, role=False, **permissions):
        had = [one for one in self.env.backend.channels[place.id].overwrites if one.target_id == target_id]
        pair = (had[0].allow, had[0].deny) if had else (0, 0)
        overwrite = discord.PermissionOverwrite.from_pair(*map(discord.Permissions, pair))
        overwrite.update(**permissions)
        allow, deny = overwrite.pair()
        kind = OverwriteType.ROLE if role else OverwriteType.MEMBER
        self.env.backend.set_overwrite(place.id, Overwrite(target_id, kind, allow.value, deny.value))

    def unheard(self):
        """What is done within is not reported to the bot, as when it is disconnected."""
        return patch.object(self.env.backend, "emit")

    def another_server(self):
        return Table(self.env, self.path, self.dice)

    def messages(self):
        """Every message anywhere, whoever can see it."""
        return [Message(to_discord_message(self.env, stored)) for stored in self._stored_messages()]

    def news(self):
        """The messages, anywhere, that have been sent or changed since the last call."""
        before = self._reported
        self._reported = {one.id: (one.content, repr(one.embeds)) for one in self._stored_messages()}
        changed = (one for one in self._stored_messages() if before.get(one.id) != self._reported[one.id])
        return [Message(to_discord_message(self.env, stored)) for stored in changed]

    def _stored_messages(self):
        return [stored for channel in self.env.backend.messages.values() for stored in channel.values()]

    def pinged(self, message):
        """The ids of those whom it mentions, as far as its allowed mentions let it."""
        return set(self.env.backend.messages[message.channel_id][message.id].ping_user_ids)

    def posted(self, where=None):
        """What everyone can read there, oldest first."""
        messages = map(Message, (where or self.channel).history())
        return [message for message in messages if not message.private]

    def last(self, where=None):
        return self.posted(where)[-1]

    def latest_in(self, channel_id):
        return [message for message in self.messages() if message.channel_id == channel_id and not message.private][-1]

    def fresh(self, message, where=None):
        """A posted message as it reads now; or the latest one there, if it has been replaced."""
        posted = self.posted(where)
        return next((now for now in posted if now.id == message.id), posted[-1])

    def still_shows(self, message, custom_id=""):
        """False once the message is deleted, or a reply has replaced it and its button."""
        now = self.env.backend.messages.get(getattr(message, "channel_id", None) or message.channel.id, {}).get(
            message.id
        )
        return now is not None and custom_id in json.dumps(now.components)

    def fail(self, method, path, status, code, times=1):
        self.env.inject_error(method, path, status=status, code=code, times=times)

    def rows(self, sql, *values):
        with closing(sqlite3.connect(self.path)) as connection:
            return connection.execute(sql, values).fetchall()

    def stored(self):
        """Less what the bot notes in passing: when a GM was last seen, who can read a place, and a refused form."""
        with closing(sqlite3.connect(self.path)) as connection:
            lines = (line for line in connection.iterdump() if ",'place'," not in line and ',"typed":{' not in line)
            return [re.sub(r'"gm_seen_at":\d+', "", line) for line in lines]

    async def start(self, rules="Spacehounds"):
        """A campaign with Ann's Kathya and Bob's Brandt."""
        await self.gm.do("campaign create", name="Marches", rules=rules)
        kathya, brandt = _CREWS[rules]
        await self.ann.do("character create", name="Kathya", upp=kathya[0], skills=kathya[1])
        await self.bob.do("character create", name="Brandt", upp=brandt[0], skills=brandt[1])
        return self

    async def wait(self, seconds):
        await self.env.advance_time(seconds)

    async def restart(self, down_for=0):
        await self.bot.stop_playing()
        await self.wait(down_for)
        await self.env.restart_bot(_bot(self.path, self.dice))

    def back_up(self):
        return backups.back_up(self._folder())

    async def restore(self, backup, down_for=0, *, disk_lost=False):
        """As the host would, with the bot stopped. With `disk_lost`, the backup is all that is left."""
        await self.bot.stop_playing()
        await self.wait(down_for)
        folder = self._folder()
        if disk_lost:
            for file in folder.path.glob(f"{folder.database.name}*"):
                file.unlink()
        backups.restore(folder, backup)
        await self.env.restart_bot(_bot(self.path, self.dice))

    def _folder(self):
        folder = DataFolder(Path(self.path).parent)
        assert folder.database == Path(self.path)
        return folder

    async def screenshot(self, path, viewer, where=None, *, width=420, height=900):
        """The channel as `viewer` sees it, by default at a phone's width. Needs Chromium on PATH."""
        from playwright.async_api import BrowserType

        draw_embeds_as_discord_does()
        launch = BrowserType.launch
        flags = ["--disable-background-networking", "--disable-component-update"]

        def system_chromium(browser, **options):
            return launch(browser, executable_path=shutil.which("chromium"), args=flags, **options)

        page = self.env.preview(
            where or self.channel, viewers=[viewer.actor], layout="channel", width=width, height=height
        )
        with patch.object(BrowserType, "launch", system_chromium):
            async with page as preview:
                await preview.screenshot(path, mode="viewport", allow_incomplete=True)


_CREWS = {
    "Spacehounds": (
        ("7A8976", "Stealth 2, Recon 1, Carouse 1, Gun Combat (slug) 1"),
        ("968785", "Engineer (jump drive) 1, Engineer (power plant) 2, Mechanic 1, Recon 0"),
    ),
    "Classic": (
        ("879775", "Mechanical 1, Air/Raft 1, Communications 2, Rifle 1"),
        ("A9C568", "Air/Raft 2, Communications 1, Brawling 1"),
    ),
}


def _bot(path, dice):
    # A new process would know nobody's name.
    names.forget_all()
    # simcord waits in real time for a timer that is nearly due.
    return Xboat(path, dice=dice, shard_count=1, commands_per_minute=100_000, link_delay=HOUR)


@asynccontextmanager
async def open_table(path):
    """`path` is a migrated database."""
    dice = LoadedDice()
    env = simcord.Env(_bot(path, dice), settle_timeout=8)
    # By default simcord looks only every 50 ms for whether the bot has finished, which is most of a test's time.
    env._settle_internal = partial(env._settle_internal, idle=0.002)
    await env.start()
    try:
        table = Table(env, path, dice)
        await env.settle()
        yield table
    finally:
        await env.bot.stop_playing()
        await env.shutdown()
    if not table.faults_expected:
        env.raise_errors()
