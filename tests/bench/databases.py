"""The new database is played through real commands. The large one multiplies its stored records."""

import hashlib
import inspect
import os
import shutil
import sqlite3
import sys
import time
from contextlib import closing
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.bench.table import Table
from tests.bench.world import CAMPAIGNS_PER_SERVER, ID_STRIDE, first_id, server_id, world
from tests.wire.process import CHECKOUT

CAMPAIGNS, ROLLS = 5000, 1_000_000
# In campaign 1, where the cases are played.
BIG_CAST, BIG_LOG = 200, 100_000
CACHE = CHECKOUT / ".bench_cache"
SHEET = "Stealth 2, Recon 1, Carouse 1, Mechanic 1, Medic 0, Vacc Suit 1, Gun Combat (slug) 1"
ENGINEER = "Engineer (power plant) 2, Engineer (jump drive) 1"


async def set_up(t, rolls=100):
    """Two players with everything on their sheets, two NPCs, a log, and two requests that stay open."""
    await t.gm.do("campaign create", "Drinax", name="Drinax")
    await t.ann.do("character create", "Kathya", name="Kathya", upp="7A8976", skills=SHEET)
    await t.bob.do("character create", "Brandt", name="Brandt", upp="A79876", skills=f"{SHEET}, {ENGINEER}")
    for name in ("Voss", "Zhodani Agent"):
        await t.gm.do("character create", name, name=name, upp="888888", skills=SHEET, npc=True)
    for name in ("Kathya", "Brandt"):
        await t.gm.do("character edit", name, character=name, weapons="Snub 3D-3 slug", armour=5)
        await t.gm.do("wealth set", name, character=name, rating=9)
        await t.gm.do("talent grant", "Ghost", character=name, name="Ghost", effect="+1 Stealth", audience="table")
        await t.gm.do("talent grant", "Grit", character=name, name="Grit", effect="+2 END invoked")
        await t.gm.do("psi assign", name, character=name, rating=12)
        await t.gm.do("psi grant", name, character=name, power="Telekinesis", level=1, audience="table")
    await t.gm.do("psi grant", "Kathya", character="Kathya", power="Read Surface Thoughts", audience="owner")
    await t.gm.do("tech set", "Earth", name="Earth", level=9)
    await t.gm.do("tech set", "Earth", name="Earth", level=12, field="computers")
    for number in range(rolls):
        if number % 10:
            await t.pick(t.ann, t.bob).do("check", "Roll", task=t.task())
        else:
            await t.ann.do("roll", "Roll", dice=t.dice(), visibility=t.pick("table", "private"))
    for task in ("astrogation", "diplomat"):
        await t.gm.do("request", task.title(), task=task, characters="Kathya, Brandt", deadline="7d")


async def install(size, folder):
    """Puts a copy of the "new" or the "large" database where a bot launched in `folder` finds it."""
    cached = await built_once("databases", _build)
    (folder / "data").mkdir(parents=True)
    shutil.copyfile(cached / f"{size}.db", folder / "data" / "xboat.db")
    # Or the first samples would wait for the copy to reach the disk.
    os.sync()


async def built_once(name, build):
    """The folder "built" that `build` fills. It is kept for the day, as the open flows' reminders then fall due."""
    sources = [*sorted(CHECKOUT.glob("migrations/versions/*.py")), Path(inspect.getfile(build))]
    recipe = hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()[:12]
    cached = CACHE / name / f"{date.today()}-{recipe}"
    if not cached.exists():
        print(f"Building the {name}, kept for the day in {CACHE.name}", file=sys.stderr, flush=True)
        shutil.rmtree(cached.parent, ignore_errors=True)
        cached.parent.mkdir(parents=True)
        with TemporaryDirectory(dir=cached.parent) as workshop:
            (built := Path(workshop, "built")).mkdir()
            await build(built.parent)
            built.rename(cached)
    return cached


