import json

from tests.features.campaign_files.test_archives import archive, bring_in
from tests.features.deletion.test_deletion import delete
from tests.features.log.test_log import exported
from tests.messages import Reply
from tests.table import DAY, HOUR


async def own_data(seat, where=None):
    reply = await seat.do("privacy export", where)
    assert reply.private
    return json.loads(await reply.file())["campaigns"]


async def forget(seat):
    return await seat.press(await seat.do("privacy forget"), "Forget me")


def mentions(table, seat):
    return [line for line in table.stored() if str(seat.id) in line]


async def test_an_export_holds_ones_own_data_and_none_of_the_gms_secrets(table):
    await table.ann.do("check", task="recon # mine", visibility="private")
    await table.ann.do("say", text="Hello")
    await table.gm.do("talent grant", character="Kathya", name="Keen")
    before = await own_data(table.ann)
    await table.gm.do("talent grant", character="Kathya", name="Cursed", audience="gm")
    await table.gm.do("psi assign", character="Kathya", rating=9)
    await table.ann.do("check", task="recon", visibility="blind")
    await table.bob.do("check", task="recon", note=table.ann.mention)
    await table.gm.do("contest", task="dex", against="Kathya, Brandt")
    await table.ann.do("answer")
    assert await own_data(table.ann) == before
    (campaign,) = before
    (kathya,) = campaign["characters"]
    assert kathya["sheet"]["scores"] == [7, 10, 8, 9, 7, 6] and kathya["talents"][0]["name"] == "Keen"
    assert [roll["note"] for roll in campaign["rolls"]] == ["mine"]
    assert [change["change"] for change in campaign["changes"]] == ["Created"]
    assert [post["as"] for post in campaign["posts"]] == ["Kathya"]
    await delete(table)
    assert await own_data(table.ann) == before and await own_data(table.join("Cy")) == []


async def test_forgetting_leaves_the_log_whole_and_the_id_nowhere(table):
    old = table.guild.create_text_channel("old")
    await table.gm.do("campaign create", old, name="Old", gm=table.ann)
    await table.ann.do("roll", old, dice="2D")
    await table.ann.press(await table.ann.do("campaign delete", old), "Delete")
    await table.ann.do("character edit", portrait="https://example.com/ann.png")
    await table.ann.do("character skill", name="Engineer (jump drive)", level=1)
    await table.ann.do("check", task="engineer")
    for visibility in ("table", "private", "blind"):
        await table.ann.do("check", task="recon", visibility=visibility)
    await table.ann.do("say", text="Hello")
    await table.bob.do("roll", dice="2D", note=f"for {table.ann.mention}")
    await table.gm.do("request", task="recon")
    await table.ann.do("teamwork", task="recon")
    await table.wait(DAY + HOUR)
    await table.ann.do("away", until="3d")
    table.fail("POST", "/users/@me/channels", 403, 50007)
    await table.gm.do("talent grant", character="Kathya", name="Keen")
    log, stats = await exported(table.gm), await table.gm.do("log stats", character="Kathya")

    question = await table.ann.do("privacy forget")
    assert question.private and "cannot be undone" in question and mentions(table, table.ann)
    assert "2 campaigns" in await table.ann.press(question, "Forget me")
    assert not mentions(table, table.ann) and "ann.png" not in "".join(table.stored())
    log[3]["note"] = "for someone"
    assert await exported(table.gm) == log and (await table.gm.do("log stats", character="Kathya")).text == stats.text
    assert [roll["number"] for roll in await exported(table.ann)] == [1, 4]
    assert "no character" in await table.ann.refused("sheet") and await own_data(table.ann) == []
    assert any("Now retired, and nobody's: Kathya" in message for message in table.gm.dms())
    assert "Kathya" not in await table.gm.do("waiting")
    await bring_in(table, await archive(table.gm))
    await table.gm.do("character restore", character="Kathya")
    await table.gm.do("character transfer", character="Kathya", player=table.bob)
    assert "Recon +1" in await table.bob.do("check", task="recon", character="Kathya", visibility="private")


async def test_a_campaign_outlives_its_only_gm(table):
    await table.ann.do("check", task="recon")
    await table.gm.do("log amend", roll=1, task="+1")
    await forget(table.gm)
    assert not mentions(table, table.gm) and "A GM amended it" in await table.ann.do("log show", roll=1)
    await table.ann.do("check", task="recon", visibility="blind")
    await table.ann.do("campaign show")
    await table.ann.do("opposed", task="recon difficult", against="Brandt")
    await table.wait(3 * DAY)
    manager = table.join("Max", manages_server=True)
    await manager.do("campaign gm", user=manager)
    assert len(await exported(manager)) == 4


async def test_an_old_question_erases_nothing(table):
    question = await table.ann.do("privacy forget")
    await table.wait(HOUR)
    assert "too old" in await table.ann.press(question, "Forget me") and mentions(table, table.ann)
    assert "Nothing to erase" in await forget(table.join("Cy"))


async def test_both_commands_work_in_a_dm(table):
    user = table.ann.actor.user
    assert "1 campaign" in Reply(await user.slash("privacy export"))
    question = Reply(await user.slash("privacy forget"))
    await user.click(question.source, custom_id=question.buttons["Forget me"])
    assert not mentions(table, table.ann)
