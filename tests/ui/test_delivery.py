import sqlite3
from contextlib import closing

from tests.table import DAY

SEND = "POST", "/channels/*/messages"


async def test_a_links_label_holds_no_escape(table):
    await table.ann.do("check", task="recon")
    await table.gm.do("fight start", characters="A_[b](c) +50", order="initiative")
    assert "[#1](https" in (await table.ann.do("log show")).markdown
    assert "Ab(c)'s turn](https" in (await table.ann.do("waiting")).markdown


async def test_a_failing_gm_channel_does_not_hold_up_the_table(table):
    screen = table.private_channel("screen", table.gm)
    await table.gm.do("campaign settings", gm_channel=screen)
    table.fail(*SEND, 503, 0)
    await table.ann.do("check", task="recon", visibility="blind")
    await table.gm.do("request", task="dex", visibility="private")
    assert "Check: DEX" in table.last() and table.posted(screen) == []
    await table.wait(10)
    assert "Recon" in table.last(screen)


async def test_a_broken_letter_holds_up_no_other_and_is_dropped_in_the_end(table):
    table.faults_expected = True
    with closing(sqlite3.connect(table.path)) as connection, connection:
        letter = '{"route": "user", "to": 5, "card": "?"}'
        connection.execute("INSERT INTO outbox VALUES (NULL, 1, 5, NULL, NULL, 0, 0, ?)", (letter,))
    for skill in ("Recon", "Medic"):
        await table.gm.do("request", task=skill, visibility="private")
        assert skill in table.last()
    await table.wait(1.5 * DAY)
    assert table.rows("select count(*) from outbox") == [(0,)]


async def test_a_deleted_campaigns_letters_wait_for_its_restoring(table):
    table.fail(*SEND, 503, 0)
    await table.gm.do("request", task="recon", visibility="private")
    question = await table.gm.do("campaign delete")
    await table.gm.press(question, next(iter(question.buttons)))
    await table.wait(DAY)
    assert not any("Check: Recon" in message for message in table.posted())
    await table.gm.do("campaign restore")
    assert any("Check: Recon" in message for message in table.posted())


async def test_a_post_that_may_have_arrived_is_not_posted_again_as_a_card(table):
    await table.ann.do("say", text="First.")
    table.fail("POST", "/webhooks/*", 503, 0)
    reply = await table.ann.do("say", text="Second.")
    assert "Second." in reply and reply.private and len(table.posted()) == 1
