"""The process itself: starting, idling, loading campaigns, and how much it holds."""

import asyncio
import re
import time
from statistics import median

from tests.bench.databases import BIG_CAST, CAMPAIGNS
from tests.bench.load import check, flood
from tests.bench.report import Figure, ms
from tests.wire import BARE_BOT

IDLE_SECONDS = 10
# Discord asks for another shard at every 2,500.
SERVERS, CHANNELS = 2500, 30


async def start(bench):
    """With the default settings, so the day's backup is under way."""
    figures = []
    for name in ("bare", "new", "large"):
        times = []
        async with bench.world(name) as world:
            for _ in range(5):
                started = time.perf_counter()
                bot = await world.discord.launch(world.folder, **({"command": BARE_BOT} if name == "bare" else {}))
                await check(world.parties[0])
                times.append(time.perf_counter() - started)
                memory = bot.memory_mb()
                await bot.kill()
        took, limit = median(times), 150 if name == "large" else 100
        what, measured = "Start to first answer, and memory then", f"{took:.2f} s, {memory:.0f} MB"
        if name == "bare":
            figures.append(Figure(f"{what}: bare bot", measured))
        else:
            met = took < 1.5 and memory < limit
            figures.append(Figure(f"{what}: {name} database", measured, f"under 1.5 s and {limit} MB", met))
    return figures


async def idle(bench):
    async with bench.running("large") as large:
        # discord.py waits 2 seconds for more servers before it calls itself ready.
        await asyncio.sleep(4)
        woken, calls = _wakings(large), len(large.discord.requests)
        await asyncio.sleep(IDLE_SECONDS)
        woken, calls = _wakings(large) - woken, len(large.discord.requests) - calls
    measured = f"{woken} wake-ups and {calls} calls to Discord in {IDLE_SECONDS} s"
    # A gateway heartbeat may fall in the span.
    return [Figure("Idle, with 10,000 flows open", measured, "no polling", woken < 10 and not calls)]


def _wakings(world):
    return sum(int(re.search(r"\nvoluntary_ctxt_switches:\s+(\d+)", status)[1]) for status in world.threads("status"))


async def cold(bench):
    async with bench.running("large") as large:
        big, *small = large.parties
        await check(big)
        # Twice what the cache holds.
        await flood(large, small[:2000], 2000)
        first, second = [], []
        for party in small[:200]:
            for times in (first, second):
                times.append(await check(party))
                await large.settle()
        biggest = await check(big)
    measured = f"{ms(median(first))} ms, then {ms(median(second))}; with {BIG_CAST} characters, {biggest * 1000:.0f} ms"
    return [Figure("First /check of a campaign that has left the cache", measured)]


async def capacity(bench):
    async with bench.world("large") as large:
        guilds = large.discord.guilds
        while len(guilds) < SERVERS:
            large.discord.add_guild("Another server")
        for guild in guilds.values():
            while len(guild.channels) < CHANNELS:
                await guild.add_channel("chat")
        await large.launch()
        await check(large.parties[0])
        rate, failed = await flood(large, large.parties, CAMPAIGNS)
        measured = f"{large.bot.memory_mb():.0f} MB; {rate:,.0f} checks a second, none from the cache; {failed} failed"
    return [Figure(f"{SERVERS:,} servers of {CHANNELS} channels, {CAMPAIGNS:,} campaigns all playing", measured)]
