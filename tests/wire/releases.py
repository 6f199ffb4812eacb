"""Records a filled database of this version in tests/releases/, through real commands. `make fixture` runs it.

Run it for each release, and never again for a version that is out: later versions must open these as they are.
"""

import asyncio
import json
import tempfile
import tomllib

from bot.host.snapshots import read_only
from tests.wire import Loopback, eventually
from tests.wire.process import CHECKOUT
from tests.wire.table import set_table, undelivered

RELEASES = CHECKOUT / "tests/releases"
VERSION = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["project"]["version"]

# Who types it, the command, its options, and a word that only its success shows.
GAME = [
    ("gm", "campaign settings", {"deadline": "off"}, "off"),
    ("gm", "campaign skill", {"name": "Xenology"}, "Xenology"),
    ("gm", "character create", {"name": "Warden", "upp": "A8A666", "skills": "Recon 2", "npc": True}, "Warden"),
    ("gm", "wealth set", {"character": "Kathya", "rating": 8}, "Kathya"),
    ("gm", "talent grant", {"character": "Kathya", "name": "Light Step", "effect": "+1 Stealth"}, "Light Step"),
    ("gm", "talent grant", {"character": "Bren", "name": "Sleeper", "audience": "gm"}, "Sleeper"),
    ("gm", "psi assign", {"character": "Bren", "rating": 9, "audience": "owner"}, "Bren"),
    ("gm", "psi grant", {"character": "Bren", "power": "Life Detection", "audience": "owner"}, "Life Detection"),
    ("gm", "tech set", {"name": "Asim", "level": 7}, "Asim"),
    ("ann", "check", {"task": "stealth difficult adv +1[smoke] # past Zoë's post"}, "Roll 1"),
    ("ann", "check", {"task": "recon", "visibility": "private"}, "Roll 2"),
    ("bob", "check", {"task": "recon", "visibility": "blind"}, "GM"),
    ("bob", "roll", {"dice": "3d6kh2+1"}, "Roll 4"),
    ("gm", "check", {"task": "recon", "character": "Warden"}, "Warden"),
    ("gm", "log amend", {"roll": 1, "task": "stealth average adv"}, "Stealth"),
    ("ann", "buy", {"item": "Air/raft", "price": "250k"}, "Air/raft"),
    ("bob", "psi use", {"power": "Life Detection"}, "Life Detection"),
    ("ann", "character skill", {"name": "Xenology", "level": 1}, "Xenology"),
    ("ann", "character import", {"text": "Oskar 787878\nPilot 1, Admin 2"}, "Oskar"),
    ("ann", "say", {"text": "Stay low."}, ""),
    ("gm", "fight start", {}, "fight is on"),
    ("ann", "damage", {"amount": "3"}, "Kathya"),
    ("bob", "away", {"until": "3d"}, "Away"),
    ("ann", "contest", {"task": "stealth", "against": "Bren"}, "Bren"),
    ("bob", "teamwork", {"task": "recon"}, "Recon"),
    ("gm", "talent grant", {"character": "Bren", "name": "Old Debt"}, "Old Debt"),
]
# What any later version must still show, and to whom.
FACTS = [
    ("ann", "sheet", {}, ["Kathya", "Stealth", "Xenology", "Light Step"], []),
    ("bob", "sheet", {}, ["Bren", "Life Detection"], ["Sleeper"]),
    ("gm", "sheet", {"character": "Bren"}, ["Sleeper"], []),
    ("gm", "campaign show", {}, ["Drinax", "Kathya", "Bren"], []),
    ("ann", "tech show", {}, ["Asim"], []),
    ("ann", "log show", {"roll": 1}, ["Zoë", "Stealth"], []),
    ("ann", "character history", {}, ["Xenology"], []),
    ("ann", "fight show", {}, ["Kathya", "Bren"], []),
    ("ann", "log stats", {}, ["Kathya"], []),
    ("bob", "waiting", {}, ["Stealth", "Recon"], []),
]


async def record(folder):
    async with Loopback() as discord:
        bot = await discord.launch(folder)
        guild = discord.guild
        table = await set_table(guild, ("Kathya", "Bren"))
        people = dict(zip(("gm", "ann", "bob"), (table.gm, *table.players), strict=True))
        # So that a letter is left waiting in the outbox.
        people["bob"].accepts_dms = False
        for who, command, options, sign in GAME:
            reply = await people[who].slash(command, **options)
            await eventually(lambda reply=reply: not reply.deferred or reply.message.edits or reply.message.deleted)
            assert sign.lower() in reply.message.text.lower(), (command, reply.message)
            await eventually(lambda: not undelivered(bot.database))
        await table.gm.slash("request", task="recon # the open request", characters="Kathya")
        await eventually(lambda: not undelivered(bot.database))
        [request] = [card for card in guild.channel.messages if "the open request" in card.text and card.buttons]
        about = {
            "ids": {name: thing.id for name, thing in {"guild": guild, "channel": guild.channel, **people}.items()},
            "request": {"id": request.id, "body": request.body},
            "facts": FACTS,
            "log": await table.exported_log(),
        }
        assert await bot.stop() == 0
        assert "ERROR" not in bot.log, bot.log
    with read_only(bot.database) as database:
        (RELEASES / f"{VERSION}.sql").write_text("\n".join(database.iterdump()) + "\n", encoding="utf-8")
    (RELEASES / f"{VERSION}.json").write_text(json.dumps(about) + "\n")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(record(folder))
