import os
import random
import shutil
import sqlite3
from contextlib import closing

import pytest

from bot.host import backups
from bot.host.backups import DAY, HOUR
from bot.host.problem import Problem
from bot.host.snapshots import Damaged, verify_backup
from bot.store.schema import SchemaError
from tests.host.databases import dump, run

NEW_YEAR = 1_798_761_600  # 2027-01-01 00:00 UTC


def names(folder):
    return sorted(path.name for path in folder.backups.iterdir())


def play_days(folder, days, keep=3):
    for day in days:
        now = NEW_YEAR + day * DAY + HOUR
        assert backups.back_up_daily(folder, keep, now) == NEW_YEAR + (day + 1) * DAY
        os.utime(max(folder.backups.glob("daily-*")), (now, now))


def test_a_backup_holds_what_is_committed_and_not_what_is_under_way(folder):
    with closing(sqlite3.connect(folder.database, isolation_level=None)) as bot:
        bot.execute("DELETE FROM rolls WHERE number > 200")
        bot.execute("BEGIN IMMEDIATE")
        bot.execute("DELETE FROM rolls")
        backup = backups.back_up(folder)
    assert run(backup, "SELECT count(*) FROM rolls") == [(200,)]
    assert b"roll 250" not in backup.read_bytes()
    assert names(folder) == [backup.name]


def test_a_backup_overwrites_nothing(folder, tmp_path):
    with pytest.raises(Problem, match="already exists"):
        backups.back_up(folder, folder.database)
    with pytest.raises(Problem, match="no folder"):
        backups.back_up(folder, tmp_path / "nowhere/copy.db")
    assert backups.back_up(folder, tmp_path) != backups.back_up(folder, tmp_path)


def test_one_backup_a_day_is_made_and_the_oldest_go(folder):
    manual = backups.back_up(folder)
    before_upgrade = backups.back_up_before_upgrade(folder, "0001")
    for path in (manual, before_upgrade):
        os.utime(path, (NEW_YEAR, NEW_YEAR))
    play_days(folder, [0, 0, 1, 2])
    assert len(names(folder)) == 5
    play_days(folder, [40])
    assert names(folder) == ["daily-2027-01-02.db", "daily-2027-01-03.db", "daily-2027-02-10.db", manual.name]


def test_a_damaged_database_does_not_rotate_the_sound_backups_away(folder, caplog):
    play_days(folder, [0], keep=1)
    folder.database.write_bytes(folder.database.read_bytes()[:-4096] + bytes(4096))
    assert backups.back_up_daily(folder, 1, NEW_YEAR + DAY) == NEW_YEAR + DAY + HOUR
    assert names(folder) == ["daily-2027-01-01.db"]
    assert "is damaged" in caplog.text


def test_a_backup_never_takes_the_last_of_the_disk(folder, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda path, real=shutil.disk_usage: real(path)._replace(free=2**20))
    with pytest.raises(Problem, match=r"has 1\.0 MB free"):
        backups.back_up(folder)
    assert names(folder) == []


def test_a_restore_can_be_undone(folder):
    then, backup = dump(folder.database), backups.back_up(folder)
    run(folder.database, "DELETE FROM rolls")
    now = dump(folder.database)
    kept = backups.restore(folder, backup.relative_to(folder.backups))
    assert dump(folder.database) == then
    assert run(folder.database, "PRAGMA journal_mode") == [("wal",)]
    backups.restore(folder, kept)
    assert dump(folder.database) == now


def test_ids_given_out_since_the_backup_are_not_given_out_again(folder):
    backup = backups.back_up(folder)
    run(folder.database, "UPDATE campaigns SET last_flow = 9")
    run(folder.database, "INSERT INTO campaigns (guild_id, last_flow, data) VALUES (1, 0, '{}')")
    run(folder.database, "INSERT INTO outbox (id, campaign_id, attempts, data) VALUES (40, 1, 0, '{}')")
    backups.restore(folder, backup)
    assert run(folder.database, "SELECT id, last_flow FROM campaigns") == [(1, 9)]
    assert run(folder.database, "SELECT * FROM sqlite_sequence") == [("campaigns", 2), ("outbox", 40)]


def test_the_log_of_a_crashed_bot_is_kept_and_not_replayed(folder):
    backup = backups.back_up(folder)
    with closing(sqlite3.connect(folder.database, isolation_level=None)) as bot:
        bot.execute("DELETE FROM rolls WHERE number > 100")
        at_the_crash = {path: path.read_bytes() for path in folder.path.glob("xboat.db*")}
    for path, data in at_the_crash.items():
        path.write_bytes(data)
    kept = backups.restore(folder, backup)
    assert [run(path, "SELECT count(*) FROM rolls") for path in (folder.database, kept)] == [[(300,)], [(100,)]]


@pytest.mark.parametrize("damage", [lambda data: b"ruined" * 1000, lambda data: data.replace(b"TABLE", b"TAB\xffE")])
def test_a_damaged_database_is_kept_byte_for_byte(folder, damage):
    backup, ruin = backups.back_up(folder), damage(folder.database.read_bytes())
    folder.database.write_bytes(ruin)
    assert backups.restore(folder, backup).read_bytes() == ruin
    assert run(folder.database, "SELECT count(*) FROM rolls") == [(300,)]


def test_a_database_copied_from_a_stopped_bot_can_be_restored(folder, tmp_path):
    backups.restore(folder, backups.back_up(folder))
    run(folder.database, "DELETE FROM rolls WHERE number > 5")
    backups.restore(folder, shutil.copyfile(folder.database, tmp_path / "copy.db"))
    assert run(folder.database, "SELECT count(*) FROM rolls") == [(5,)]


DAMAGE = {
    "empty": lambda data: b"",
    "cut short": lambda data: data[: len(data) // 2],
    "text": lambda data: b'{"rolls": []}',
    "a page of zeros": lambda data: data[:-4096] + bytes(4096),
    "one letter of one roll": lambda data: data.replace(b"roll 214", b"roll 215"),
    "sent as text": lambda data: data.replace(b"\n", b"\r\n"),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_backup_is_refused(folder, damage):
    backup, before = backups.back_up(folder), folder.database.read_bytes()
    backup.write_bytes(DAMAGE[damage](backup.read_bytes()))
    with pytest.raises(Damaged):
        backups.restore(folder, backup)
    assert (folder.database.read_bytes(), names(folder)) == (before, [backup.name])


def test_any_flipped_bit_in_the_data_is_noticed(folder):
    backup = backups.back_up(folder)
    sound, chance = backup.read_bytes(), random.Random(1)
    for position in [*chance.sample(range(100, len(sound)), 60), *chance.sample(range(100, 4096), 60)]:
        data = bytearray(sound)
        data[position] ^= 1 << chance.randrange(8)
        backup.write_bytes(data)
        with pytest.raises(Damaged):
            verify_backup(backup)


def test_a_restore_refuses_a_running_bot_another_program_and_a_newer_version(folder, tmp_path):
    backup, before = backups.back_up(folder), dump(folder.database)
    with folder.locked(), pytest.raises(Problem, match="already running"):
        backups.restore(folder, backup)
    run(tmp_path / "other.db", "CREATE TABLE alembic_version (version_num)")
    with pytest.raises(Damaged, match="not an Xboat database"):
        backups.restore(folder, tmp_path / "other.db")
    newer = shutil.copyfile(folder.database, tmp_path / "newer.db")
    run(newer, "UPDATE alembic_version SET version_num = '9000'")
    with pytest.raises(SchemaError, match="newer version"):
        backups.restore(folder, newer)
    assert dump(folder.database) == before
