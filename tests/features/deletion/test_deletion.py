from tests.table import DAY, HOUR


async def delete(table, where=None):
    await table.gm.press(await table.gm.do("campaign delete", where), "Delete")


async def test_deleting_asks_first_and_only_a_gm(table):
    assert "Only a GM" in await table.ann.refused("campaign delete")
    question = await table.gm.do("campaign delete")
    assert question.private and "2 characters" in question
    assert "Nothing was changed" in await table.gm.press(question, "Cancel")
    question = await table.gm.do("campaign delete")
    await table.wait(HOUR)
    assert "too old" in await table.gm.press(question, "Delete")
    assert "Kathya" in await table.ann.do("sheet")


async def test_a_deletion_is_announced_and_undone_by_its_button(table):
    second = table.guild.create_text_channel("hold")
    await table.gm.do("campaign channel", second)
    await table.ann.do("check", task="recon")
    await table.gm.do("request", task="stealth")
    request = table.last()
    await delete(table)
    announcement = table.last()
    assert "Marches has been deleted" in announcement
    assert "No campaign" in await table.ann.refused("sheet") and "deleted" in await table.ann.press(request, "Roll")
    await table.restart(down_for=29 * DAY)
    assert "nothing for you to restore" in await table.ann.press(announcement, "Undo")
    assert "Marches is back" in await table.gm.press(announcement, "Undo")
    assert "Kathya" in await table.ann.do("sheet", second)
    assert "Roll 2" in await table.ann.press(request, "Roll")
    await table.wait(3 * DAY)
    assert table.rows("select count(*) from rolls") == [(3,)]


async def test_restoring_by_command_when_the_name_and_the_place_are_taken(table):
    await delete(table)
    await table.gm.do("campaign create", name="Marches")
    assert await table.gm.suggest("campaign restore", "campaign") == ["Marches"]
    assert await table.ann.suggest("campaign restore", "campaign") == []
    assert "a new one, in name" in await table.gm.refused("campaign restore")
    assert "free channel" in await table.gm.refused("campaign restore", name="First")
    free = table.guild.create_text_channel("free")
    assert "First is back" in await table.gm.do("campaign restore", free, name="First")
    assert "Kathya" in await table.ann.do("sheet", free) and "no character" in await table.ann.refused("sheet")


async def test_namesakes_are_told_apart(table):
    await delete(table)
    await table.gm.do("campaign create", name="Marches")
    await delete(table)
    assert "Marches or Marches (2)" in await table.gm.refused("campaign restore")
    await table.gm.do("campaign restore", campaign="Marches (2)")
    assert "Kathya" in await table.ann.do("sheet")
