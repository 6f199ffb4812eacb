"""A form, a button or a command does what its user saw and meant, or is refused."""

import re

import pytest

from tests.features.log.test_log import exported
from tests.table import DAY, HOUR

WEAPONS = "Autopistol 3D-3 slug, Cutlass 3D blade"


async def kathya(table):
    return (await table.gm.do("sheet", character="Kathya")).text


async def owed(seat):
    return "You owe" in await seat.do("waiting")


@pytest.mark.parametrize("restart", [False, True])
async def test_a_form_changes_only_what_was_touched(table, restart):
    await table.ann.do("check", task="dex")
    form = await table.ann.do("character edit")
    await table.gm.do("character skill", character="Kathya", name="Medic", level=2)
    await table.gm.do("character edit", character="Kathya", name="Kathya Orr", upp="8A8976", weapons=WEAPONS)
    if restart:
        await table.restart()
    reply = await table.ann.submit(form, armour="5")
    sheet = await table.ann.do("sheet")
    assert all(part in sheet for part in ("Medic 2", "Kathya Orr", "8A8976", "Cutlass", "Armour 5")), sheet
    assert "Armour 0 → 5" in reply and "Medic" not in reply


async def test_an_untouched_form_changes_nothing(table):
    form = await table.gm.do("character edit", character="Kathya")
    await table.ann.do("character edit", armour=5)
    await table.ann.do("character skill", name="Recon", level=3)
    before = await kathya(table)
    await table.gm.submit(form)
    assert await kathya(table) == before


async def test_a_real_clash_is_shown_and_overwrites_nothing(table):
    form = await table.ann.do("character edit")
    await table.gm.do("character edit", character="Kathya", armour=8)
    reply = await table.ann.submit(form, armour="3")
    assert "Armour 8" in await kathya(table) and reply.private and "armour" in reply.text.lower()


async def test_a_list_edited_in_a_form_drops_nothing_added_meanwhile(table):
    form = await table.ann.do("character edit")
    await table.gm.do("character skill", character="Kathya", name="Medic", level=2)
    reply = await table.ann.submit(form, skills=form.values["skills"] + ", Admin 1")
    sheet = await kathya(table)
    assert "Medic 2" in sheet and ("Admin 1" in sheet or "skill" in reply.text.lower())


async def test_an_untouched_form_does_not_take_back_a_later_edit_of_a_post(table):
    await table.ann.do("say", text="First.")
    post = table.last()
    early, late = await table.ann.menu("Edit post", post), await table.ann.menu("Edit post", post)
    await table.ann.submit(late, text="Second, and better.")
    await table.ann.submit(early)
    assert table.fresh(post).content == "Second, and better."


async def test_a_form_is_refused_once_the_character_is_anothers(table):
    form = await table.ann.do("character edit")
    await table.gm.do("character transfer", character="Kathya", player=table.bob)
    assert (await table.ann.submit(form, armour="5")).private and "Armour 5" not in await kathya(table)


@pytest.mark.parametrize("by", ["option", "form", "none"])
async def test_replacing_the_weapons_names_those_that_go(table, by):
    await table.ann.do("character edit", weapons=WEAPONS)
    if by == "form":
        reply = await table.ann.submit(await table.ann.do("character edit"), weapons="Laser Rifle 5D energy")
    else:
        reply = await table.ann.do("character edit", weapons="none" if by == "none" else "Laser Rifle 5D energy")
    assert "Autopistol" in reply and "Cutlass" in reply


async def test_importing_again_names_the_weapons_that_go(table):
    await table.ann.do("character edit", weapons=WEAPONS)
    preview = await table.ann.do("character import", text="Kathya 7A8976\nWeapons: Autopistol, Cutlass 3D blade")
    saved = await table.ann.press(preview, "Save")
    changes = "".join(field.value for field in preview.embed.fields if field.name == "Saving changes")
    assert "Autopistol" in await kathya(table) or ("Autopistol" in changes and "Autopistol" in saved)


