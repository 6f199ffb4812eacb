from bot.store import deletion
from bot.store.tables import metadata
from tests.features.campaign_files.test_archives import archive
from tests.features.deletion.test_deletion import delete
from tests.table import DAY


def rows_left(table):
    return sum(table.rows(f"select count(*) from {name}")[0][0] for name in metadata.tables)


async def test_after_30_days_every_row_is_erased_and_no_other_campaigns(table, monkeypatch):
    monkeypatch.setattr("bot.store.deletion._ERASED_AT_ONCE", 1)
    other = table.guild.create_text_channel("other")
    await table.gm.do("campaign create", other, name="Other")
    await table.gm.do("roll", other, dice="2D")
    for _ in range(25):
        await table.ann.do("check", task="recon")
    await table.ann.do("say", text="Hello")
    await table.bob.do("check", task="engineer")
    await table.gm.do("request", task="stealth")
    await delete(table)
    await table.wait(30 * DAY + 1)
    assert "nothing for you to restore" in await table.gm.refused("campaign restore")
    # The other campaign, its place and what is known of that, its roll and its count of dice.
    assert rows_left(table) == 5 and "#1" in await table.gm.do("log show", other)


async def test_a_server_that_removes_the_bot_is_purged_after_30_days(table):
    await table.ann.do("check", task="recon")
    table.env.backend.remove_guild(table.guild.id)
    await table.env.settle()
    await table.restart(down_for=29 * DAY)
    assert table.rows("select count(*) from rolls") == [(1,)]
    await table.wait(DAY + 1)
    assert rows_left(table) == 0 and not table.bot.game.places


async def test_a_removal_while_the_bot_was_down_is_noticed(table):
    await table.bot.stop_playing()
    table.env.backend.remove_guild(table.guild.id)
    await table.restart(down_for=40 * DAY)
    await table.wait(29 * DAY)
    assert table.rows("select count(*) from records where kind = 'character'") == [(2,)]
    await table.wait(DAY + 1)
    assert rows_left(table) == 0


async def test_a_server_that_comes_back_keeps_everything_even_if_the_bot_was_down(table):
    table.env.backend.emit("GUILD_DELETE", {"id": str(table.guild.id)})
    await table.env.settle()
    assert table.rows("select guild_id from departures") == [(table.guild.id,)]
    await table.restart(down_for=40 * DAY)
    await table.wait(40 * DAY)
    assert "Kathya" in await table.ann.do("sheet") and not table.rows("select * from departures")


async def test_an_outage_is_no_removal(table):
    table.env.backend.emit("GUILD_DELETE", {"id": str(table.guild.id), "unavailable": True})
    # Any server's arrival has the list looked over.
    table.env.create_guild("Elsewhere")
    await table.wait(40 * DAY)
    assert not table.rows("select * from departures") and table.rows(
        "select count(*) from records where kind = 'character'"
    ) == [(2,)]


async def test_an_import_that_fails_half_way_leaves_nothing(table, monkeypatch):
    def full_disk(*_):
        raise OSError("disk full")

    sample = await archive(table.gm)
    table.faults_expected = True
    monkeypatch.setattr(deletion, "undelete", full_disk)
    free = table.guild.create_text_channel("free")
    assert "went wrong" in await table.gm.do("campaign import", free, file=("m.json", sample), name="Copy")
    assert "No campaign" in await table.ann.refused("sheet", free)
    assert table.rows("select id from campaigns union select campaign_id from rolls") == [(1,)]
