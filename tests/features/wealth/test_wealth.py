from tests.table import DAY


async def test_buying(table):
    assert "Ask the GM" in await table.ann.refused("buy", item="Rope", price="5")
    assert "Only a GM" in await table.ann.refused("wealth set", character="Kathya", rating=15)
    assert (await table.gm.do("wealth set", character="Kathya", rating=9)).private
    assert "Wealth 9 (+1) · Credit score Cr6,000" in await table.ann.do("sheet")
    easy = await table.ann.do("buy", item="Vacc suit", price="6k")
    assert not easy.private and "Bought · affordable" in easy
    assert "For the GM" in await table.ann.do("buy", item="Air/raft", price="192,001")
    assert table.dice.thrown == 0
    table.dice.load(3, 4)
    rolled = await table.ann.do("buy", item="Scanner", price="Cr6,001")
    assert "8 against 8+" in rolled and "Wealth +1" in rolled and "Bought." in rolled
    assert "can't read the price" in await table.ann.refused("buy", item="Hat", price="lots")
    history = await table.ann.do("character history")
    assert "1 · Bought Scanner for Cr6,001" in history and "2 · Bought Vacc suit for Cr6,000" in history


async def test_after_a_failure_only_a_gm_rolls_for_a_day(classic):
    await classic.gm.do("wealth set", character="Kathya", rating=9)
    classic.dice.load(5, 5, 6, 6)
    failed = await classic.ann.do("buy", item="ATV", price="24001")
    assert "11 against 12+" in failed and "Wealth +1" in failed and "Nothing bought" in failed
    await classic.restart(down_for=DAY - 120)
    assert "only a GM" in await classic.ann.refused("buy", item="Other", price="7000")
    assert "Bought" in await classic.ann.do("buy", item="Rope", price="5")
    assert "Bought." in await classic.gm.do("buy", item="ATV", price="24001", character="Kathya")
    await classic.wait(120)
    assert "Roll 3" in await classic.ann.do("buy", item="Other", price="7000")


async def test_the_campaigns_own_ladder_and_a_characters_own_score(table):
    assert "9 · Cr6,000 · DM +1" in await table.ann.do("wealth ladder")
    assert "Only a GM" in await table.ann.refused("wealth ladder", rating=9, credit="9k")
    assert "poorer" in await table.gm.refused("wealth ladder", rating=9, credit="1")
    await table.gm.do("wealth ladder", rating=9, credit="9k")
    await table.gm.do("wealth set", character="Kathya", rating=9)
    await table.gm.do("wealth set", character="Brandt", rating=9, credit="100", dm=-2)
    party = [await seat.do("sheet") for seat in (table.ann, table.bob)]
    assert "(+1) · Credit score Cr9,000" in party[0] and "(−2) · Credit score Cr100" in party[1]
    assert "9 · Cr6,000" in await table.gm.do("wealth ladder", scores="Default")
