"""The real process, when Discord or the disk lets it down."""

import asyncio
import resource
import shlex
import subprocess
from contextlib import suppress
from pathlib import Path

import pytest

from tests.wire import eventually
from tests.wire.process import XBOAT
from tests.wire.table import roll_number, set_table, stored_rolls, undelivered

RESPONSE = "POST /interactions/*/callback"
SEND = "POST /channels/*/messages"


def numbers(channel):
    """The rolls whose dice anyone in the channel can see."""
    return [roll_number(card) for card in channel.messages if not card.private and "🎲" in card.text]


async def settle(bot):
    await eventually(lambda: stored_rolls(bot.database) and not undelivered(bot.database), seconds=60)


async def test_commands_sent_across_gateway_drops_are_each_answered_once(discord, bot, table):
    checks = []
    for drops in range(1, 6):
        checks += [asyncio.create_task(table.players[0].slash("check", task="stealth")) for _ in range(10)]
        await discord.gateway.drop()
        await eventually(lambda drops=drops: discord.gateway.resumes == drops)
    await asyncio.gather(*checks)
    assert sorted(numbers(discord.guild.channel)) == [*stored_rolls(bot.database)] == [*range(1, 51)]
    assert len(discord.gateway.logins) == 1


async def test_a_session_that_cannot_be_resumed_is_replaced(discord, table):
    await discord.gateway.drop(resumable=False)
    await eventually(lambda: discord.gateway.connected)
    assert roll_number((await table.players[0].slash("check", task="stealth")).message) == 1
    assert len(discord.gateway.logins) == 2


@pytest.mark.parametrize("carried_out", [False, True])
@pytest.mark.parametrize("status", [429, 502])
async def test_a_response_that_fails_is_shown_once(discord, bot, table, status, carried_out):
    discord.fail(RESPONSE, status, carried_out=carried_out)
    await table.players[0].slash("check", task="stealth")
    await eventually(lambda: not carried_out or len(discord.refusals) == 2)
    await table.players[0].slash("check", task="stealth")
    await settle(bot)
    assert await bot.stop() == 0
    assert (numbers(discord.guild.channel), undelivered(bot.database)) == ([1, 2], 0)


@pytest.mark.parametrize(("status", "carried_out"), [(429, False), (502, True), (503, False), (503, True)])
async def test_a_delivery_that_fails_arrives_once(discord, bot, table, status, carried_out):
    fault = discord.fail(SEND, status, carried_out=carried_out)
    await table.players[0].slash("check", task="stealth", visibility="blind")
    await settle(bot)
    assert (fault.times, numbers(table.gm.dm), numbers(discord.guild.channel)) == (0, [1], [])


@pytest.mark.parametrize(
    ("visibility", "audience"), [("table", [[1], [], []]), ("private", [[], [1], [1]]), ("blind", [[], [], [1]])]
)
async def test_a_roll_whose_interaction_expired_reaches_the_same_audience(discord, bot, table, visibility, audience):
    [ann], thread = table.players, discord.guild.thread
    discord.expire_next()
    await ann.slash("check", task="stealth", visibility=visibility, in_=thread)
    await eventually(lambda: [numbers(place) for place in (thread, ann.dm, table.gm.dm)] == audience)
    await settle(bot)
    assert await bot.stop() == 0
    assert [numbers(place) for place in (thread, ann.dm, table.gm.dm, discord.guild.channel)] == [*audience, []]


async def play_through_failed_writes(discord, table, mend):
    [ann] = table.players
    sheet = (await ann.slash("sheet")).message.text
    failures = [await ann.slash("check", task="stealth"), await ann.slash("character skill", name="Stealth", level=4)]
    for reply in failures:
        assert (reply.message.private, roll_number(reply.message)) == (True, None), reply.message
    assert (await ann.slash("sheet")).message.text == sheet
    await mend()
    assert "Stealth +2" in (await ann.slash("check", task="stealth")).message.text
    assert numbers(discord.guild.channel) == [1]


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")
async def test_after_a_failed_write_memory_and_disk_agree(discord, bot, table, tmp_path):
    _, most = limits = resource.prlimit(bot.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, (1, most))

    async def mend():
        resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, limits)

    await play_through_failed_writes(discord, table, mend)
    remembered = (await table.players[0].slash("sheet")).message.text
    await bot.kill()
    await discord.launch(tmp_path)
    assert (await table.players[0].slash("sheet")).message.text == remembered


async def test_a_full_disk_refuses_rolls_until_there_is_room(discord, tmp_path):
    (tmp_path / "data").mkdir()
    on_small_disk = ["unshare", "--map-root-user", "--mount", "sh", "-c"]
    mount = "mount -t tmpfs -o size=32m small data"
    if subprocess.run(shlex.join([*on_small_disk, mount]), shell=True, cwd=tmp_path, capture_output=True).returncode:
        pytest.skip("needs Linux's mount namespaces")
    bot = await discord.launch(tmp_path, command=[*on_small_disk, f'{mount} && exec "$0"', *XBOAT], DAILY_BACKUPS=0)
    table = await set_table(discord.guild)
    filler = Path(f"/proc/{bot.pid}/cwd/data/filler")
    with suppress(OSError):
        filler.write_bytes(bytes(32 * 2**20))

    async def mend():
        health = await discord.run(
            tmp_path,
            "health",
            command=["nsenter", f"--target={bot.pid}", "--user", "--mount", "--preserve-credentials", "--wd", *XBOAT],
        )
        assert (health.exit_code, "0.0 MB free" in health.log) == (1, True), health.log
        filler.unlink()

    await play_through_failed_writes(discord, table, mend)
    assert "SQLITE_FULL" in bot.log
