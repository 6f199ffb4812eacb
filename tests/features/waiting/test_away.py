import json

import pytest

from tests.features.campaign_files.test_archives import archive, bring_in
from tests.features.log.test_log import exported
from tests.features.privacy.test_privacy import forget
from tests.table import DAY

ORDERS = "Stay with the ship, and *never* shoot first"


@pytest.fixture
async def bob_is_away(table):
    await table.bob.do("away", until="21d", note=ORDERS)


async def test_the_bot_stands_in_once_everyone_else_has_answered(table, bob_is_away):
    card = await table.gm.do("request", task="recon")
    assert table.pinged(card) == {table.ann.id} and table.dice.thrown == 0
    await table.ann.press(card, "Roll")
    (result,) = table.posted()
    assert "All rolls are in" in result and table.pinged(result) == {table.gm.id}
    assert [roll["stand_in"] for roll in await exported(table.gm)] == [None, "the bot, as they are away"]
    assert "Standing orders for Brandt" in table.gm.dms()[-1] and ORDERS in table.gm.dms()[-1]
    assert "Check: Recon" in table.gm.dms()[-1] and ORDERS not in await table.ann.has_seen()


async def test_only_a_gm_reads_the_orders_on_the_panel(table, bob_is_away):
    await table.join("Cy").do("character create", name="Corvin", upp="777777")
    card = await table.ann.do("contest", task="dex", against="Brandt, Corvin")
    assert ORDERS in await table.gm.press(card, "More") and ORDERS not in await table.ann.press(card, "More")


async def test_leaving_releases_what_waits_only_for_you(table):
    await table.gm.do("request", task="recon")
    await table.ann.do("answer")
    await table.bob.do("away", until="3d", note=ORDERS)
    assert "All rolls are in" in table.last() and sum(ORDERS in letter for letter in table.gm.dms()) == 1


async def test_someone_away_may_still_answer_for_themselves(table, bob_is_away):
    await table.gm.do("request", task="recon")
    await table.bob.do("answer")
    await table.ann.do("answer")
    assert [roll["stand_in"] for roll in await exported(table.gm)] == [None, None]


@pytest.mark.parametrize("ended_by", ["back", "time"])
async def test_the_table_waits_again_once_they_are_back(table, bob_is_away, ended_by):
    await (table.bob.do("away", until="back") if ended_by == "back" else table.wait(22 * DAY))
    card = await table.gm.do("request", task="recon", characters="Brandt")
    assert table.pinged(card) == {table.bob.id} and table.dice.thrown == 0
    assert ORDERS not in await table.bob.do("away", until="1d")


async def test_putting_off_a_return_keeps_the_orders(table, bob_is_away):
    assert ORDERS in await table.bob.do("away", until="30d")
    assert "while you are away" in await table.bob.refused("away", until="back", note="Hello")
    assert "500" in await table.bob.refused("away", until="3d", note="x" * 501)


async def test_the_bot_never_stands_in_for_a_gm_who_is_away(table):
    await table.gm.do("character create", name="Voss", upp="777777", npc=True)
    await table.gm.do("sheet", character="Voss", share=True)
    await table.gm.do("away", until="7d")
    await table.ann.do("contest", task="dex", against="Voss")
    assert table.dice.thrown == 0


async def test_a_team_waits_for_helpers_though_its_leader_is_away(table, bob_is_away):
    card = await table.gm.do("teamwork", task="mechanic", character="Brandt")
    assert table.dice.thrown == 0
    await table.ann.press(card, "Join")
    assert "The team" in table.last() and not table.last().buttons


async def test_damage_from_another_player_goes_to_the_gm_instead(table, bob_is_away):
    await table.ann.do("attack", target="Brandt", task="dex +20", damage="1D")
    assert table.pinged(table.last()) == {table.gm.id} and "Take it" in table.last().buttons


@pytest.mark.parametrize("order", ["sides", "initiative"])
async def test_a_fight_passes_over_someone_away(table, bob_is_away, order):
    table.dice.load(6, 6, 5, 5, 1, 1)
    await table.gm.do("fight start", characters="Thug +0", order=order)
    await table.ann.do("fight done")
    (tracker,) = table.posted()
    assert "Brandt: skipped by the bot, as they are away" in tracker and table.pinged(tracker) == {table.gm.id}
    assert ORDERS in table.gm.dms()[-1]


async def test_a_fight_of_the_away_alone_rests(table, bob_is_away):
    names = [f"Clone {number}" for number in range(49)]
    for name in names:
        await table.bob.do("character create", name=name, upp="777777")
    await table.gm.do("fight start", characters=", ".join(["Brandt", *names]), order="initiative")
    (tracker,) = table.posted()
    assert "round 2" in tracker and "no deadline" in tracker


async def test_the_fallen_are_left_out_whoever_gave_the_last_answer(table, bob_is_away):
    await table.gm.do("request", task="recon")
    await table.gm.do("damage", amount="99", character="Brandt")
    await table.gm.do("answer", character="Kathya")
    assert [roll["character"] for roll in await exported(table.gm)] == ["Kathya"]


async def test_a_new_player_is_waited_for(table, bob_is_away):
    await table.gm.do("character transfer", character="Brandt", player=table.join("Cy"))
    await table.gm.do("request", task="recon", characters="Brandt")
    assert table.dice.thrown == 0


async def test_orders_are_exported_and_erased(table, bob_is_away):
    own = json.loads(await (await table.bob.do("privacy export")).file())
    assert own["campaigns"][0]["standing_orders"] == ORDERS
    copy = await bring_in(table, await archive(table.gm))
    await table.gm.do("request", copy, task="recon", characters="Brandt")
    assert "Copy" in table.gm.dms()[-1] and ORDERS in table.gm.dms()[-1]
    await forget(table.bob)
    assert not any("never" in line for line in table.stored())


async def test_a_deadline_reminds_the_gm_of_their_own_side(table):
    table.dice.load(1, 1, 1, 1, 6, 6)
    await table.gm.do("fight start", characters="Thug +0")
    await table.wait(30 * DAY)
    (tracker,) = table.posted()
    assert "Still waiting · Round 1: Thug to act" in tracker and table.pinged(tracker) == {table.gm.id}
    assert "kipped" not in tracker


async def test_a_deadline_skips_the_players_on_a_side_and_not_their_ally(table):
    table.dice.load(6, 6, 6, 6, 1, 1)
    await table.gm.do("fight start", characters="Thug +0")
    await table.gm.do("fight join", characters="Guide +0", side="party")
    await table.wait(2 * DAY)
    assert "Round 1: Guide to act" in table.last() and table.pinged(table.last()) == {table.gm.id}


async def test_a_gm_can_have_their_side_skipped(table):
    assert "deadline: skipped" in await table.gm.do("campaign settings", skip_npcs=True)
    table.dice.load(1, 1, 1, 1, 6, 6)
    await table.gm.do("fight start", characters="Thug +0")
    await table.wait(2 * DAY)
    assert "Thug: skipped by the bot, at the deadline" in table.last()
