"""A rule holds by whichever command, button or undo it is reached."""

import re

import pytest

from tests.features.log.test_log import exported
from tests.features.psionics.test_psionics import awaken
from tests.table import DAY

# What it takes to make Kathya so.
DAMAGE = {"unconscious": "18", "dead": "99"}
down = pytest.mark.parametrize("state", DAMAGE)

ROLLS = {
    "check": {"task": "stealth"},
    "contest": {"task": "dex", "against": "Brandt"},
    "opposed": {"task": "dex", "against": "Brandt"},
    "teamwork": {"task": "dex"},
    "buy": {"item": "Scanner", "price": "7000"},
    "say": {"text": "I creep. [[stealth]]"},
    "attack": {"target": "Brandt", "task": "dex", "damage": "1D"},
    "psi use": {"power": "Telekinesis"},
    "psi tug": {"against": "Brandt"},
}


async def fell(table, state):
    assert f"Kathya is {state}" in await table.ann.do("damage", amount=DAMAGE[state])


async def equip(table):
    await table.gm.do("wealth set", character="Kathya", rating=9)
    await awaken(table, "Kathya", 9, "Telekinesis")


async def kathya(table):
    return (await table.gm.do("sheet", character="Kathya")).text.lower()


async def entries(seat, **options):
    return re.findall(r"^\d+ · (.*)", (await seat.do("character history", **options)).text, re.MULTILINE)


@down
@pytest.mark.parametrize("command", ROLLS)
async def test_a_player_cannot_roll_for_the_fallen(table, state, command):
    await equip(table)
    await fell(table, state)
    posted = len(table.posted())
    reply = await table.ann.do(command, **ROLLS[command])
    assert reply is not None and reply.private and state in reply, reply
    assert table.dice.thrown == 0 and len(table.posted()) == posted
    assert "Nothing is waiting" in await table.gm.do("waiting")


@down
@pytest.mark.parametrize("asked_by", ["request", "contest", "teamwork"])
async def test_a_player_cannot_answer_for_one_who_has_fallen_since(table, state, asked_by):
    if asked_by == "request":
        await table.gm.do("request", task="recon")
    else:
        await table.bob.do(asked_by, task="recon", **({"against": "Kathya"} if asked_by == "contest" else {}))
    card = table.last()
    form = await table.ann.press(card, "Adjust")
    await fell(table, state)
    if table.fresh(card).buttons:
        await table.ann.press(card, "Join" if asked_by == "teamwork" else "Roll")
    await table.ann.submit(form, task="adv")
    await table.ann.do("answer")
    await table.ann.do("check", task="recon")
    await table.wait(3 * DAY)
    assert await exported(table.gm, character="Kathya") == []


async def test_a_choice_of_speciality_is_no_way_for_the_dead_to_roll(table):
    question = await table.bob.do("check", task="engineer")
    await table.bob.do("damage", amount="99")
    assert "dead" in await table.bob.press(question, "jump drive +1") and table.dice.thrown == 0


@down
async def test_the_deadline_leaves_the_fallen_out(table, state):
    await table.gm.do("request", task="recon")
    await fell(table, state)
    await table.wait(3 * DAY)
    assert [roll["character"] for roll in await exported(table.gm)] == ["Brandt"]
    assert "Nothing is waiting" in await table.gm.do("waiting")


async def test_the_unconscious_roll_end_alone_and_the_dead_only_free_dice(table):
    await fell(table, "unconscious")
    assert "Roll 1" in await table.ann.do("check", task="end")
    await table.gm.do("request", task="end difficult", characters="Kathya")
    assert "🎲" in await table.ann.do("answer")
    assert "unconscious" in await table.ann.refused("check", task="athletics end")
    await fell(table, "dead")
    assert "dead" in await table.ann.refused("check", task="end")
    assert "Roll 3" in await table.ann.do("roll", dice="2D")


@down
@pytest.mark.parametrize("command", ["check", "buy", "say", "psi use"])
async def test_a_gm_rolls_for_anyone(table, state, command):
    await equip(table)
    await fell(table, state)
    await table.gm.do(command, character="Kathya", **ROLLS[command])
    assert len(await exported(table.gm, character="Kathya")) == 1


@down
async def test_the_fallen_do_not_heal_themselves(table, state):
    await fell(table, state)
    await table.ann.refused("heal")
    await table.ann.refused("heal", amount="2D")
    assert "Kathya is unhurt" in await table.gm.do("heal", character="Kathya")


async def undo_all(seat):
    history = await seat.do("character history")
    for label in history.buttons:
        await seat.press(history, label)


@down
async def test_a_player_cannot_undo_the_blow_that_felled_them(table, state):
    await fell(table, state)
    await undo_all(table.ann)
    assert state in await kathya(table)
    await table.gm.press(await table.gm.do("character history", character="Kathya"), "Undo 1")
    assert state not in await kathya(table)


