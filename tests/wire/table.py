"""A campaign set up through real commands, and the rolls that it has shown and stored."""

import json
import re
from dataclasses import dataclass

from bot.host.snapshots import read_only
from tests.wire.interactions import Member
from tests.wire.process import eventually


@dataclass
class Table:
    gm: Member
    players: list[Member]

    async def exported_log(self):
        reply = await self.gm.slash("log export", format="json")
        [file] = await eventually(lambda: reply.message.files)
        return json.loads(file.data)["rolls"]


async def set_table(guild, names=("Kathya",), **campaign):
    """Each name is a player with a character of that name, who has DEX 9 and Stealth 2."""
    table = Table(guild.add_member("Gwen", manager=True), [guild.add_member(f"{name}'s player") for name in names])
    await table.gm.slash("campaign create", name="Drinax", **campaign)
    for player, name in zip(table.players, names, strict=True):
        await player.slash("character create", name=name, upp="797777", skills="Stealth 2, Recon 1")
    return table


def roll_number(message):
    """None for a message that shows no roll."""
    found = re.search(r"\bRoll (\d+)", message.text)
    return found and int(found[1])


def stored_rolls(database):
    """Each roll's stored text, by its number."""
    with read_only(database) as connection:
        return dict(connection.execute("SELECT number, data FROM rolls ORDER BY number"))


def undelivered(database):
    """A deleted campaign's cards are not sent until it is restored, so they do not count."""
    live = "SELECT id FROM campaigns WHERE deleted_at IS NULL"
    with read_only(database) as connection:
        query = f"SELECT count(*) FROM outbox WHERE due_at NOT NULL AND campaign_id IN ({live})"
        return connection.execute(query).fetchone()[0]
