from tests.features.log.test_log import exported


async def test_an_amendment_keeps_the_dice_and_the_old_reading(table):
    table.dice.load(3, 4)
    card = await table.ann.do("check", task="stealth +1[shadows] # past the guard")
    amended = await table.gm.do("log amend", roll=1, task="recon very difficult # wrong skill")
    assert not amended.private and table.dice.thrown == 2
    assert "Kathya · Recon" in amended and "Failure · 10 against 12+ · Effect −2" in amended
    assert "🎲 3 + 4 · Recon +1 · INT +1 · shadows +1" in amended and "“past the guard · wrong skill”" in amended
    assert "Stealth (DEX)" in amended and "Success · 11 against 8+ · Effect +3" in amended
    assert "Gwen amended it" in amended
    await table.restart()
    assert "amended" in await table.bob.do("log show")
    (roll,) = await exported(table.bob)
    assert (roll["total"], roll["amendments"][0]["total"]) == (10, 11) and roll["link"].endswith(str(card.id))


async def test_only_what_is_given_changes_though_the_sheet_has(table):
    table.dice.load(3, 4)
    await table.ann.do("check", task="stealth int difficult +5")
    await table.ann.do("character skill", name="Stealth", level=4)
    assert "9 against 10+ · Effect −1\n🎲 3 + 4 · Stealth +2 · INT +1 · rain −1" in await table.gm.do(
        "log amend", roll=1, task="-1[rain]"
    )
    amended = await table.gm.do("log amend", roll=1, task="stealth +0")
    assert "Difficult 10+" in amended and "10 against 10+ · Effect +0\n🎲 3 + 4 · Stealth +2 · INT +1\n" in amended
    assert "· SOC +0" in await table.gm.do("log amend", roll=1, task="soc")


async def test_an_edge_can_be_turned_or_dropped_but_rolls_no_die(classic):
    classic.dice.load(1, 1, 6, 3, 3)
    await classic.ann.do("check", task="rifle adv easy +9")
    assert "1 + 1 ~~6~~ (disadvantage)" in await classic.gm.do("log amend", roll=1, task="dis")
    plain = await classic.gm.do("log amend", roll=1, task="adv dis")
    assert "natural 2\n🎲 1 + 1 ~~6~~ · " in plain and "❌ Failure" in plain
    await classic.ann.do("check", task="rifle")
    assert "third die" in await classic.gm.refused("log amend", roll=2, task="adv")


async def test_what_cannot_be_amended_is_refused(table):
    await table.bob.do("check", task="recon")
    await table.bob.do("roll", dice="2D")
    assert "Only a GM" in await table.bob.refused("log amend", roll=1, task="+5")
    assert "reads already" in await table.gm.refused("log amend", roll=1, task="recon average")
    assert "Engineer (jump drive)" in await table.gm.refused("log amend", roll=1, task="engineer")
    assert "not a check" in await table.gm.refused("log amend", roll=2, task="+1")
    assert "no roll 3" in await table.gm.refused("log amend", roll=3, task="+1")


async def test_a_hidden_roll_is_amended_as_quietly(table):
    await table.ann.do("check", task="recon", visibility="private")
    await table.bob.do("check", task="recon", visibility="blind")
    for number in (1, 2):
        assert (await table.gm.do("log amend", roll=number, task="+2[scope]")).private
    assert not table.posted() and not table.bob.dms() and "scope +2" in table.ann.dms()[-1]


async def test_a_hidden_npcs_numbers_stay_hidden(table):
    await table.gm.do("character create", name="Guard", upp="777777", skills="Recon 3, Stealth 4", npc=True)
    table.dice.load(2, 2)
    await table.gm.do("check", task="recon", character="Guard")
    own = await table.gm.do("log amend", roll=1, task="stealth +3[cloak]")
    assert own.private and "11 against" in own
    for seen in (table.last(), await table.ann.do("log show", roll=1)):
        assert "Guard · Stealth" in seen and "Success" in seen
        assert not any(secret in seen for secret in ("cloak", "🎲", "+4", "+3", "Effect", "%"))


async def test_an_open_request_counts_the_amended_reading(table):
    await table.gm.do("request", task="recon")
    card = table.last()
    table.dice.load(2, 2, 1, 1)
    await table.ann.press(card, "Roll")
    await table.gm.do("log amend", roll=1, task="+3[binoculars]")
    await table.bob.press(card, "Roll")
    assert "1 of 2 succeeded" in table.last() and "binoculars" in table.fresh(card)


async def test_a_contests_dice_reach_the_log_only_at_its_end(table):
    await table.gm.do("contest", task="dex", against="Kathya, Brandt")
    card = table.last()
    table.dice.load(3, 3, 4, 4)
    await table.ann.press(card, "Roll")
    assert await exported(table.gm) == [] and "No 2D rolls" in await table.gm.do("log stats")
    await table.bob.press(card, "Roll")
    assert "only the total" in await table.gm.refused("log amend", roll=1, task="easy")
    assert "only its DMs" in await table.gm.refused("log amend", roll=1, task="recon")
    amended = await table.gm.do("log amend", roll=1, task="+2")
    assert "Total 9" in amended and "for the GM to put right" in amended


async def test_a_correction_made_elsewhere_is_posted_where_the_roll_was(table):
    await table.ann.do("check", task="recon")
    assert (await table.gm.do("log amend", table.thread("backstage"), roll=1, task="easy")).private
    assert "Amends [roll 1]" in table.last()
