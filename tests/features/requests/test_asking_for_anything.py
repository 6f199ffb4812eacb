import pytest

from tests.features.campaign_files.test_archives import archive, bring_in
from tests.features.log.test_log import exported
from tests.table import DAY


async def titles(table):
    return {roll["character"]: (roll["title"], roll["target"]) for roll in await exported(table.gm)}


async def test_each_player_picks_from_a_choice(table):
    card = await table.gm.do("request", task="recon OR stealth difficult")
    assert "Check: Recon or Stealth · Difficult 10+" in card
    asked = await table.ann.press(card, "Roll")
    assert list(asked.buttons) == ["Recon · 42%", "Stealth · 58%"] and table.dice.thrown == 0
    await table.ann.press(asked, "Stealth · 58%")
    await table.bob.do("check", task="recon")
    assert await titles(table) == {"Kathya": ("Stealth (DEX)", 10), "Brandt": ("Recon (INT)", 10)}
    assert len(table.posted()) == 1


async def test_the_deadline_takes_the_better_chance(table):
    await table.gm.do("request", task="recon easy or stealth or engineer average")
    await table.wait(2 * DAY)
    assert await titles(table) == {"Kathya": ("Recon (INT)", 4), "Brandt": ("Recon (INT)", 4)}


async def test_the_deadline_takes_each_ones_own_best(table):
    await table.gm.do("request", task="stealth or engineer")
    await table.restart(down_for=2 * DAY)
    assert await titles(table) == {"Kathya": ("Stealth (DEX)", 8), "Brandt": ("Engineer (power plant, EDU)", 8)}


async def test_an_answer_may_name_its_choice_and_no_other(table):
    await table.gm.do("request", task="str or dex -1[ice]")
    assert "This asks for STR or DEX" in await table.ann.refused("answer", task="recon")
    table.dice.load(1, 4, 4)
    await table.ann.do("answer", task="dex adv")
    assert (await exported(table.gm))[0]["total"] == 8


async def test_a_choice_keeps_the_answers_own_dms_and_then_asks_the_speciality(table):
    await table.gm.do("request", task="engineer or mechanic", characters="Brandt", note="smoke")
    asked = await table.bob.do("answer", task="+1[tools] # mine")
    speciality = await table.bob.press(asked, asked.button("Engineer"))
    await table.bob.press(speciality, "jump drive +1")
    (roll,) = await exported(table.gm)
    assert roll["note"] == "smoke · mine" and {"label": "tools", "value": 1} in roll["modifiers"]


async def test_or_is_never_the_start_of_a_speciality(table):
    assert "Gunner or DEX" in await table.gm.do("request", task="gunner or dex")
    assert "Check: Recon ·" in await table.gm.do("request", task="recon -1[fog or smoke] # this or that")


@pytest.mark.parametrize(
    "typed",
    [
        "Kathya: stealth; Brandt: mechanic difficult",
        "kathya:stealth , BRANDT : mechanic 10+;",
        "Kat: stealth;\nBra: difficult mechanic # quickly",
    ],
)
async def test_a_task_for_each_on_one_card(table, typed):
    card = await table.gm.do("request", task=typed)
    assert "Kathya · Stealth · Average 8+" in card and "Brandt · Mechanic · Difficult 10+" in card
    await table.ann.press(card, "Roll")
    await table.bob.do("check", task="mechanic")
    assert await titles(table) == {"Kathya": ("Stealth (DEX)", 8), "Brandt": ("Mechanic (EDU)", 10)}
    assert "Nothing is waiting" in await table.gm.do("waiting")


async def test_several_may_share_an_entry_and_an_entry_may_be_a_choice(table):
    await table.join("Cy").do("character create", name="Corvin", upp="777777")
    card = await table.gm.do("request", task="Kathya, Corvin: str or dex, Brandt: dex, engineer: jump drive")
    assert "Corvin · STR · Average 8+, or DEX · Average 8+" in card and "Brandt · Engineer (jump drive, DEX)" in card


@pytest.mark.parametrize("typed", ["Engineer: jump drive", "eng: jump drive", "difficult engineer: jump drive"])
async def test_a_speciality_after_a_colon_is_no_entry(table, typed):
    assert "Check: Engineer (jump drive)" in await table.gm.do("request", task=typed)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"task": "Kathya: recon; Zed: recon"}, "Zed"),
        ({"task": "Kathya: recon; stealth"}, "Who is to roll “stealth”?"),
        ({"task": "Kathya: recon; Kathya: dex"}, "named twice"),
        ({"task": "Kathya: recon", "characters": "Brandt"}, "leave out the characters option"),
        ({"task": "Kathya: steath"}, "Did you mean Stealth"),
        ({"task": "Kathya:"}, "Name a skill"),
        ({"task": "str or dex or end or int or edu or soc"}, "1 to 5"),
        ({"task": "2d6q1"}, "q1"),
        ({"task": "6x2D"}, "leave out the repeat"),
        ({"task": "x" * 3001}, "3,000"),
    ],
)
async def test_what_cannot_be_read_is_refused_with_its_cause(table, options, cause):
    assert cause in await table.gm.refused("request", **options)


async def test_a_hidden_npcs_own_dms_stay_off_the_card(table):
    await table.gm.do("character create", name="Voss", upp="777777", npc=True)
    await table.gm.do("character create", name="Shadow", upp="777777", npc=True)
    assert (await table.gm.do("request", task="Kathya: recon; Voss: dex +3[implant]")).private
    await table.gm.do("request", task="Kathya: recon; Shadow: stealth", visibility="blind")
    await table.wait(2 * DAY)
    seen = await table.bob.has_seen()
    assert "Voss" in seen and "implant" not in seen and "Shadow" not in seen
    assert (await titles(table))["Shadow"] == ("Stealth (DEX)", 8)


