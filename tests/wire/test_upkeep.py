"""Health, the doctor, backups, restores and upgrades, as a host runs them."""

import asyncio
import os
import re
import shutil
import time

from bot.host.snapshots import verify_backup
from bot.store.schema import known_revisions, stored_revision
from tests.host.databases import add_revision_to, dump, run
from tests.wire import eventually
from tests.wire.process import CHECKOUT
from tests.wire.table import roll_number, set_table, stored_rolls
from tests.wire.test_start import refused


async def test_health_follows_the_gateway_and_the_process(discord, bot, tmp_path):
    well = await discord.run(tmp_path, "health", DISCORD_TOKEN=None)
    assert (well.exit_code, "servers: 1" in well.log) == (0, True), well.log
    discord.gateway.down = True
    await discord.gateway.drop()
    refused(await discord.run(tmp_path, "health"), "not connected to Discord")
    await bot.kill()
    refused(await discord.run(tmp_path, "health"), "not running")


async def test_health_notices_a_database_that_is_gone(discord, bot, tmp_path):
    bot.database.unlink()
    refused(await discord.run(tmp_path, "health"), "database")


async def test_the_doctor_passes_a_running_bot(discord, bot, table, tmp_path):
    await table.players[0].slash("check", task="stealth")
    await eventually(lambda: "Backed up" in bot.log)
    doctor = await discord.run(tmp_path, "doctor")
    assert doctor.exit_code == 0, doctor.log
    assert all(text in doctor.log for text in ("Invite: https://", "campaigns: 1, rolls: 1", "daily-", "Connected"))
    assert discord.token not in doctor.log
    assert len(discord.gateway.logins) == 1
    for made, age in ((0, "hours old"), (time.time() + 30 * 86400, "720 hours ahead of the clock")):
        os.utime(next(bot.data.glob("backups/daily-*")), (made, made))
        doctor = await discord.run(tmp_path, "doctor")
        assert all(text in doctor.log for text in ("The daily backup is failing", age)), doctor.log


async def test_a_health_check_loads_neither_the_bot_nor_its_models(discord, bot, tmp_path):
    health = await discord.run(tmp_path, "health", PYTHONPROFILEIMPORTTIME=1)
    assert (health.exit_code, "bot.host.backups" in health.log) == (0, True)
    assert not re.search(r"\| +(sqlalchemy|discord|bot\.core)", health.log)


async def test_one_damaged_byte_is_named_and_its_campaign_alone_is_restored(discord, tmp_path):
    other = discord.add_guild("Solomani Rim")
    bot = await discord.launch(tmp_path)
    [ann], [bob] = (await set_table(discord.guild)).players, (await set_table(other, ["Brandt"])).players
    await ann.slash("check", task="stealth")
    assert "verified" in (await discord.run(tmp_path, "backup")).log
    for player in (ann, bob):
        await player.slash("check", task="stealth")
    await bot.stop()
    run(bot.database, "PRAGMA wal_checkpoint(TRUNCATE)")
    bot.database.write_bytes(bot.database.read_bytes().replace(b'"Kathya"', b'"K\xffthya"'))
    for daily in bot.data.glob("backups/daily-*"):
        daily.unlink()

    bot = await discord.launch(tmp_path)
    await eventually(lambda: "--campaign" in bot.log)
    await bot.stop()
    backup, doctor = await discord.run(tmp_path, "backup"), await discord.run(tmp_path, "doctor")
    assert (backup.exit_code, "verified" in backup.log, doctor.exit_code) == (0, False, 1)
    assert "ERROR bot.host.backups: Backed up" in bot.log
    for process in (bot, backup, doctor):
        assert all(text in process.log for text in ("'Drinax', is damaged", "character 1")), process.log
        [command] = re.findall(r"`xboat (restore manual-\S+ --campaign 1)`", process.log)

    assert (await discord.run(tmp_path, *command.split())).exit_code == 0
    assert "verified" in (await discord.run(tmp_path, "backup")).log
    assert (await discord.run(tmp_path, "doctor")).exit_code == 0
    await discord.launch(tmp_path)
    assert [roll_number((await player.slash("check", task="recon")).message) for player in (ann, bob)] == [2, 2]


