"""A refusal's advice suits whoever gets it, and works when followed."""

import re

import pytest


@pytest.mark.parametrize(
    ("typed", "advised"),
    [
        ("recon 2", ["Recon +2"]),
        ("stealth-1", ["Stealth -1"]),
        ("stealth 1", ["Stealth +1"]),
        ("stealth 10", ["Stealth +10", "Stealth 10+"]),
        ("stealth-10", ["Stealth -10"]),
    ],
)
async def test_a_bare_number_keeps_its_sign_in_the_advice(table, typed, advised):
    for seat, command in ((table.ann, "check"), (table.gm, "request")):
        assert re.findall(r": (.+?)\.", await seat.refused(command, task=typed)) == advised
    for task in advised:
        await table.ann.do("check", task=task)
    assert len(table.rows("SELECT * FROM rolls")) == len(advised)


@pytest.mark.parametrize("word", ["all", " Everything", "full"])
async def test_heal_takes_all_as_an_amount(table, word):
    await table.ann.do("damage", amount="5")
    await table.ann.do("heal", amount=word)
    assert "is not hurt" in await table.ann.refused("heal")


async def test_joining_a_fight_twice_gets_advice_for_ones_own_role(table):
    await table.gm.do("character create", name="Voss", upp="678A99", npc=True)
    await table.gm.do("fight start", characters="Voss, Thug +1")
    again = await table.ann.press(table.last(), "Join")
    assert "Kathya is in the fight already" in again and "/fight show" in again and "x2" not in again
    for name in ("Voss", "Thug +1"):
        assert f"{name} x2" in await table.gm.refused("fight join", characters=name)
        await table.gm.do("fight join", characters=f"{name} x2")
        assert f"{name.split()[0]} 2" in await table.gm.do("fight show")


async def test_taking_out_a_bystander_does_not_advise_joining(table):
    await table.gm.do("fight start", characters="Kathya, Thug +1")
    assert "/fight show" in await table.gm.refused("fight leave", character="Brandt")


async def test_a_gm_is_never_sent_to_the_gm(table):
    gm = table.gm
    told = [
        await gm.refused("buy", item="Rope", price="5", character="Kathya"),
        await gm.refused("check", task="recon", talent="Lucky", character="Kathya"),
        await gm.refused("fight show"),
        await gm.refused("answer"),
        (await gm.do("wealth ladder")).text,
    ]
    await gm.do("request", task="recon")
    told.append(await gm.refused("answer", action="decline", character="Kathya"))
    assert not [text for text in told if "GM" in text]


async def test_a_gm_is_offered_to_confirm_a_difficulty_and_not_to_roll_for_the_gm(table):
    await table.ann.do("opposed", task="stealth difficult", against="Brandt")
    panel = await table.gm.press(table.last(), "More")
    assert [label for label in panel.buttons if label.startswith("Roll for")] == ["Roll for Brandt"]
    await table.gm.press(panel, "Confirm difficulty")
    assert "Confirm difficulty" not in table.last().buttons


async def test_a_gm_who_alone_owes_an_answer_is_not_told_that_others_are_away(table):
    await table.gm.do("character create", name="Voss", upp="678A99", npc=True)
    await table.gm.do("say", text="Halt.", character="Voss")
    await table.ann.do("contest", task="dex", against="Voss")
    assert "only for you" in await table.gm.press(await table.gm.press(table.last(), "More"), "Nudge")


async def test_a_bystander_is_not_told_that_the_character_was_once_theirs(table):
    hurt = await table.ann.do("damage", amount="10")
    refused = await table.bob.press(hurt, hurt.button("Move to"))
    assert "not your character" in refused and "any more" not in refused
