"""The real bot at a simulated table. All that the tests know of simcord is here."""

import json
import re
import shutil
import sqlite3
from contextlib import asynccontextmanager, closing
from unittest.mock import patch

import discord
import simcord
from simcord.builders import ChannelHandle

from bot.client import Xboat
from tests.dice import LoadedDice

HOUR = 3600
DAY = 24 * HOUR


def shown(markdown):
    """Markdown as a reader sees it, but with struck dice still marked."""
    return re.sub(r"\\(.)|\*\*|`", lambda found: found[1] or "", markdown)


class Message:
    def __init__(self, source):
        self.source = source
        self.id = source.id
        self.channel_id = getattr(source, "channel_id", None) or source.channel.id
        self.content = source.content or ""
        self.embed = source.embeds[0] if source.embeds else None
        self.private = source.flags.ephemeral
        rows = [row if isinstance(row, dict) else row.to_dict() for row in source.components]
        self.buttons = {button["label"]: button["custom_id"] for row in rows for button in row["components"]}
        parts = [self.content]
        for embed in source.embeds:
            fields = [text for field in embed.fields for text in (field.name, field.value)]
            parts += [embed.author.name, embed.title, embed.description, *fields, embed.footer.text]
            assert len(embed) <= 6000
        self.markdown = "\n".join(filter(None, parts))
        self.text = shown(self.markdown)

    def __contains__(self, text):
        return text in self.text

    def __repr__(self):
        return f"<{'private' if self.private else 'public'} {self.text!r} {list(self.buttons)}>"

    async def file(self):
        return await self.source.attachments[0].read()


class Reply(Message):
    """An interaction's first message. `more` holds the follow-ups."""

    def __init__(self, result, before=None):
        messages = [message for message in (result.response, *result.followups) if message]
        super().__init__(messages[0] if messages else before)
        self.more = [Message(message) for message in messages[1:]]
        self.deferred = result.deferred


class Form:
    def __init__(self, result):
        self.result = result
        self.text = json.dumps(result.modal, ensure_ascii=False)
        self.values = {
            row["component"]["custom_id"]: row["component"].get("value", "") for row in result.modal["components"]
        }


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
        result = await self._hands(message.source.id).click(message.source, custom_id=message.buttons[label])
        return self._answered(result, message.source)

    async def submit(self, form, **values):
        in_dm = form.result._interaction.guild_id is None
        actor = self.actor.user if in_dm else self.actor
        return self._answered(await actor.submit_modal(form.result, form.values | values))

    async def menu(self, name, message, where=None):
        return self._answered(await self.actor.context_menu(where or self.table.channel, name, message.source))

    def dms(self):
        return [Message(message) for message in self.actor.user.dm_channel.history()]

    def _hands(self, message_id):
        return self.actor.user if any(message.id == message_id for message in self.dms()) else self.actor

    def _answered(self, result, before=None):
        assert result.acknowledged, "the interaction went unanswered"
        if result.modal:
            return Form(result)
        if not (result.response or result.followups or before):
            # The reply was cleared away, as after a post in character.
            return None
        reply = Reply(result, before)
        assert self.table.faults_expected or "Something went wrong" not in reply.text
        return reply


class Table:
    def __init__(self, env, path, dice):
        self.env, self.path, self.dice = env, path, dice
        self.faults_expected = False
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

    def posted(self, where=None):
        """What everyone can read there, oldest first."""
        messages = map(Message, (where or self.channel).history())
        return [message for message in messages if not message.private]

    def last(self, where=None):
        return self.posted(where)[-1]

    def fresh(self, message, where=None):
        """A posted message as it reads now."""
        return next(now for now in self.posted(where) if now.id == message.id)

    def still_shows(self, message, custom_id=""):
        """False once the message is deleted, or a reply has replaced it and its button."""
        now = self.env.backend.messages.get(message.channel_id, {}).get(message.id)
        return now is not None and custom_id in json.dumps(now.components)

    def fail(self, method, path, status, code, times=1):
        self.env.inject_error(method, path, status=status, code=code, times=times)

    def rows(self, sql, *values):
        with closing(sqlite3.connect(self.path)) as connection:
            return connection.execute(sql, values).fetchall()

    def stored(self):
        with closing(sqlite3.connect(self.path)) as connection:
            return [re.sub(r'"gm_seen_at":\d+', "", line) for line in connection.iterdump()]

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

    async def screenshot(self, path, viewer, where=None, *, width=420, height=900):
        """The channel as `viewer` sees it, by default at a phone's width. Needs Chromium on PATH."""
        from playwright.async_api import BrowserType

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
    # simcord waits in real time for a timer that is nearly due.
    return Xboat(path, dice=dice, shard_count=1, commands_per_minute=100_000, link_delay=HOUR)


@asynccontextmanager
async def open_table(path):
    """`path` is a migrated database."""
    dice = LoadedDice()
    env = simcord.Env(_bot(path, dice), settle_timeout=8)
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