async def test_a_backup_copied_over_a_crashed_database_is_played_on(discord, bot, table, tmp_path):
    [ann] = table.players
    await discord.run(tmp_path, "backup", "copy.db")
    await ann.slash("check", task="stealth")
    await bot.kill()
    shutil.copyfile(tmp_path / "copy.db", bot.database)
    await discord.launch(tmp_path)
    assert roll_number((await ann.slash("check", task="stealth")).message) == 1


async def test_the_doctor_reports_every_fault_with_its_remedy(discord, tmp_path):
    (tmp_path / "data/backups").mkdir(parents=True)
    for name in ("xboat.db", "backups/daily-2027-01-01.db"):
        (tmp_path / "data" / name).write_text("Not a database. " * 100)
    discord.application["interactions_endpoint_url"] = "https://example.invalid"
    doctor = await discord.run(tmp_path, "doctor")
    assert doctor.exit_code == 1
    assert [line.split()[1] for line in doctor.log.splitlines() if line.startswith("FIX")] == [
        "Token",
        "Database",
        "Backups",
    ]
    assert all(text in doctor.log for text in ("Interactions Endpoint URL", "xboat restore", "daily-2027-01-01.db"))
    refused(await discord.run(tmp_path), "is damaged", "xboat restore")


async def test_a_backup_made_during_play_restores_a_lost_database(discord, bot, table, tmp_path):
    [ann] = table.players
    await ann.slash("check", task="stealth")
    backup = asyncio.create_task(discord.run(tmp_path, "backup", "copy.db", DISCORD_TOKEN=None))
    for _ in range(200):
        await asyncio.wait([backup], timeout=0.01)
        await ann.slash("check", task="stealth")
    assert "verified" in (await backup).log
    saved = stored_rolls(tmp_path / "copy.db")
    assert saved == dict([*stored_rolls(bot.database).items()][: len(saved)])

    refused(await discord.run(tmp_path, "restore", "copy.db"), "already running")
    await bot.stop()
    bot.database.unlink()
    refused(await discord.run(tmp_path), "missing or empty", "xboat restore daily-")
    assert (await discord.run(tmp_path, "restore", "copy.db", DISCORD_TOKEN=None)).exit_code == 0
    await discord.launch(tmp_path)
    assert roll_number((await ann.slash("check", task="stealth")).message) == len(saved) + 1


def later_version(directory, *statements):
    add_revision_to(directory, *statements)
    return {"PYTHONPATH": f"{directory}{os.pathsep}{CHECKOUT}"}


async def test_an_upgrade_is_backed_up_first_and_can_be_gone_back_on(discord, bot, table, tmp_path):
    await table.players[0].slash("check", task="stealth")
    await bot.stop()
    before = dump(bot.database)

    failed = await discord.run(tmp_path, **later_version(tmp_path / "bad", "op.drop_table('rolls')", "1 / 0"))
    refused(failed, "could not be upgraded, and is as it was")
    assert dump(bot.database) == before

    upgraded = await discord.launch(tmp_path, **later_version(tmp_path / "good", "op.execute('CREATE TABLE new (a)')"))
    assert roll_number((await table.players[0].slash("check", task="stealth")).message) == 2
    await upgraded.stop()
    assert run(bot.database, "SELECT count(*) FROM new") == [(0,)]

    refused(await discord.run(tmp_path), "newer version of Xboat", "xboat restore")
    backup = max(bot.data.glob("backups/before-upgrade-*"))
    verify_backup(backup)
    assert (await discord.run(tmp_path, "restore", backup.name)).exit_code == 0
    assert (dump(bot.database), stored_revision(bot.database)) == (before, known_revisions()[-1])
