"""This version opens a filled database of each version, and plays on."""

import json
import re
import sqlite3
from contextlib import closing

import pytest

from bot.host.snapshots import verify
from tests.wire import Message, eventually
from tests.wire.releases import RELEASES, VERSION
from tests.wire.table import Table, stored_rolls

VERSIONS = sorted(path.stem for path in RELEASES.glob("*.sql"))
PROMISED = ("number", "at", "character", "dice", "kept", "modifiers", "total", "target", "success", "note")


def test_this_version_is_recorded():
    assert VERSION in VERSIONS, "Run `make fixture`"


@pytest.mark.parametrize("release", VERSIONS)
async def test_a_released_database_is_played_on(discord, tmp_path, release):
    guild, about = discord.guild, json.loads((RELEASES / f"{release}.json").read_text())
    people = {name: guild.add_member(name) for name in ("gm", "ann", "bob")}
    request = Message(guild.channel, about["request"]["body"])
    things = {"guild": guild, "channel": guild.channel, **people}
    ids = {id: things[name].id for name, id in about["ids"].items()} | {about["request"]["id"]: request.id}
    dump = (RELEASES / f"{release}.sql").read_text(encoding="utf-8")
    (tmp_path / "data").mkdir()
    with closing(sqlite3.connect(tmp_path / "data/xboat.db")) as database:
        database.executescript(re.sub(r"\d{18,}", lambda id: str(ids.get(int(id[0]), id[0])), dump))

    bot = await discord.launch(tmp_path)
    log = await Table(people["gm"], []).exported_log()
    assert [[roll[key] for key in PROMISED] for roll in log] == [
        [roll[key] for key in PROMISED] for roll in about["log"]
    ]
    for who, command, options, shown, hidden in about["facts"]:
        text = (await people[who].slash(command, **options)).message.text
        assert [word for word in shown + hidden if word in text] == shown, (command, text)
    await people["ann"].press(request, "Roll")
    await eventually(lambda: request.edits)
    assert await bot.stop() == 0
    assert "ERROR" not in bot.log, bot.log
    assert max(stored_rolls(bot.database)) == len(log) + 1
    verify(bot.database)
