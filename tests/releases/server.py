"""The Discord server on which a release is recorded, and the same server built again from its recording."""

import gzip
import json
import re
import sqlite3
import time
from contextlib import asynccontextmanager, closing
from datetime import datetime, timedelta
from pathlib import Path

from discord import ChannelType

from tests.wire import File, Loopback, Message, eventually
from tests.wire.table import undelivered
from tests.wire.world import Webhook

RELEASES = Path(__file__).parent
VERSIONS = sorted(path.parent.name for path in RELEASES.glob("*/recording.json.gz"))
HOUR, YEAR = 3600, 365 * 86400
REFUSAL_COLOUR = 0x99AAB5

PEOPLE = ("gm", "co_gm", "ann", "bob", "cy", "dee", "eve", "fay", "hal")
# The channel in which each campaign's commands are typed. Drinax is Spacehounds, Regina is Classic, Reft is deleted.
HOMES = {"Drinax": "channel", "Regina": "outside", "Reft": "reft"}


def read_text(path):
    data = path.read_bytes()
    return (gzip.decompress(data) if path.suffix == ".gz" else data).decode()


def is_refusal(message):
    return any(e.get("color") == REFUSAL_COLOUR and not e.get("title") for e in message.body.get("embeds") or [])


def _renumber(thing, id, *indexes):
    for index in indexes:
        index[id] = index.pop(thing.id)
    thing.id = id