async def test_every_form_has_an_id_of_its_own(table):
    await table.gm.do("request", task="recon")
    card = table.last()
    await table.ann.do("say", text="Hello.")
    post = table.last()
    await table.ann.do("check", task="dex", visibility="blind")
    preview = await table.ann.do("character import", text="Nell 777777")
    ids = []
    for _ in range(2):
        for _ in range(2):
            forms = [await table.ann.do(command) for command in ("say", "character edit", "character import")]
            forms += [await table.ann.press(card, "Adjust"), await table.ann.press(preview, "Correct")]
            forms += [await table.ann.menu("Edit post", post)]
            forms += [await table.gm.press(table.gm.dms()[-1], "Reply privately")]
            ids += [form.id for form in forms]
        await table.restart()
    assert len(set(ids)) == len(ids)


def tells_of_a_restore(message):
    return re.search("restor|backup", message.text, re.IGNORECASE)


async def test_a_restore_rolls_nothing_again_and_rewrites_no_result(table):
    await table.gm.do("request", task="recon")
    old = table.last()
    backup = table.back_up()
    for seat in (table.ann, table.bob):
        await seat.press(old, "Roll")
    shown, thrown = [message.text for message in table.posted()], table.dice.thrown

    await table.restore(backup, down_for=3 * DAY)
    assert table.dice.thrown == thrown
    since = table.posted()[len(shown) :]
    assert any(map(tells_of_a_restore, since)) and any(map(tells_of_a_restore, table.gm.dms()))
    (card,) = [message for message in since if "Roll" in message.buttons]
    await table.ann.press(card, "Roll")
    await table.wait(2 * DAY - HOUR)
    assert await owed(table.bob)
    await table.wait(2 * HOUR)
    assert "All rolls are in" in table.last() and len(await exported(table.gm)) == 2
    assert [message.text for message in table.posted()[: len(shown)]] == shown


async def test_a_restore_skips_no_turn_and_is_told_once(table):
    table.dice.load(6, 6, 6, 6, 1, 1)
    await table.gm.do("fight start", characters="Thug +0")
    await table.restore(table.back_up(), down_for=3 * DAY)
    assert not any("skipped" in message for message in table.posted()) and await owed(table.ann)
    await table.ann.press([message for message in table.posted() if "Done" in message.buttons][-1], "Done")
    assert not await owed(table.ann)
    before = len(table.posted()), len(table.gm.dms())
    await table.restart()
    assert (len(table.posted()), len(table.gm.dms())) == before


restores = pytest.mark.parametrize("disk_lost", [False, True], ids=["over the database", "on a new disk"])


@restores
async def test_a_button_made_since_the_backup_converts_nobody_elses_character(table, disk_lost):
    backup = table.back_up()
    created = await table.gm.do("character create", name="Voss", upp="777777")
    await table.restore(backup, disk_lost=disk_lost)
    await table.bob.do("character create", name="Dunn", upp="888888")
    assert (await table.gm.press(created, "Make it a hidden NPC")).private
    assert "888888" in await table.ann.do("sheet", character="Dunn")


@restores
async def test_a_button_made_since_the_backup_answers_no_other_request(table, disk_lost):
    backup = table.back_up()
    for _ in range(2):
        await table.gm.do("request", task="recon")
        card = table.last()
        form = await table.ann.press(card, "Adjust")
        await table.restore(backup, disk_lost=disk_lost)
        await table.gm.do("request", task="stealth")
        assert (await table.ann.press(card, "Roll")).private and (await table.ann.submit(form, task="adv")).private
        assert table.dice.thrown == 0 and await owed(table.ann)
        await table.restore(backup, disk_lost=disk_lost)


@restores
async def test_a_form_opened_since_the_backup_edits_no_other_character(table, disk_lost):
    backup = table.back_up()
    await table.ann.do("character create", name="Nell", upp="777777")
    form = await table.ann.do("character edit")
    await table.restore(backup, disk_lost=disk_lost)
    await table.ann.do("character create", name="Wren", upp="888888")
    before = (await table.ann.do("sheet")).text
    assert (await table.ann.submit(form, armour="5")).private and (await table.ann.do("sheet")).text == before


