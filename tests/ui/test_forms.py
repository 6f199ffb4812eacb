"""Choices in forms, and a refused form that comes back filled in."""

from tests.features.privacy.test_privacy import forget
from tests.table import DAY

AGAIN = "Edit and try again"


def kept(table, words):
    return any(words in data for (data,) in table.rows("select data from drafts"))


async def grant(table, name, audience="table"):
    await table.gm.do("talent define", name=name, effect="+1 all invoked")
    await table.gm.do("talent grant", character="Brandt", name=name, audience=audience)


async def request(table):
    await table.gm.do("request", task="engineer", characters="Kathya, Brandt")
    return table.last()


async def test_adjust_offers_the_speciality_the_edge_and_the_talents_and_they_outlast_a_refusal(table):
    await grant(table, "Lucky")
    await grant(table, "Witchsight", "owner")
    card = await request(table)
    assert "Witchsight" not in (await table.ann.press(card, "Adjust")).text
    form = await table.bob.press(card, "Adjust")
    assert list(form.values) == ["skill", "edge", "talent", "task", "note"]
    typed = {"skill": ["power plant +2"], "edge": ["Advantage"], "talent": ["Lucky", "Witchsight"]}
    typed |= {"task": "+1[tools] blorp", "note": "with a *spanner*"}
    before = table.stored()
    refusal = await table.bob.submit(form, **typed)
    assert refusal.private and "blorp" in refusal and table.stored() == before
    await table.restart()
    again = await table.bob.press(refusal, AGAIN)
    assert again.values == typed
    table.dice.load(1, 4, 3)
    await table.bob.submit(again, task="+1[tools]")
    rolled = await table.bob.do("log show", roll=1)
    assert all(part in rolled for part in ("power plant", "Lucky", "Witchsight", "tools", "spanner", "~~1~~"))
    assert "Witchsight" not in await table.ann.has_seen()
    assert "answered already" in await table.bob.press(refusal, AGAIN)


async def test_adjust_offers_a_requests_choice_of_skills_but_no_edge_on_plain_dice(table):
    await table.gm.do("request", task="engineer or recon or dex", characters="Kathya, Brandt")
    card = table.last()
    form = await table.bob.press(card, "Adjust")
    specialities = [f"Engineer ({name})" for name in ("jump drive", "power plant", "another")]
    assert list(form.choices["skill"]) == [*specialities, "Recon", "DEX"]
    await table.bob.submit(form, skill="Engineer (power plant)", task="+1[tools]")
    await table.ann.submit(await table.ann.press(card, "Adjust"), skill="DEX")
    first, second = [await table.ann.do("log show", roll=number) for number in (1, 2)]
    assert "power plant" in first and "tools" in first and "Kathya · DEX" in second
    await table.gm.do("request", task="3D", characters="Kathya")
    assert list((await table.ann.press(table.last(), "Adjust")).values) == ["task", "note"]


async def test_more_talents_than_checkboxes_hold_come_as_a_menu(table):
    names = [f"Knack {letter * 4}" for letter in "abcdefghijkl"]
    for name in names:
        await grant(table, name)
    form = await table.bob.press(await request(table), "Adjust")
    assert list(form.choices["talent"]) == names
    await table.bob.submit(form, skill="another +0", talent=names[-1])
    assert names[-1] in await table.bob.do("log show", roll=1)


async def test_a_speciality_picked_in_a_contest_keeps_the_characteristic_asked_for(table):
    await table.ann.do("contest", task="engineer soc", against="Brandt")
    await table.bob.submit(await table.bob.press(table.last(), "Adjust"), skill="jump drive +1")
    assert "Engineer (jump drive, SOC)" in await table.bob.do("log show")


async def test_a_teams_leader_can_pick_a_speciality_alone(table):
    await table.bob.do("teamwork", task="engineer")
    card = table.last()
    await table.bob.submit(await table.bob.press(card, "Adjust"), skill="power plant +2")
    await table.bob.press(card, "Finish")
    assert "power plant" in await table.bob.do("log show")


async def test_a_refused_sheet_comes_back_as_often_as_it_is_refused(table):
    form = await table.ann.do("character edit")
    for skills in ("Steath 3", "Stealth 99"):
        form = await table.ann.press(await table.ann.submit(form, skills=skills, armour="4"), AGAIN)
        assert (form.values["skills"], form.values["armour"], form.values["upp"]) == (skills, "4", "7A8976")
    saved = await table.ann.submit(form, skills="Stealth 3")
    assert "Stealth 2 → 3" in saved and "Armour 0 → 4" in saved


async def test_trying_again_after_a_clash_overrules_only_what_the_refusal_named(table):
    form = await table.ann.do("character edit")
    await table.gm.do("character edit", character="Kathya", armour=2, upp="8A8976")
    refusal = await table.ann.submit(form, armour="5")
    assert "Armour 0 → 2" in refusal
    await table.gm.do("character edit", character="Kathya", armour=3)
    refusal = await table.ann.submit(await table.ann.press(refusal, AGAIN))
    assert "Armour 2 → 3" in refusal
    assert "Armour 3 → 5" in await table.ann.submit(await table.ann.press(refusal, AGAIN))
    assert "8A8976" in await table.ann.do("sheet")


async def test_a_pasted_sheet_and_its_correction_come_back(table):
    refusal = await table.ann.submit(await table.ann.do("character import"), sheet="no scores here")
    form = await table.ann.press(refusal, AGAIN)
    assert form.values == {"sheet": "no scores here"}
    preview = await table.ann.submit(form, sheet="Oskar 787878\nPilot-1")
    refusal = await table.ann.submit(await table.ann.press(preview, "Correct"), name="Oscar", upp="78")
    form = await table.ann.press(refusal, AGAIN)
    assert (form.values["name"], form.values["upp"]) == ("Oscar", "78")
    assert "Oscar" in await table.ann.press(await table.ann.submit(form, upp="787879"), "Save")


async def test_a_form_that_cannot_open_again_gives_its_words_back_and_keeps_none(table):
    form = await table.bob.press(await request(table), "Adjust")
    await table.bob.do("answer", task="jump drive")
    refusal = await table.bob.submit(form, note="with a *spanner*")
    assert refusal.private and not refusal.buttons and "with a *spanner*" in refusal
    assert not kept(table, "spanner")


async def test_kept_words_are_erased_with_their_author(table):
    await table.ann.submit(await table.ann.do("character edit"), armour="thick hide")
    assert kept(table, "thick hide")
    await forget(table.ann)
    assert not kept(table, "thick hide")


async def test_kept_words_expire_in_an_idle_campaign(table):
    refusal = await table.ann.submit(await table.ann.do("character edit"), armour="thick hide")
    await table.restart(down_for=89 * DAY)
    assert kept(table, "thick hide")
    await table.wait(2 * DAY)
    assert not kept(table, "thick hide") and "too old" in await table.ann.press(refusal, AGAIN)
