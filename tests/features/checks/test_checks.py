import pytest

from tests.table import DAY


async def test_a_check_is_a_public_card(table):
    table.dice.load(6, 2, 3)
    card = await table.ann.do("check", task="stealth difficult adv +1[shadows] # past the guard post")
    assert not card.private and not card.deferred
    assert card.text.splitlines() == [
        "Kathya · Stealth",
        "✅ Success · 13 against 10+ · Effect +3",
        "🎲 6 + 3 ~~2~~ (advantage) · Stealth +2 · DEX +1 · shadows +1",
        "“past the guard post”",
        "Roll 1 · Difficult 10+ · 89.4% chance · typed in: shadows +1",
    ]


async def test_classic_cards_give_the_margin_and_the_naturals(classic):
    classic.dice.load(4, 5, 3, 1, 1, 5, 6)
    card = await classic.ann.do("check", task="Mechanical (DEX, Average, 1D minutes)")
    assert "Success · 10 against 8+ · Margin +2" in card and "⏱ 3 minutes (1D)" in card
    assert "Failure · 11 against 4+ · natural 2" in await classic.ann.do("check", task="int +9 easy")
    assert "13 against 4+ · Margin +9\n🎲 5 + 6 · STR ×2 +2" in await classic.ann.do(
        "check", task="str", difficulty="easy"
    )


async def test_options_add_to_the_string_but_never_contradict_it(table):
    table.dice.load(1, 2, 3)
    card = await table.ann.do(
        "check", task="recon", difficulty="Very Difficult ‹12+›", edge="disadvantage", dm=-1, note="x"
    )
    assert "Very Difficult 12+" in card and "1 + 2 ~~3~~ (disadvantage)" in card and "4 against" in card
    assert "two difficulties" in await table.ann.refused("check", task="recon easy", difficulty="Difficult")
    assert "opposite" in await table.ann.refused("check", task="recon dis", edge="advantage")


async def test_a_bare_skill_asks_once_even_after_a_restart(table):
    question = await table.bob.do("check", task="engineer difficult # patching")
    assert question.private and list(question.buttons) == ["jump drive +1", "power plant +2", "another +0"]
    assert table.dice.thrown == 0
    await table.restart(down_for=30 * DAY)
    await table.bob.press(question, "power plant +2")
    assert "Engineer (power plant)" in table.last() and "against 10+" in table.last()
    assert "EDU +0" in table.last() and "“patching”" in table.last()
    assert table.rows("select count(*) from drafts") == [(0,)]


async def test_private_and_blind_rolls_reach_only_their_readers(table):
    table.dice.load(6, 6, 1, 1)
    private = await table.ann.do("check", task="recon", visibility="private")
    blind = await table.ann.do("check", task="stealth", visibility="blind")
    assert private.private and "14 against" in private
    assert blind.private and "🎲" not in blind and "Roll 2" in blind
    assert table.posted() == []
    assert ["14 against" in table.gm.dms()[0], "5 against" in table.gm.dms()[1]] == [True, True]


async def test_the_table_learns_only_the_outcome_of_a_hidden_npc(table):
    await table.gm.do("character create", name="Voss", upp="BBBBBB", skills="Recon 3", npc=True)
    assert await table.ann.refused("sheet", character="Voss") == (
        await table.ann.refused("sheet", character="Vxss")
    ).replace("Vxss", "Voss")
    table.dice.load(4, 4)
    own = await table.gm.do("check", task="recon +2[drone]", character="Voss")
    assert own.private and "14 against" in own
    assert table.last().text == "Voss · Recon (INT)\n✅ Success · against 8+\nRoll 1 · Average 8+"
    assert "keeps this NPC's scores" in await table.ann.do("sheet", character="Voss")
    await table.gm.do("character edit", character="Voss", open=True)
    assert "BBBBBB" in await table.ann.do("sheet", character="voss")


async def test_repeats_are_marked_for_a_day(table):
    await table.ann.do("check", task="recon", visibility="private")
    assert "Repeat" not in await table.ann.do("check", task="recon")
    await table.restart()
    assert "try 2, after roll 2" in await table.ann.do("check", task="recon edu easy")
    await table.ann.do("check", task="recon", visibility="blind")
    assert "try 4" in table.gm.dms()[-1]
    await table.wait(DAY)
    assert "Repeat" not in await table.ann.do("check", task="recon")


