async def test_a_secret_talent_counts_by_itself_and_shows_unnamed(table):
    granted = await table.gm.do(
        "talent grant", character="Kathya", name="Ghost", description="Unheard.", effect="+1 Stealth"
    )
    assert granted.private and "Still owed a starting talent: Kathya, Brandt" in granted
    assert "Ghost" in table.ann.dms()[0] and "Unheard." in table.ann.dms()[0] and table.posted() == []
    table.dice.load(3, 3)
    assert "10 against 8+ · Effect +2\n🎲 3 + 3 · Stealth +2 · DEX +1 · DM +1\n" in await table.ann.do(
        "check", task="stealth"
    )
    assert "Ghost +1" in await table.ann.do("odds", task="stealth")
    assert (await table.ann.suggest("check", "task"))[0] == "Stealth DEX ‹+4›"
    assert "Ghost" in await table.ann.do("sheet")
    assert "Ghost" not in await table.bob.do("sheet", character="Kathya")
    await table.gm.do("talent reveal", character="Kathya", name="ghost")
    assert "Ghost" in table.last() and len(table.ann.dms()) == 1
    assert "Ghost +1" in await table.ann.do("check", task="stealth")
    await table.gm.do("talent revoke", character="Kathya", name="Ghost")
    assert "Ghost" not in await table.ann.do("check", task="stealth")


async def test_invoking_a_secret_talent_hides_the_options(table):
    await table.gm.do("talent grant", character="Kathya", name="Grit", effect="+2 END, Wealth invoked")
    assert "+2" not in await table.ann.do("check", task="end")
    own = await table.ann.do("check", task="survival", talent="grit")
    assert own.private and "Grit +2" in own
    assert "END +0 · DM +2" in table.last()
    assert "does not bear on Recon" in await table.ann.refused("check", task="recon", talent="Grit")
    await table.gm.do("wealth set", character="Kathya", rating=7)
    assert (await table.ann.do("buy", item="Car", price="2k", talent="Grit")).private
    assert "Wealth +0 · DM +2" in table.last()


async def test_a_talent_at_gm_is_dormant_whoever_rolls(table):
    before = [await table.ann.refused("check", task="stealth", talent="Sleeper"), (await table.ann.do("sheet")).text]
    await table.gm.do("talent grant", character="Kathya", name="Sleeper", effect="adv Stealth", audience="gm")
    assert before == [
        await table.ann.refused("check", task="stealth", talent="Sleeper"),
        (await table.ann.do("sheet")).text,
    ]
    assert "advantage" not in await table.gm.do("check", task="stealth", character="Kathya")
    assert table.ann.dms() == []
    await table.gm.do("talent reveal", character="Kathya", name="Sleeper")
    assert table.posted()[-1].text.count("Sleeper") == 0 and "Sleeper" in table.ann.dms()[0]
    assert "(advantage)" in await table.ann.do("check", task="stealth")
    assert "advantage" not in await table.ann.do("check", task="stealth dis")


async def test_written_once_and_granted_to_many(table):
    await table.gm.do("talent define", name="Spacer", effect="+1 Vacc Suit")
    assert await table.gm.suggest("talent grant", "name", "sp") == ["Spacer ‹+1 Vacc Suit›"]
    assert await table.ann.suggest("talent grant", "name", "sp") == []
    await table.gm.do("talent grant", character="kathya, brandt", name="Spacer ‹+1 Vacc Suit›")
    assert "already held" in await table.gm.refused("talent grant", character="Kathya", name="Spacer", effect="+3 DEX")
    await table.gm.do("talent define", name="spacer", effect="+2 Vacc Suit")
    assert "has changed" in table.bob.dms()[-1] and "Spacer +2" in await table.bob.do("odds", task="vacc")
    assert "Fewer than two talents: Kathya, Brandt" in await table.gm.do("talent list")
    assert "Brandt" not in await table.ann.do("talent list")
    assert "is held by" in await table.gm.refused("talent define", name="Spacer", remove=True)
    assert "Did you mean Stealth" in await table.gm.refused(
        "talent grant", character="Kathya", name="X", effect="+1 steath"
    )


async def test_a_dm_that_fails_waits_for_the_next_private_reply(table):
    table.fail("POST", "/channels/*/messages", 403, 50007)
    await table.gm.do("talent grant", character="Kathya", name="Ghost")
    assert table.ann.dms() == [] and table.posted() == []
    assert "could not message" in table.gm.dms()[0] and "message Ann" in table.gm.dms()[0]
    await table.restart()
    assert (await table.ann.do("check", task="dex")).more == []
    (found,) = (await table.ann.do("odds", task="steath")).more
    assert found.private and "Ghost" in found
    (again,) = (await table.ann.do("sheet")).more
    await table.ann.press(again, "Got it")
    assert (await table.ann.do("sheet")).more == []


async def test_a_letter_outlives_an_outage_and_a_restart(table):
    table.fail("POST", "/channels/*/messages", 503, 0)
    await table.gm.do("talent grant", character="Kathya", name="Ghost")
    assert table.ann.dms() == []
    await table.restart(down_for=60)
    assert len(table.ann.dms()) == 1 and table.rows("select count(*) from outbox") == [(0,)]