async def test_plain_dice_from_each(table):
    card = await table.gm.do("request", task="2d6 + 1 # who is on watch?")
    assert "Dice: 2D6+1" in card
    assert "only a DM or a note" in await table.ann.refused("answer", task="adv")
    table.dice.load(3, 4, 1, 1)
    await table.ann.press(card, "Roll")
    await table.bob.do("roll", dice="2D6+1")
    rolls = [(roll["character"], roll["kind"], roll["total"], roll["note"]) for roll in await exported(table.gm)]
    assert rolls == [("Kathya", "dice", 8, "who is on watch?"), ("Brandt", "dice", 3, "who is on watch?")]
    assert len(table.posted()) == 1 and "succeeded" not in table.last()


async def test_plain_dice_may_have_a_target(table):
    await table.gm.do("request", task="2D 8+")
    table.dice.load(4, 4, 1, 1)
    await table.wait(2 * DAY)
    assert "1 of 2 succeeded" in table.last()


async def test_dice_for_a_time_are_still_a_task(table):
    assert "Check: Recon" in await table.gm.do("request", task="1D minutes recon")


@pytest.mark.parametrize("typed", ["recon or stealth", "Kathya: recon; Brandt: mechanic", "D66"])
async def test_each_kind_survives_an_export(table, typed):
    await table.gm.do("request", task=typed)
    copy = await bring_in(table, await archive(table.gm))
    await table.gm.do("answer", copy, action="finish")
    assert "All rolls are in" in table.last(copy)


async def test_a_choice_passes_over_a_skill_that_takes_a_missing_wealth_rating(table):
    await table.gm.do("campaign skill", name="Bribery", characteristic="Wealth")
    await table.gm.do("request", task="bribery or recon", characters="Brandt")
    await table.wait(2 * DAY)
    assert await titles(table) == {"Brandt": ("Recon (INT)", 8)}


@pytest.mark.parametrize("typed", ["end or mechanic", "mechanic or end"])
@pytest.mark.parametrize("how", ["deadline", "away", "tap"])
async def test_the_unconscious_take_the_choice_that_they_can_roll(table, typed, how):
    await table.gm.do("damage", character="Brandt", amount="17")
    card = await table.gm.do("request", task=typed, characters="Brandt")
    if how == "deadline":
        await table.wait(2 * DAY)
    else:
        await (table.bob.do("away", until="3d") if how == "away" else table.bob.press(card, "Roll"))
    assert await titles(table) == {"Brandt": ("END", 8)}


async def test_someone_who_can_roll_none_of_the_choices_is_left_out(table):
    await table.gm.do("damage", character="Brandt", amount="17")
    await table.gm.do("request", task="wealth or mechanic", characters="Kathya, Brandt")
    await table.wait(2 * DAY)
    assert list(await titles(table)) == ["Kathya"] and "Brandt · unconscious" in table.last()


async def test_a_skill_picked_in_adjust_is_never_swapped_for_another(table):
    card = await table.gm.do("request", task="end or mechanic", characters="Brandt")
    form = await table.bob.press(card, "Adjust")
    assert "picked one thing to roll and typed another" in await table.bob.submit(form, skill="END", task="mechanic")
    await table.gm.do("damage", character="Brandt", amount="17")
    form = await table.bob.press(card, "Adjust")
    assert "can do nothing but roll END" in await table.bob.submit(form, skill="Mechanic")
    assert table.dice.thrown == 0


@pytest.mark.parametrize(
    ("typed", "title"),
    [
        ("recon, streetwise or admin difficult", "Recon, Streetwise or Admin · Difficult 10+"),
        ("str, dex, or end", "STR, DEX or END · Average 8+"),
        ("recon, dex or stealth", "Recon (DEX) or Stealth · Average 8+"),
        ("recon (dex, easy), admin or stealth easy", "Recon (DEX), Admin or Stealth · Easy 4+"),
        ("Kathya, Brandt: recon, admin or stealth", "Recon, Admin or Stealth · Average 8+"),
    ],
)
async def test_a_choice_may_be_listed_with_commas(table, typed, title):
    assert f"Check: {title}" in await table.gm.do("request", task=typed)


async def test_a_list_of_choices_is_refused_with_its_cause(table):
    assert "Did you mean Stealth" in await table.gm.refused("request", task="recon, steath or admin")
    assert "1 to 5" in await table.gm.refused("request", task="str, dex, end, int, edu or soc")


async def test_the_ping_for_a_task_for_each_says_who_rolls_what(table):
    card = await table.gm.do("request", task="Kathya: recon or stealth; Brandt: dex difficult -1[fog]")
    assert card.content.endswith("Your roll · Kathya: Recon or Stealth; Brandt: DEX")
    assert "fog\N{NO-BREAK SPACE}\N{MINUS SIGN}1" in card.markdown
    await table.ann.do("answer", task="recon")
    await table.wait(DAY)
    assert table.last().content == f"{table.bob.mention} Still waiting · Your roll · Brandt: DEX"


async def test_dice_asked_of_a_hidden_npc_alone_keep_their_numbers_from_the_table(table):
    await table.gm.do("character create", name="Voss", upp="777777", npc=True)
    await table.gm.do("request", task="2D+37 8+", characters="Voss")
    await table.ann.do("log show")
    assert "Voss · Dice" in table.last() and "+37" not in await table.ann.has_seen()
    assert "+ 37" in table.gm.dms()[-1]