async def _build(folder):
    built = folder / "built"
    async with world("new", folder) as seed:
        await seed.launch()
        t = Table(seed)
        await set_up(t)
        await seed.bot.stop()
    shutil.copyfile(seed.bot.database, built / "new.db")
    _multiply(seed.bot.database)
    async with world("large", folder, CAMPAIGNS) as large:
        await large.launch()
        t = Table(large)
        # The cases draw their names from the usual seed.
        t.random.seed(2)
        for number in range(BIG_CAST - 4):
            whose = {"npc": True} if number % 5 else {"player": t.guild.add_member(f"Player {number}")}
            await t.gm.do("character create", name := t.name(), name=name, upp=t.upp(), skills=t.skills(), **whose)
        await large.bot.stop()
    large.bot.database.rename(built / "large.db")


def _multiply(path):
    def shifted(column):
        return f"{column} + ({column} / {ID_STRIDE} = {first_id(1) // ID_STRIDE}) * (copy - 1) * {ID_STRIDE}"

    people_and_place = {column: shifted(column) for column in ("roller_id", "player_id", "channel_id")}
    data = f"replace(data, '{first_id(1) // ID_STRIDE}', {first_id(0) // ID_STRIDE} + copy)"
    server = f"{server_id(1)} + (copy - 1) / {CAMPAIGNS_PER_SERVER} * {ID_STRIDE}"
    with closing(sqlite3.connect(path)) as database, database:

        def insert(table, source, **changed):
            columns = [row[1] for row in database.execute(f"PRAGMA table_info({table})")]
            values = {"campaign_id": "copy", "data": data} | changed
            selected = ", ".join(values.get(column, column) for column in columns)
            database.execute(f"INSERT INTO {table} SELECT {selected} FROM {source}")

        database.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -500000")
        database.execute("CREATE TEMP TABLE copies (copy)")
        database.executemany("INSERT INTO copies VALUES (?)", ((copy,) for copy in range(2, CAMPAIGNS + 1)))
        insert("campaigns", "copies, campaigns", id="copy", guild_id=server)
        insert("places", "copies, places", channel_id=shifted("channel_id"))
        # A player's record has their user's id, and a place's its channel's.
        insert("records", "copies, records", position="NULL", id=shifted("id"))
        insert("flows", "copies, flows")
        insert("events", "copies, events", id="NULL", user_id=shifted("user_id"))

        database.execute("CREATE TEMP TABLE played AS SELECT * FROM rolls")
        [[played]] = database.execute("SELECT count(*) FROM played")
        database.execute("CREATE INDEX temp.by_number ON played (number)")
        database.execute("CREATE TEMP TABLE plan (copy, serial, moment)")
        database.executemany("INSERT INTO plan VALUES (?, ?, ?)", _plan(played))
        insert(
            "rolls",
            f"plan CROSS JOIN played ON number = 1 + (serial + copy) % {played}",
            number="serial",
            at="moment",
            message_id="message_id + serial * 7919 * 4194304 + abs(random() % 4194304)",
            data=f"json_set({data}, '$.number', serial, '$.at', moment)",
            **people_and_place,
        )
        # Only the number of these rows bears on the times, so their sums are left as they are.
        insert("dice_counts", "copies, dice_counts", **people_and_place)
        database.commit()
        database.execute("PRAGMA journal_mode = WAL")


def _plan(played):
    """Each new roll's campaign, number and time. Three years of them in order, so campaigns interleave on disk."""
    each, spare = divmod(ROLLS - BIG_LOG, CAMPAIGNS - 1)
    now, span = int(time.time()), 3 * 365 * 86400
    logs = {1: range(played + 1, BIG_LOG + 1)}
    logs |= {copy: range(1, each + 1 + (copy - 2 < spare)) for copy in range(2, CAMPAIGNS + 1)}
    rolls = ((copy, n, now - span + span * n // numbers[-1]) for copy, numbers in logs.items() for n in numbers)
    return sorted(rolls, key=lambda roll: roll[2])