@restores
async def test_every_button_from_before_a_restore_is_refused(table, disk_lost):
    gm = table.gm
    await gm.do("request", task="recon")
    cards = [table.last()]
    backup = table.back_up()
    cards.append(await gm.do("character create", name="Voss", upp="777777"))
    await gm.do("character skill", character="Voss", name="Recon", level=1)
    cards += [await gm.do("damage", amount="10", character="Voss"), await gm.do("character history", character="Voss")]
    await gm.do("fight start", characters="Thug +1")
    cards += [table.last(), await gm.do("waiting"), await gm.do("character import", text="Nell 777777")]
    await table.restore(backup, disk_lost=disk_lost)
    before, thrown = table.stored(), table.dice.thrown
    for card in cards:
        for label, custom_id in card.buttons.items():
            if table.still_shows(card, custom_id):
                reply = await gm.press(card, label)
                assert getattr(reply, "private", False) and not reply.buttons, (label, reply)
    assert (table.stored(), table.dice.thrown) == (before, thrown)


async def test_a_button_of_a_campaign_made_since_the_backup_reaches_no_other_campaign(server):
    backup = server.back_up()
    await server.start()
    await server.gm.do("request", task="recon")
    card = server.last()
    await server.restore(backup, disk_lost=True)
    await server.start()
    await server.gm.do("request", task="stealth")
    assert (await server.ann.press(card, "Roll")).private and server.dice.thrown == 0


async def test_words_typed_in_a_form_from_before_a_restore_are_not_lost(table):
    form = await table.ann.do("say")
    await table.restore(table.back_up())
    await table.ann.submit(form, text="A long night on the bridge.")
    assert "A long night on the bridge." in await table.ann.has_seen()


@pytest.fixture
async def two_guards(table):
    """Guard 1 and Guard 2 each owe a roll in a contest, and each must pick a speciality for it."""
    skills = "Engineer (jump drive) 1, Engineer (power plant) 2"
    await table.gm.do("character create", name="Guard", upp="777777", skills=skills, npc=True)
    await table.gm.do("fight start", characters="Guard x2")
    await table.ann.do("contest", task="recon", against="Guard 1, Guard 2", their_task="engineer")
    return table.last()


async def test_a_choice_of_speciality_is_for_the_one_of_a_group_who_was_asked(table, two_guards):
    first, second = [await table.gm.press(two_guards, "Roll") for _ in range(2)]
    await table.gm.press(first, "jump drive +1")
    assert "⏳ Guard 2" in table.fresh(two_guards) and "⏳ Guard 1" not in table.fresh(two_guards)
    await table.gm.press(second, "power plant +2")
    assert "⏳ Guard 2" in table.fresh(two_guards)


async def test_one_of_a_group_is_answered_for_by_name(table, two_guards):
    question = await table.gm.do("answer", pending="contest", character="Guard 2")
    await table.gm.press(question, "power plant +2")
    assert "⏳ Guard 1" in table.fresh(two_guards) and "⏳ Guard 2" not in table.fresh(two_guards)


async def second_character(seat, by):
    if by == "import":
        return await seat.press(await seat.do("character import", text="Dunn 777777 Recon-1"), "Save")
    return await seat.do("character create", name="Dunn", upp="777777")


@pytest.mark.parametrize("by", ["import", "create"])
async def test_a_change_of_active_character_is_said(table, by):
    reply = await second_character(table.bob, by)
    assert "Brandt" in await table.bob.do("sheet") or re.search("active|/character switch", reply.text)


@pytest.mark.parametrize(
    ("command", "options"),
    [("damage", {"amount": "12"}), ("heal", {}), ("check", {"task": "dex"}), ("odds", {"task": "dex"}), ("say", {})],
    ids=lambda value: value if isinstance(value, str) else "",
)
async def test_in_a_fights_place_a_command_means_the_fighter(table, command, options):
    await table.bob.do("damage", amount="1")
    await table.gm.do("fight start", characters="Thug +1")
    await second_character(table.bob, "import")
    reply = await table.bob.do(command, **options)
    assert "Brandt" in reply.text and "Dunn" not in reply.text


