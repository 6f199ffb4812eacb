from tests.table import DAY


async def arm(table, skill):
    await table.ann.do("character edit", weapons=f"Sidearm 3D-3 {skill}", armour=2)
    await table.gm.do("character create", name="Guard", upp="567888", skills=f"{skill} 1", npc=True)
    await table.gm.do("character edit", character="Guard", weapons=f"Carbine 2D {skill}", armour=3)


async def test_three_rounds_by_sides_across_restarts(table):
    gm, ann, bob = table.gm, table.ann, table.bob
    await arm(table, "slug")
    table.dice.load(5, 5, 1, 1, 4, 4, 3, 3)
    await gm.do("fight start", characters="Guard x2")
    first = table.last()
    assert "round 1, the party's turn" in first and "▶️ Kathya · initiative 11" in first
    assert "▫️ Guard 1\n▫️ Guard 2" in first
    assert first.mentions == f"{ann.mention} {bob.mention}"
    assert "already" in await gm.refused("fight start")
    assert "Done #1" in (await bob.do("waiting")).buttons

    await bob.press(first, "Done")
    assert "answered already" in await bob.press(first, "Done") and "☑️ Brandt" in table.fresh(first)
    table.dice.load(4, 4, 3, 3, 3)
    hit = await ann.do("attack", target="guard 1")
    assert not hit.private and "Hit · 10 against 8+ · Effect +2" in hit and "3 + 3 + 3 − 3 · Effect +2 = 8" in hit
    assert "Guard 1 is hurt." in hit and "END" not in hit and "armour" not in hit
    assert "the opposition's turn" in table.last() and table.last().mentions == gm.mention
    assert "Guard 1 · initiative 8 · 🩸 hurt · END 2" in await gm.do("fight show")
    assert "not Kathya's turn" in await ann.refused("attack", target="Guard 2")

    await table.restart(down_for=DAY // 2)
    table.dice.load(4, 4, 6, 6)
    assert (await gm.do("attack", target="Kathya")).private
    blow = table.posted()[-2]
    assert (
        "🎲" not in blow
        and "13 damage, less 2 armour · DEX 10 → 7 · END 8 → 0" in blow
        and blow.mentions == ann.mention
    )
    assert "not your character" in await bob.press(blow, "Move to STR")
    assert "STR 7 → 4 · DEX 7 → 10" in await ann.press(blow, "Move to STR")
    await gm.do("fight done")

    second = table.last()
    assert "round 2, the party's turn" in second
    assert "STR −1" in await ann.do("check", task="str")
    assert "only until" in await ann.refused("damage", onto="DEX")
    table.dice.load(4, 4, 5, 5, 3)
    assert "Guard 1 is unconscious" in await ann.do("attack", target="Guard 1")
    await table.restart(down_for=2 * DAY)
    assert "Brandt: skipped by the bot, at the deadline" in table.last()
    assert "💤 Guard 1" in table.last() and "▶️ Guard 2" in table.last()

    await gm.press(table.last(), "Done")
    assert "round 3" in table.last()
    await gm.do("fight end")
    assert "The fight is over, in round 3" in table.last() and "END 0/8" in await ann.do("sheet")


async def test_three_rounds_by_initiative_in_classic(classic):
    gm, ann, bob = classic.gm, classic.ann, classic.bob
    await arm(classic, "rifle")
    # Kathya and Brandt tie at 8, and Brandt's DEX is higher.
    classic.dice.load(4, 4, 3, 4, 6, 6, 5, 6)
    await gm.do("fight start", characters="Thug +1, Guard", order="initiative")
    opening = classic.last()
    assert "▶️ Thug\n▫️ Guard\n▫️ Brandt · initiative 8\n▫️ Kathya · initiative 8" in opening
    assert "has no weapon" in await gm.refused("attack", target="Brandt")
    shown = await gm.do("fight show")
    await gm.press(shown, "Done")
    assert "has finished" in await gm.press(shown, "Done")
    assert "Guard's turn" in classic.last()

    classic.dice.load(6, 5, 3, 3)
    await gm.do("attack", target="Brandt")
    blow = classic.posted()[-2]
    assert "6 damage · END 12 → 6" in blow and list(blow.buttons) == ["Move to STR", "Move to DEX"]
    await classic.restart()
    await bob.do("fight done")
    cy = classic.join("Cy")
    await cy.do("character create", name="Corvin", upp="777777")
    classic.dice.load(1, 1, 6, 6, 6, 6, 5)
    await cy.press(classic.last(), "Join")
    assert "Guard is unconscious" in await ann.do("attack", target="Guard")
    await cy.do("answer")

    assert "round 2, Thug's turn" in classic.last()
    await gm.do("fight leave", character="Thug")
    assert "Brandt's turn" in classic.last() and "One side is down" in classic.last()
    await classic.restart()
    for _ in range(3):
        await gm.do("fight skip")
    assert "round 3, Brandt's turn" in classic.last()


async def test_damage_to_another_player_waits_for_a_tap(table):
    table.dice.load(6, 6, 2, 2)
    assert "for Brandt's player" in await table.ann.do("attack", target="Brandt", task="slug", damage="2D")
    card = table.last()
    await table.wait(9 * DAY)
    assert "END 8 (+0)" in await table.bob.do("sheet")
    assert "Nothing is asked of you" in await table.ann.press(card, "Take it")
    await table.gm.press(card, "Take it")
    assert "10 damage · STR 9 → 7 · END 8 → 0" in table.last()


async def test_wounds_healing_and_undo(classic):
    classic.dice.load(5, 5)
    hurt = await classic.ann.do("damage", amount="2D", onto="DEX")
    assert not hurt.private and "DEX 7 → 0 · END 9 → 6" in hurt and "Kathya is unconscious" in hurt
    assert "seriously wounded" in await classic.ann.do("damage", amount="8")
    assert "Kathya is dead" in await classic.gm.do("damage", amount="50", character="Kathya")
    assert "Only a GM" in await classic.ann.refused("heal")
    await classic.gm.press(await classic.gm.do("character history", character="Kathya"), "Undo 1")
    assert "STR 0 → 2 · DEX 0 → 2" in await classic.gm.do("heal", amount="4", character="Kathya")
    assert "Kathya is unhurt" in await classic.ann.do("heal")
    assert "not your character" in await classic.ann.refused("damage", amount="1", character="Brandt")
    assert "above 0" in await classic.ann.refused("damage", amount="-3")


async def test_a_forgotten_fight_rests_but_never_ends(table):
    await table.gm.do("campaign settings", skip_npcs=True)
    await table.gm.do("fight start", characters="Thug +0")
    await table.wait(365 * DAY)
    assert "Thug" in table.last() and "no deadline" in await table.ann.do("fight show")
    for name in ("Kathya", "Brandt", "Thug"):
        await table.gm.do("damage", amount="99", character=name)
    assert "the GM's turn" in await table.ann.do("fight show")
    await table.gm.do("heal", character="Kathya")
    assert "▶️ Kathya" in table.last()


async def test_the_largest_tracker_fits_one_message(table):
    name = "_*" * 22 + "x"
    await table.gm.do("fight start", characters=f"{name} +1 x48", order="initiative")
    for number in range(1, 49):
        await table.gm.do("damage", amount="15", character=f"{name} {number}")
    shown = await table.ann.do("fight show")
    assert shown.more == [] and shown.text.count("unconscious") == 48
    assert "1 to 50" in await table.gm.refused("fight join", characters="One More +0")


async def test_fighters_can_be_named_in_other_commands(table):
    await arm(table, "slug")
    await table.gm.do("fight start", characters="Guard x2, Thug +2 3d-1")
    table.dice.load(6, 6, 1, 1, 1)
    assert "1 + 1 + 1 − 1 · Effect +6 = 8" in await table.gm.do("attack", target="Brandt", character="Thug")
    await table.gm.do("damage", amount="13", character="Guard 2")
    assert "Guard 2 · END" in (own := await table.gm.do("check", task="end", character="guard 2")) and "END −3" in own
    assert "has no sheet" in await table.gm.refused("check", task="end", character="thug")
    await table.gm.do("say", text="Halt!", character="guard 2")
    assert table.last().source.author.name == "Guard 2"
    for rival, dm in (("guard 2", "END −3"), ("thug", "DM +2")):
        await table.ann.do("opposed", task="end", against=rival)
        await table.gm.press(table.last(), "Roll")
        assert dm in table.gm.dms()[-1]
    assert "END 7 (+0)" in await table.gm.do("sheet", character="Guard")
    await table.gm.do("damage", amount="99", character="Thug")
    assert "already dead" in await table.gm.refused("attack", target="Thug", character="Guard 1")
    assert "Guard +1" in await table.gm.refused("fight join", characters="Pirate")


async def test_an_undo_that_changes_a_condition_is_announced(table):
    await table.gm.do("damage", amount="99", character="Brandt")
    await table.gm.do("heal", character="Brandt")
    await table.gm.press(await table.gm.do("character history", character="Brandt"), "Undo 1")
    assert "Undone by the GM" in table.last() and "Brandt is dead" in table.last()


async def test_turn_order_holds_from_outside_the_thread_and_a_late_joiner_is_pinged(table):
    thread = table.thread("brawl")
    table.dice.load(6, 6, 1, 1)
    await table.gm.do("fight start", thread, characters="Kathya, Thug +0")
    assert "another channel" in await table.ann.refused("attack", target="Brandt", task="slug", damage="2D")
    await table.wait(2 * DAY - 60)
    await table.gm.do("fight join", thread, characters="Brandt")
    assert table.last(thread).mentions == table.bob.mention
    await table.wait(120)
    assert "▶️ Brandt" in await table.bob.do("fight show", thread)


async def test_the_dead_stay_dead_without_a_gm(table):
    await table.ann.do("damage", amount="99")
    assert "is dead" in await table.ann.refused("check", task="dex")
    assert "only a GM" in await table.ann.refused("character edit", upp="FFF976")


async def test_an_amendment_reads_the_dice_by_the_wounds_of_the_time(table):
    table.dice.load(4, 3)
    await table.ann.do("check", task="stealth")
    await table.ann.do("damage", amount="16")
    await table.gm.do("log amend", roll=1, task="slug")
    assert "Gun Combat +1 · DEX +1" in (logged := await table.ann.do("log show", roll=1)) and "9 against" in logged
