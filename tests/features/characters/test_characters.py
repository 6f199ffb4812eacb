async def test_create_reads_what_it_can_and_names_the_rest(table):
    made = await table.ann.do(
        "character create", name="Zoë", upp="6 8 7 11 9 12-4", skills="electronics 1, Steath 2, Grav Vehicle-0, medic-2"
    )
    assert made.private and "Zoë · 687B9C" in made and "Medic 2" in made
    assert "Did you mean Stealth" in made and "PSI suffix was left out" in made and "pick a speciality" in made
    assert "Grav Vehicle is not in this campaign's list" in made
    assert "PSI" not in await table.gm.do("sheet", character="Zoë")
    picked = await table.ann.do("character skill", name="sensors")
    assert "Electronics 1 → Electronics (sensors) 1" in picked


async def test_bad_characters_are_refused(table):
    assert "six scores" in await table.ann.refused("character create", name="A", upp="77777")
    assert "already a character" in await table.ann.refused("character create", name=" brandt", upp="777777")
    assert "at most 50" in await table.ann.refused("character create", name="A" * 51, upp="777777")
    assert "Only a GM" in await table.ann.refused("character create", name="A", upp="777777", player=table.bob)
    assert "0 to 15" in await table.ann.refused("character skill", name="Recon", level=99)
    assert "not a link" in await table.ann.refused("character edit", portrait="javascript:1")


async def test_a_random_upp_is_2d_six_times(table):
    table.dice.load(1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6)
    assert "2468AC" in await table.ann.do("character create", name="Lucky", upp="Random")


async def test_an_exact_name_wins_and_an_ambiguous_one_asks(table):
    for name in ("Zoë", "Zoe", "Ann", "Anna"):
        await table.ann.do("character create", name=name, upp="777777")
    for typed, meant in [("ZOË", "Zoë"), ("zoe", "Zoe"), ("ann", "Ann"), ("kath", "Kathya")]:
        assert f"You are playing {meant}\n" in await table.ann.do("character switch", name=typed)
    assert "could be Ann or Anna" in await table.ann.refused("character switch", name="an")
    assert await table.ann.suggest("character switch", "name", "zo") == ["Zoë", "Zoe"]


async def test_a_player_can_take_a_hidden_npcs_name_unawares(table):
    await table.gm.do("character create", name="Voss", upp="BBBBBB", npc=True)
    assert "Voss · 555555" in await table.ann.do("character create", name="Voss", upp="555555")
    assert await table.gm.suggest("sheet", "character", "voss") == ["Voss (NPC) ‹NPC›", "Voss"]
    assert "BBBBBB" in await table.gm.do("sheet", character="Voss (NPC) ‹NPC›")
    assert "555555" in await table.gm.do("sheet", character="Voss")


async def test_edits_are_announced_after_the_first_roll(table):
    assert (await table.ann.do("character skill", name="recon", level=2)).private
    await table.ann.do("check", task="recon")
    edit = await table.ann.do("character edit", upp="7B8976", weapons="Autopistol 3d6-3 slug", armour=5)
    assert not edit.private and "DEX 10 → 11" in edit and "Autopistol 3D6-3 Gun Combat (slug)" in edit
    assert not (await table.ann.do("character skill", name="carouse", remove=True)).private
    assert (await table.gm.do("character skill", name="Medic", level=0, character="Kathya")).private


async def test_the_edit_form_outlives_a_restart_and_loses_no_skill_to_a_slip(table):
    form = await table.ann.do("character edit")
    assert form.values["skills"] == "Carouse 1, Gun Combat (slug) 1, Recon 1, Stealth 2"
    await table.restart()
    assert "Carouse 1 → unskilled" in await table.ann.submit(form, skills="Gun Combat (slug) 1\nRecon 1\nStealth 2")
    assert "Nothing was changed" in await table.ann.submit(await table.ann.do("character edit"), skills="Steath 3")
    assert "Stealth 2" in await table.ann.do("sheet")


async def test_retire_restore_and_transfer(table):
    await table.ann.do("character retire")
    assert "no character" in await table.ann.refused("check", task="dex")
    assert "Retired\nKathya" in await table.bob.do("character list")
    assert "not your character" in await table.bob.refused("character restore", character="Kathya")
    await table.ann.do("character restore", character="Kathya")
    assert "Only a GM" in await table.ann.refused("character transfer", character="Kathya", player=table.bob)
    await table.gm.do("character transfer", character="Kathya", player=table.bob)
    assert "Kathya is yours now" in table.bob.dms()[0]
    assert "Kathya ·" in await table.bob.do("check", task="dex", character="Kathya")
    assert "no character" in await table.ann.refused("check", task="dex")


async def test_sharing_a_sheet(table):
    assert (await table.ann.do("sheet")).private
    shared = await table.ann.do("sheet", share=True)
    assert not shared.private and "DEX 10 (+1)" in shared
    await table.gm.do("character create", name="Voss", upp="BBBBBB", npc=True)
    introduced = await table.gm.do("sheet", character="Voss", share=True)
    assert not introduced.private and "BBBBBB" not in introduced
    assert "NPCs\nVoss" in await table.ann.do("character list")


async def test_a_gm_who_forgets_npc_is_told_and_can_hide_it(table):
    made = await table.gm.do("character create", name="Villain", upp="777777")
    assert "the whole table can see" in made
    await table.gm.press(made, "Make it a hidden NPC")
    assert "Villain" not in await table.ann.do("character list")


async def test_a_skill_may_be_typed_with_its_level(table):
    assert "Recon 1 → 2" in await table.ann.do("character skill", name="recon-2")
    assert "either a level" in await table.ann.refused("character skill", name="recon")


async def test_a_new_character_never_takes_over_unannounced(table):
    await table.gm.do("character create", name="Mole", upp="777777", player=table.bob)
    assert "Mole is yours now" in table.bob.dms()[0] and "Brandt ·" in await table.bob.do("check", task="recon")
    assert "goes back to Kathya" in await table.ann.do("character create", name="Twin", upp="777777")