async def test_a_player_can_undo_a_lesser_wound(table):
    await table.ann.do("damage", amount="3")
    await undo_all(table.ann)
    assert "end 8 (+0)" in await kathya(table)


async def test_undoing_an_edit_does_not_raise_the_dead(table):
    await table.ann.do("character edit", upp="222976")
    history = await table.ann.do("character history")
    await table.gm.do("damage", amount="6", character="Kathya")
    await table.ann.press(history, "Undo 1")
    assert "dead" in await kathya(table)


async def test_importing_again_does_not_raise_the_dead(table):
    await fell(table, "dead")
    preview = await table.ann.do("character import", text="Kathya FFF976")
    if "Save" in preview.buttons:
        await table.ann.press(preview, "Save")
    assert "dead" in await kathya(table)


@pytest.mark.parametrize("typed", ["-2", "-2[fog]"])
@pytest.mark.parametrize("by", ["Adjust", "answer", "check"])
async def test_a_requests_dm_that_is_typed_again_counts_once(table, by, typed):
    await table.gm.do("request", task="recon -2[fog]")
    table.dice.load(4, 4)
    if by == "Adjust":
        await table.ann.submit(await table.ann.press(table.last(), "Adjust"), task=typed)
    else:
        await table.ann.do(by, task=f"recon {typed}" if by == "check" else typed)
    assert [roll["total"] for roll in await exported(table.gm)] == [8]


async def extras(table, count):
    names = [f"Extra{number:02}" for number in range(count)]
    for name in names:
        await table.gm.do("character create", name=name, upp="777777", npc=True)
    return names


async def test_a_request_counts_the_npcs_that_the_table_has_not_met(table):
    names = await extras(table, 26)
    for visibility in ("table", "private", "blind"):
        for asked in (names, [*names[:25], "Kathya"]):
            refusal = await table.gm.refused("request", task="dex", characters=", ".join(asked), visibility=visibility)
            assert "25" in refusal
    assert table.dice.thrown == 0 and table.gm.dms() == []
    await table.gm.do("request", task="dex", characters=", ".join(names[:25]), visibility="blind")
    assert len(await exported(table.gm)) == 25


async def test_a_list_takes_at_most_fifty_names(table):
    names = await extras(table, 51)
    for command, options in (
        ("wealth set", {"rating": 5}),
        ("talent grant", {"name": "Keen"}),
        ("psi rest", {"hours": 5}),
    ):
        assert "50" in await table.gm.refused(command, character=", ".join(names), **options)
    await table.gm.do("wealth set", character=", ".join(names[:50]), rating=5)
    assert "Wealth 5" in await table.gm.do("sheet", character=names[49])


@pytest.mark.parametrize("ended_by", ["decline", "cancel"])
async def test_a_tugs_refund_is_in_the_history_and_blocks_no_undo(table, ended_by):
    for name in ("Kathya", "Brandt"):
        await awaken(table, name, 9, "Telekinesis")
    await table.gm.do("psi points", character="Kathya", points=7)
    await table.ann.do("psi tug", against="Brandt", boost=3)
    before = await entries(table.gm, character="Kathya")
    await (table.bob if ended_by == "decline" else table.gm).do("answer", action=ended_by)
    assert "7 of 9" in await table.ann.do("psi status")
    assert (await entries(table.gm, character="Kathya"))[1:] == before
    history = await table.gm.do("character history", character="Kathya")
    assert "1 · Got back a tug's boost of 3" in history
    assert "Undid: Set by the GM: 7 of 9" in await table.gm.press(history, "Undo 3")
    assert "9 of 9" in await table.ann.do("psi status")


@pytest.mark.parametrize("gift", ["Catlike", "Probe"])
async def test_what_an_import_skips_is_not_granted(table, gift):
    if gift == "Catlike":
        await table.gm.do("talent grant", character="Kathya", name=gift, effect="+1 Stealth", audience="table")
    else:
        await awaken(table, "Kathya", 9, gift, audience="owner")
        await table.gm.do("psi reveal", character="Kathya", power=gift, audience="table")
    data = await (await table.gm.do("character export", character="Kathya")).file()
    screen = table.private_channel("screen", table.gm)
    await table.gm.do("campaign settings", gm_channel=screen)
    await table.gm.do("campaign channel", screen)
    preview = await table.gm.do("character import", screen, file=("k.json", data), name="Twin", player=table.bob)
    skipped = f"Skipped {gift}" in await table.gm.press(preview, "Save")
    assert (gift in await table.gm.do("sheet", character="Twin")) is not skipped
    assert any(gift in entry for entry in await entries(table.gm, character="Twin")) is not skipped
    assert not (skipped and any(gift in letter for letter in table.bob.dms()))
