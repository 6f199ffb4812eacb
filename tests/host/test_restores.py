"""Restoring one campaign, and the mark by which the bot knows of a restore."""

import shutil

import pytest

from bot.host import backups
from bot.host.problem import Problem
from bot.host.snapshots import snapshot, verify, verify_backup, writable
from bot.host.upgrade import upgrading
from bot.store.schema import stored_revision
from bot.store.tables import metadata
from tests.host.databases import create_at_first_schema, damage_roll, dump, run

OWNED = [table for table in metadata.sorted_tables if "campaign_id" in table.c]
NUMBERED = [table.name for table in OWNED if table.primary_key.columns.keys() == ["id"]]
GIVEN_OUT = {("records", "position"), *((table, "id") for table in NUMBERED)}


def rows(path, campaign_id):
    """In order, and without the ids that are given out across campaigns."""
    found = {}
    for table in OWNED:
        columns = ", ".join(column.name for column in table.c if (table.name, column.name) not in GIVEN_OUT)
        order = ", ".join(table.primary_key.columns.keys())
        query = f"SELECT {columns} FROM {table.name} WHERE campaign_id = {campaign_id} ORDER BY {order}"
        found[table.name] = run(path, query)
    return found


def erase(path, campaign_id):
    with writable(path) as database:
        database.execute("DELETE FROM campaigns WHERE id = ?", (campaign_id,))


def is_marked(folder):
    return run(folder.database, "PRAGMA application_id") == [(1,)]


def start(folder):
    with upgrading(folder):
        pass


def test_one_campaign_goes_back_and_the_other_stays(folder):
    then, backup = rows(folder.database, 1), backups.back_up(folder)
    damage_roll(folder.database, 1, 17)
    run(folder.database, "DELETE FROM rolls WHERE number > 200 OR campaign_id = 2")
    run(folder.database, "UPDATE campaigns SET last_flow = 9")
    for table in NUMBERED:
        run(folder.database, f"UPDATE {table} SET campaign_id = 2")
    other, before = rows(folder.database, 2), dump(folder.database)
    kept, lost_places = backups.restore_campaign(folder, backup.relative_to(folder.backups), 1)
    assert (rows(folder.database, 1), rows(folder.database, 2)) == (then, other)
    assert run(folder.database, "SELECT last_flow FROM campaigns") == [(9,), (9,)]
    assert (dump(kept), lost_places, is_marked(folder)) == (before, [], False)
    verify(folder.database)
    verify_backup(backup)


def test_only_the_restored_campaign_is_flagged(folder):
    backups.restore_campaign(folder, backups.back_up(folder), 2)
    assert run(folder.database, "SELECT id FROM campaigns WHERE restored") == [(2,)]


def test_an_erased_campaign_comes_back_without_the_place_that_another_has_taken(folder):
    then, backup = rows(folder.database, 1), backups.back_up(folder)
    erase(folder.database, 1)
    run(folder.database, "UPDATE places SET channel_id = 7")
    assert backups.restore_campaign(folder, backup, 1)[1] == [7]
    assert run(folder.database, "SELECT channel_id, campaign_id FROM places") == [(7, 2)]
    assert rows(folder.database, 1) == then | {"places": []}


def test_a_campaign_that_is_absent_damaged_or_another_servers_is_refused(folder):
    sound = backups.back_up(folder)
    damage_roll(folder.database, 1, 17)
    damaged = backups.back_up(folder)
    run(folder.database, "UPDATE campaigns SET guild_id = 5 WHERE id = 2")
    before = dump(folder.database)
    for campaign_id, cause in ((3, "no campaign 3"), (1, rf"(?s)roll 17.*{sound.name}"), (2, "another server's")):
        with pytest.raises(Problem, match=cause):
            backups.restore_campaign(folder, damaged, campaign_id)
    with folder.locked(), pytest.raises(Problem, match="already running"):
        backups.restore_campaign(folder, sound, 1)
    assert (dump(folder.database), backups.list_backups(folder)) == (before, [damaged, sound])


def test_an_older_schema_is_checked_and_restored_through_a_copy(folder, add_revision):
    backup = backups.back_up(folder)
    damage_roll(folder.database, 1, 17)
    before = dump(folder.database)
    add_revision("op.execute('UPDATE rolls SET at = 5')")
    with pytest.raises(Problem, match=rf"(?s)roll 17.*`xboat restore {backup.name} --campaign 1`"):
        backups.check_records(folder, folder.database)
    assert dump(folder.database) == before
    backups.restore_campaign(folder, backup, 1)
    assert (stored_revision(folder.database), run(folder.database, "SELECT DISTINCT at FROM rolls")) == ("9000", [(5,)])
    backups.check_records(folder, folder.database)
    verify_backup(backup)


def test_no_backup_is_named_that_is_damaged_or_lacks_the_campaign(folder):
    backups.back_up(folder).write_text("Ruined")
    erase(shutil.copyfile(folder.database, folder.backups / "without.db"), 2)
    damage_roll(folder.database, 2, 1)
    with pytest.raises(Problem, match=r"No backup here.*`xboat restore FILE --campaign 2`"):
        backups.check_records(folder, folder.database)


def test_a_restore_is_marked_once(folder):
    start(folder)
    assert not is_marked(folder)
    backups.restore(folder, backups.back_up(folder))
    start(folder)
    assert is_marked(folder)
    # As the bot clears it. The backup's checksum stays in the header.
    run(folder.database, "PRAGMA application_id = 0")
    start(folder)
    assert not is_marked(folder)


def test_a_backup_of_the_first_schema_copied_into_place_is_marked(folder, tmp_path):
    create_at_first_schema(tmp_path / "old.db")
    snapshot(tmp_path / "old.db", folder.database)
    start(folder)
    assert is_marked(folder)


def test_a_copied_backup_is_still_marked_after_one_campaign_is_restored_into_it(folder):
    backup = backups.back_up(folder)
    shutil.copyfile(backup, folder.database)
    backups.restore_campaign(folder, backup, 1)
    start(folder)
    assert is_marked(folder)