async def test_away_from_the_fight_a_command_means_the_active_character(table):
    await table.gm.do("fight start", table.thread("brawl"), characters="Thug +1")
    await second_character(table.bob, "create")
    await table.bob.do("character switch", name="Dunn")
    assert "Dunn" in await table.bob.do("check", task="dex")


@pytest.mark.parametrize(
    "typed",
    [{"task": "recon edu"}, {"task": "recon formidable"}, {"task": "recon", "difficulty": "Formidable"}],
    ids=["characteristic", "difficulty", "option"],
)
async def test_a_check_that_conflicts_with_a_request_asks_first(table, typed):
    await table.gm.do("request", task="recon")
    question = await table.ann.do("check", **typed)
    assert table.dice.thrown == 0 and await owed(table.ann)
    assert question.private and question.button("Answer") and question.button("Roll my own")


@pytest.mark.parametrize(
    ("choice", "terms"), [("Answer", ("INT +1", "Average 8+")), ("Roll my own", ("EDU +0", "Formidable 14+"))]
)
async def test_either_choice_rolls_once_on_its_own_terms(table, choice, terms):
    await table.gm.do("request", task="recon")
    question = await table.ann.do("check", task="recon edu formidable +1[lens] # the star chart")
    assert table.dice.thrown == 0
    await table.restart()
    await table.ann.press(question, question.button(choice))
    roll = await table.bob.do("log show", roll=1)
    assert all(term in roll for term in ("Recon", *terms))
    assert "lens +1" in roll and "the star chart" in roll and table.dice.thrown == 2
    assert await owed(table.ann) is (choice == "Roll my own")


async def test_answering_a_request_that_has_since_ended_rolls_nothing(table):
    await table.gm.do("request", task="recon")
    question = await table.ann.do("check", task="recon formidable")
    assert table.dice.thrown == 0
    await table.gm.do("answer", action="cancel")
    await table.gm.do("request", task="recon easy")
    await table.ann.press(question, question.button("Answer"))
    assert table.dice.thrown == 0 and await owed(table.ann)


async def test_a_check_that_agrees_with_a_request_answers_it(table):
    await table.gm.do("request", task="recon difficult")
    assert "Answers the GM's request" in await table.ann.do("check", task="recon int difficult adv +1")


async def test_a_roll_in_a_post_that_conflicts_with_a_request_does_not_spend_the_answer(table):
    await table.gm.do("request", task="recon")
    await table.ann.do("say", text="I study the chart. [[recon edu formidable]]")
    assert await owed(table.ann)


@pytest.mark.parametrize("rules", ["Spacehounds", "Classic"])
@pytest.mark.parametrize("by", ["Adjust", "/answer"])
async def test_only_finish_rolls_a_team_and_with_the_leaders_adjustments(server, rules, by):
    table = await server.start(rules)
    await table.ann.do("teamwork", task="dex")
    card = table.last()
    if by == "Adjust":
        await table.ann.submit(await table.ann.press(card, "Adjust"), task="adv", note="on my mark")
    else:
        await table.ann.do("answer", task="adv # on my mark")
    assert table.dice.thrown == 0 and "Finish" in table.fresh(card).buttons
    await table.bob.press(card, "Join")
    await table.restart()
    await table.ann.press(card, "Finish")
    (roll,) = await exported(table.gm, character="Kathya")
    assert roll["edge"] == "advantage" and "on my mark" in roll["note"] and "Brandt" in table.last()


async def test_a_leaders_plain_answer_does_not_roll_the_team(table):
    await table.ann.do("teamwork", task="dex")
    await table.ann.do("answer")
    assert table.dice.thrown == 0
    await table.ann.do("answer", action="finish")
    assert table.dice.thrown == 2
