"""SIGKILL under load. KILLS sets how many; `make kills` does 200."""

import asyncio
import os
import random
import re
from collections import Counter
from itertools import count

from bot.host.snapshots import verify
from tests.wire import eventually
from tests.wire.table import roll_number, set_table, stored_rolls, undelivered

KILLS = int(os.environ.get("KILLS", 3))
NAMES = ("Kathya", "Bren", "Oskar", "Mirel", "Tavi", "Juno", "Edda", "Rook")


async def test_no_shown_roll_is_lost_or_doubled(discord, tmp_path):
    chance, serials = random.Random(7), count(1)
    settings = {"COMMANDS_PER_MINUTE": 1_000_000}
    bot = await discord.launch(tmp_path, **settings)
    table = await set_table(discord.guild, NAMES)
    hidden = set()

    async def keep_rolling(player):
        for serial in serials:
            visibility = "blind" if chance.random() < 0.1 else "table"
            if visibility == "blind":
                hidden.add(serial)
            await player.slash("check", task=f"stealth # serial{serial}", visibility=visibility)

    for _ in range(KILLS):
        shown = len(discord.guild.channel.messages)
        load = [asyncio.create_task(keep_rolling(player)) for player in table.players]
        await eventually(lambda shown=shown: len(discord.guild.channel.messages) > shown)
        await asyncio.sleep(chance.uniform(0, 0.25))
        await bot.kill()
        for player in load:
            player.cancel()
        assert all(
            isinstance(end, asyncio.CancelledError) for end in await asyncio.gather(*load, return_exceptions=True)
        )
        assert "ERROR" not in bot.log
        # This test is of the data; a crash loop's pace has tests of its own.
        discord.gateway.logins_left = 1000
        bot = await discord.launch(tmp_path, **settings)
    await eventually(lambda: not undelivered(bot.database), seconds=120)
    assert await bot.stop() == 0

    verify(bot.database)
    stored = {number: serial_in(text) for number, text in stored_rolls(bot.database).items()}
    assert [*stored] == [*range(1, len(stored) + 1)], "a gap in the numbers"
    assert len(set(stored.values())) == len(stored), "a command was stored twice"
    at_table = cards(message for message in discord.guild.channel.messages if not message.private)
    to_gm = cards(table.gm.dm.messages)
    assert set(at_table + to_gm) <= set(stored.items()), "a shown roll was lost"
    assert set((at_table + to_gm).values()) == {1}, "a roll was shown twice"
    assert {serial for _, serial in to_gm} == hidden & set(stored.values()), "a blind roll did not reach the GM"
    assert not hidden & {serial for _, serial in at_table}, "a blind roll was shown to the table"
    shown = len(at_table + to_gm)
    print(f"\n{KILLS} kills: {len(stored)} rolls stored, {shown} shown, {len(stored) - shown} stored and not shown")


def serial_in(text):
    found = re.search(r"serial(\d+)", text)
    return found and int(found[1])


def cards(messages):
    return Counter(
        (roll_number(card), serial_in(card.text)) for card in messages if "🎲" in card.text and roll_number(card)
    )