async def test_odds(table):
    odds = await table.ann.do("odds", task="carouse int difficult")
    assert odds.private and "41.7% chance" in odds and "68.1% with advantage · 19.4% with disadvantage" in odds
    each = await table.bob.do("odds", task="engineer")
    assert "power plant" in each and "72.2%" in each and "58.3%" in each
    assert table.dice.thrown == 0


async def test_free_dice_inside_and_outside_a_campaign(table):
    table.dice.load(4, 2, 2, 3, 5)
    card = await table.ann.do("roll", dice="3d6kh2 # dad's hard drive +2")
    assert "Total 6\n🎲 4 + 2 ~~2~~" in card and "Roll 1" in card
    elsewhere = table.guild.create_text_channel("lounge")
    card = await table.ann.do("roll", elsewhere, dice="d66")
    assert not card.private and "Total 35" in card and "Not logged" in card
    assert "“q1”" in await table.ann.refused("roll", dice="2d6q1")
    assert "no campaign here" in await table.ann.refused("roll", elsewhere, dice="2D", visibility="blind")


@pytest.mark.parametrize("text", ["@everyone", "<@&1>", "**a**", "||a||", "`a`", "[a](http://b)", "a\\", "# a", "_a_"])
async def test_typed_text_stays_text(table, text):
    await table.ann.do("character edit", name=f"K {text}")
    card = await table.ann.do("check", task="recon", note=text)
    assert f"K {text} · Recon" in card and f"“{text}”" in card and not card.content
    assert text in ("@everyone", "a\\") or f"“{text}”" not in card.markdown


async def test_refusals_name_the_cause_and_the_next_command(table):
    elsewhere = table.guild.create_text_channel("lounge")
    assert "/campaign create" in await table.ann.refused("check", elsewhere, task="recon")
    assert "/character create" in await table.join("Cy").refused("check", task="recon")
    assert "Did you mean Stealth" in await table.ann.refused("check", task="steath")
    assert "not your character" in await table.ann.refused("check", task="recon", character="Brandt")
    assert table.dice.thrown == 0


async def test_a_fault_gives_a_code_that_is_in_the_log_and_loses_no_number(table, caplog):
    table.faults_expected = True
    table.dice.load(7)
    fault = await table.ann.do("check", task="recon # zanzibar")
    assert fault.private and fault.text.split()[-1] in caplog.text and "zanzibar" not in caplog.text
    assert "Roll 1" in await table.ann.do("check", task="recon")


async def test_autocomplete_offers_own_skills_first_and_keeps_helping(table):
    offered = await table.ann.suggest("check", "task")
    assert offered[:2] == ["Stealth DEX ‹+3›", "Carouse SOC ‹+1›"]
    assert await table.ann.suggest("check", "task", "ste") == ["Stealth DEX ‹+3›", "Steward SOC ‹-3›"]
    growing = await table.ann.suggest("check", "task", "stealth ")
    assert growing[:2] == ["stealth ‹+3 · 8+ · 83%›", "stealth adv ‹+3 · 8+ · 95%›"]
    assert "stealth difficult ‹+3 · 10+ · 58%›" in growing
    assert (await table.ann.suggest("check", "task", "Stealth DEX ‹+3› ad"))[0].startswith("Stealth DEX adv ‹")
    assert (await table.ann.suggest("check", "task", "stealth very d"))[0].startswith("stealth very difficult ‹")
    assert (await table.gm.suggest("check", "task", character="Brandt"))[0] == "Engineer (power plant) EDU ‹+2›"
    table.dice.load(1, 1, 1)
    assert "5 against" in await table.ann.do("check", task=f"{offered[0]} adv")


@pytest.mark.parametrize("typed", ["", "str", "gun", "adv re", "recon +1 ", "recon # a", "(", "x" * 150, "jack"])
async def test_every_suggestion_can_be_rolled(table, typed):
    for label in await table.ann.suggest("odds", "task", typed):
        assert "chance" in await table.ann.do("odds", task=label)
    assert table.dice.thrown == 0