class Release:
    """A release's files, with their times moved so that the game was played an hour ago.

    Otherwise its deadlines would pass, and its deleted campaign be erased, as the recording grew old.
    """

    def __init__(self, version, *, move_times=True):
        self.version, self.folder = version, RELEASES / version
        text = read_text(self.folder / "recording.json.gz")
        self._recorded_at = json.loads(text)["at"]
        self._shift = int(time.time()) - HOUR - self._recorded_at if move_times else 0
        self.recording = json.loads(self._moved(text))

    def _moved(self, text):
        def unix(found):
            in_the_game = -HOUR < int(found[0]) - self._recorded_at < YEAR
            return str(int(found[0]) + self._shift) if in_the_game else found[0]

        def iso(found):
            return (datetime.fromisoformat(found[0]) + timedelta(seconds=self._shift)).isoformat()

        text = re.sub(r"(?<![\w.])\d{10}(?![\w.])", unix, text)
        return re.sub(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d", iso, text)

    def write_database(self, folder):
        path = folder / "data/xboat.db"
        path.parent.mkdir()
        with closing(sqlite3.connect(path)) as database:
            database.executescript(self._moved(read_text(self.folder / "database.sql.gz")))
        return path

    def campaign_file(self, name):
        return File(f"{name}.json", self._moved(read_text(self.folder / f"campaigns/{name}.json.gz")).encode())

    def character_file(self, name):
        return File(name, (self.folder / "characters" / name).read_bytes())


class Server:
    """`people`, `places` and `cards` are by the names that the recorder gave them."""

    def __init__(self, discord, guild, release=None):
        self.discord, self.guild, self.release = discord, guild, release
        self.people, self.places, self.cards = {}, {}, {}
        self.bot = None
        # False where nothing is known of who could read the places in which the game was played.
        self.knows_places = True

    @classmethod
    async def build(cls, discord, release=None):
        """With a release, everything has the id that it had then, and the recorded messages are in their places."""
        self, guild = cls(discord, discord.guild, release), discord.guild
        recording = release and release.recording
        ids = recording["ids"] if recording else {}
        if recording:
            _renumber(guild, ids["guild"], discord.guilds)
        for name in PEOPLE:
            self._add_member(name, ids.get(name))
        gm, co_gm, ann, cy = (self.people[name] for name in ("gm", "co_gm", "ann", "cy"))
        self.places = {name: getattr(guild, name) for name in ("category", "channel", "thread", "forum", "post")} | {
            "outside": guild.outside,
            "brawl": await guild.add_channel("brawl", ChannelType.public_thread, parent=guild.channel),
            "cabin": await guild.add_channel("cabin", parent=guild.category, readers=[gm, ann, cy]),
            "screen": await guild.add_channel("screen", readers=[gm, co_gm]),
            "reft": await guild.add_channel("reft"),
        }
        if recording:
            for name, place in self.places.items():
                _renumber(place, ids[name], discord.channels)
            self._put_back(recording)
        return self

    def _add_member(self, name, id):
        member = self.people[name] = self.guild.add_member(name, manager=name == "gm")
        if id:
            _renumber(member, id, self.guild.members, self.discord.users)
            member.user["id"] = str(id)
        member.accepts_dms = name != "hal"

    def _put_back(self, recording):
        for name, card in recording["cards"].items():
            place = self.people[card["dm"]].dm if card["dm"] else self.places[card["place"]]
            webhook = None
            if card["webhook"]:
                webhook = Webhook(place, "Xboat")
                _renumber(webhook, card["webhook"], self.discord.webhooks)
            self.cards[name] = Message(place, card["body"], asker=self.people.get(card["asker"]), webhook=webhook)
            _renumber(self.cards[name], card["id"], self.discord.messages)
        self.places["thread"].archived = True

    def describe(self):
        """The part of a recording that `build` reads."""
        names = {thing: name for name, thing in (self.people | self.places).items()}
        dms = {member.dm: name for name, member in self.people.items()}
        cards = {
            name: {
                "id": card.id,
                "place": names.get(card.channel),
                "dm": dms.get(card.channel),
                "asker": names.get(card.asker),
                "webhook": card.webhook and card.webhook.id,
                "body": card.body,
            }
            for name, card in self.cards.items()
        }
        return {"ids": {"guild": self.guild.id} | {name: thing.id for thing, name in names.items()}, "cards": cards}

    async def elsewhere(self):
        """Another server with the same bot and the same people, and none of the places."""
        other = Server(self.discord, self.discord.add_guild("Trojan Reach"), self.release)
        other.bot = self.bot
        for name, member in self.people.items():
            other._add_member(name, member.id)
            other.people[name].dm = member.dm
        await other.guild.add_bot()
        return other

    async def launch(self, folder):
        self.bot = await self.discord.launch(folder, COMMANDS_PER_MINUTE=100_000)

    async def stop(self):
        assert await self.bot.stop() == 0
        assert "ERROR" not in self.bot.log, self.bot.log

    async def delivered(self):
        await eventually(lambda: not undelivered(self.bot.database))

    def at(self, place):
        return Place(self, self.places[HOMES.get(place, place)])

    async def import_campaign(self, file, **options):
        """Imports it into a new channel, and gives that place."""
        place = Place(self, await self.guild.add_channel("moved"))
        assert "is ready" in (await place.do("gm", "campaign import", file=file, **options)).text
        return place


@asynccontextmanager
async def rebuilt(release):
    async with Loopback() as discord:
        yield await Server.build(discord, release)


async def final(reply):
    """The reply's message, once the bot has finished thinking."""
    await eventually(lambda: not reply.deferred or reply.message.edits or reply.message.deleted)
    assert "Something went wrong" not in reply.message.text, reply.message
    return reply.message


class Place:
    """A channel in which people type. Whatever they do must succeed, except in `ask`."""

    def __init__(self, server, channel):
        self.server, self.channel, self.people = server, channel, server.people

    async def ask(self, who, command, /, **options):
        return await final(await self.people[who].slash(command, in_=self.channel, **options))

    async def do(self, who, command, /, **options):
        message = await self.ask(who, command, **options)
        assert not is_refusal(message), (who, command, message)
        return message

    async def press(self, who, message, label):
        message = await final(await self.people[who].press(message, label))
        assert not is_refusal(message), (who, label, message)
        return message

    async def fill(self, who, message, label, *texts, **texts_by_id):
        """Presses a button, and submits the form that it opens."""
        opened = await self.people[who].press(message, label)
        assert opened.form, opened.message
        message = await final(await self.people[who].submit(opened, *texts, **texts_by_id))
        assert not is_refusal(message), (who, label, message)
        return message

    async def say(self, who, text, **options):
        reply = await self.people[who].slash("say", in_=self.channel, text=text, **options)
        await eventually(lambda: reply.message.deleted)
        return next(message for message in reversed(self.posted) if message.webhook)

    async def files(self, who, command, /, **options):
        message = await self.do(who, command, **options)
        return await eventually(lambda: message.files)

    async def rolls(self, who="gm"):
        [file] = await self.files(who, "log export")
        return json.loads(file.data)["rolls"]

    @property
    def posted(self):
        return [message for message in self.channel.messages if not message.private]

    async def shows(self, *texts):
        """Waits for a public message that holds all these texts, and gives the latest."""
        return (await eventually(lambda: [one for one in self.posted if all(text in one.text for text in texts)]))[-1]

    async def pending(self, who, title):
        """What to give /answer for the open flow with this title."""
        reply = await self.people[who].autocomplete("answer", in_=self.channel, pending="")
        found = [value for name, value in reply.choices.items() if title in name]
        assert len(found) == 1, (title, reply.choices)
        return found[0]

    async def delete_campaign(self):
        await self.press("gm", await self.do("gm", "campaign delete"), "Delete")

    async def view(self, who, command, options):
        """All that a look-up shows, page by page: its text, picture, buttons and files. A refusal counts too."""
        pages, message = [], await self.ask(who, command, **options)
        while True:
            embeds = message.body.get("embeds") or []
            pages.append(
                {
                    "text": message.text,
                    "picture": next((embed["thumbnail"]["url"] for embed in embeds if "thumbnail" in embed), None),
                    "buttons": list(message.buttons),
                    "files": {file.name: file.data.decode() for file in message.files},
                }
            )
            if "Older" not in message.buttons:
                return pages
            message = await self.press(who, message, "Older")
