"""Results are right, and every card that shows one says the same."""

import pytest

from tests.features.log.test_log import exported
from tests.features.psionics.test_psionics import READ, awaken

UNDO_AMENDMENT, UNDO_WOUND = "Undo the amendment", "Undo the wound"


@pytest.mark.parametrize("rules", ["Spacehounds", "Classic"])
async def test_a_purchase_that_cannot_succeed_is_not_rolled_and_costs_no_wait(server, rules):
    table = await server.start(rules)
    await table.gm.do("wealth set", character="Kathya", rating=9)
    reply = await table.ann.do("buy", item="Air/raft", price="54,000")
    assert table.dice.thrown == 0 and "Bought" not in reply
    table.dice.load(6, 6)
    assert "Bought." in await table.ann.do("buy", item="ATV", price="48,000")


@pytest.mark.parametrize(("dm", "reach"), [(1, "Cr48,000"), (2, "Cr96,000"), (4, "Cr192,000"), (-3, "Cr12,000")])
async def test_cards_state_the_real_reach_of_wealth(table, dm, reach):
    assert reach in await table.gm.do("wealth set", character="Kathya", rating=9, dm=dm)
    assert reach in await table.ann.do("buy", item="Starship", price="2 MCr")
    table.dice.load(6, 6)
    assert "Bought." in await table.ann.do("buy", item="ATV", price=reach)


async def test_a_talent_brings_a_purchase_within_reach(table):
    await table.gm.do("wealth set", character="Kathya", rating=9)
    await table.gm.do("talent grant", character="Kathya", name="Haggler", effect="+1 Wealth")
    table.dice.load(6, 6)
    assert "Bought." in await table.ann.do("buy", item="Air/raft", price="54,000")


@pytest.mark.parametrize(
    ("common", "intellect", "dm"), [(False, "7", 0), (False, "5", +1), (True, "C", -1), (False, "C", 0)]
)
async def test_in_classic_being_unskilled_never_helps_the_other_side(classic, common, intellect, dm):
    await classic.gm.do("campaign skill", name="Heckling", characteristic="INT", common=common)
    await classic.bob.do("character edit", upp=f"A9C{intellect}68")
    classic.dice.load(1, 2)
    await classic.ann.do("opposed", task="communications int", against="Brandt", their_task="heckling")
    await classic.bob.press(classic.last(), "Roll")
    (roll,) = await exported(classic.gm)
    assert roll["total"] == 3 + 2 + dm and "Brandt holds" in classic.last()


@pytest.mark.parametrize("audience", ["owner", "table"])
async def test_revealing_a_stronger_power_gives_its_level_everywhere(table, audience):
    await awaken(table, "Kathya", 9, "Probe", audience="gm", level=4)
    await table.gm.do("psi grant", character="Kathya", power="Life Detection", level=2, audience="owner")
    assert "Telepathy 2" in await table.ann.do("psi status")
    await table.gm.do("psi reveal", character="Kathya", power="Probe", audience=audience)
    cards = [table.ann.dms()[-1], await table.ann.do("psi status"), *table.posted()]
    for card in (*cards, await table.gm.do("psi status", character="Kathya")):
        assert "Telepathy 4" in card and "Telepathy 2" not in card
    for power in ("Probe", "Life Detection"):
        used = await table.ann.do("psi use", power=power)
        assert "Telepathy +4" in (table.last() if (power, audience) == ("Probe", "table") else used)


async def test_a_failed_power_spends_one_point_and_none_of_it_extra(table):
    await awaken(table, "Kathya", 9, "Telekinesis")
    table.dice.load(1, 1)
    used = await table.ann.do("psi use", power="Telekinesis", extra=2)
    for card in (used, table.gm.dms()[-1]):
        assert "1 point spent" in card and "8 of 9" in card and "of them extra" not in card


async def test_only_a_power_that_can_meet_a_shield_questions_its_target(table):
    await awaken(table, "Kathya", 9, "Telekinesis")
    await table.gm.do("psi grant", character="Kathya", power=READ, audience="owner")
    used = await table.ann.do("psi use", power="Telekinesis", target="brandy")
    assert table.dice.thrown == 2 and "brandy" in used
    assert "Did you mean Brandt" in await table.ann.refused("psi use", power=READ, target="brandy")


async def amend(table, roll, task):
    """Gives the card, wherever it went, that offers the GM the undo."""
    table.news()
    await table.gm.do("log amend", roll=roll, task=task)
    offers = [card for card in table.news() if UNDO_AMENDMENT in card.buttons and table.gm.can_see(card)]
    assert offers, "nothing offers to undo the amendment"
    return offers[0]


async def totals(table):
    return [roll["total"] for roll in await exported(table.gm)]


async def test_an_amendment_that_flips_a_contest_says_what_stands_and_can_be_undone(table):
    await table.gm.do("contest", task="end", against="Kathya, Brandt")
    table.dice.load(3, 3, 4, 4)
    for seat in (table.ann, table.bob):
        await seat.do("answer")
    assert "Brandt wins" in table.last()
    card = await amend(table, 1, "+5")
    assert await totals(table) == [11, 8] and "stand" in card and UNDO_WOUND not in card.buttons
    if table.bob.can_see(card):
        await table.bob.press(card, UNDO_AMENDMENT)
        assert await totals(table) == [11, 8]
    await table.restart()
    await table.gm.press(card, UNDO_AMENDMENT)
    assert await totals(table) == [6, 8]


async def test_an_amendment_that_flips_a_finished_request_is_followed_or_can_be_undone(table):
    await table.gm.do("request", task="end", characters="Kathya")
    request = table.last()
    table.dice.load(3, 3)
    await table.ann.press(request, "Roll")
    table.news()
    await table.gm.do("log amend", roll=1, task="+5")
    assert "✅ Kathya" in table.fresh(request) or any(UNDO_AMENDMENT in card.buttons for card in table.news())


async def test_an_amendment_that_flips_a_purchase_can_be_undone(table):
    await table.gm.do("wealth set", character="Kathya", rating=9)
    table.dice.load(4, 4)
    assert "Bought." in await table.ann.do("buy", item="Scanner", price="7000")
    await table.gm.press(await amend(table, 1, "-5"), UNDO_AMENDMENT)
    assert await totals(table) == [9]


@pytest.mark.parametrize("target", ["Voss", "Voss 2"])
async def test_an_amendment_that_turns_a_hit_into_a_miss_offers_to_undo_the_wound(table, target):
    await table.gm.do("character create", name="Voss", upp="777777", npc=True)
    table.dice.load(6, 6, 6, 6, 1, 1, 1, 1)
    await table.gm.do("fight start", characters="Voss" if target == "Voss" else "Voss x2")
    table.dice.load(4, 4, 3)
    await table.ann.do("attack", target=target, task="slug", damage="1D")
    assert "END 2" in await table.gm.do("fight show")
    (attack,) = [roll for roll in await exported(table.gm) if roll["kind"] == "attack"]
    card = await amend(table, attack["number"], "-5")
    assert "stand" in card
    if table.ann.can_see(card):
        await table.ann.press(card, UNDO_WOUND)
    assert "END 2" in await table.gm.do("fight show")
    await table.gm.press(card, UNDO_WOUND)
    assert "hurt" not in await table.gm.do("fight show")


async def test_an_old_undo_does_not_take_back_a_later_amendment(table):
    await table.gm.do("wealth set", character="Kathya", rating=9)
    table.dice.load(4, 4)
    await table.ann.do("buy", item="Scanner", price="7000")
    first = await amend(table, 1, "-5")
    await table.gm.do("log amend", roll=1, task="-7")
    await table.gm.press(first, UNDO_AMENDMENT)
    assert await totals(table) != [4]


@pytest.mark.parametrize("group", ["Guard x2", "Guard +1 x2"])
async def test_the_wounds_of_one_of_a_group_undo_like_anyones(table, group):
    if group == "Guard x2":
        await table.gm.do("character create", name="Guard", upp="789777", npc=True)
    await table.gm.do("fight start", characters=group)
    await table.gm.do("damage", amount="10", character="Guard 2")
    await table.gm.do("damage", amount="2", character="Guard 1")
    before = (await table.gm.do("fight show")).text
    await table.gm.do("damage", amount="4", character="Guard 2")
    await table.restart()
    history = await table.gm.do("character history", character="Guard 2")
    assert "4 damage" in history and "10 damage" in history and "2 damage" not in history
    await table.gm.press(history, "Undo 1")
    assert (await table.gm.do("fight show")).text == before
    assert "damage" not in await table.ann.do("character history", character="Guard 2")


@pytest.mark.parametrize("command", ["fight start", "fight join"])
async def test_a_count_before_a_plural_makes_that_many_fighters(table, command):
    if command == "fight join":
        await table.gm.do("fight start", characters="Pirate +0")
    await table.gm.do(command, characters="2 Thugs +1 2D")
    tracker = await table.gm.do("fight show")
    assert "Thug 1" in tracker and "Thug 2" in tracker and "Thugs" not in tracker and "Thug 3" not in tracker


CHANGES = {
    "wealth": ("wealth set", {"rating": 9}, "Wealth 9"),
    "scores": ("character edit", {"upp": "8A8976"}, "STR 7 → 8"),
    "name": ("character edit", {"name": "Kat"}, "Kat"),
    "skill": ("character skill", {"name": "Medic", "level": 2}, "Medic"),
    "made an NPC": ("character transfer", {}, "Kathya"),
    "retired": ("character retire", {}, "Kathya"),
}


@pytest.mark.parametrize("change", CHANGES)
async def test_a_player_is_told_of_a_gms_change(table, change):
    command, options, news = CHANGES[change]
    await table.gm.do(command, character="Kathya", **options)
    assert [news in letter for letter in table.ann.dms()] == [True] and table.bob.dms() == []


async def test_both_players_are_told_of_a_transfer(table):
    await table.gm.do("character transfer", character="Kathya", player=table.bob)
    assert [["Kathya" in letter for letter in seat.dms()] for seat in (table.ann, table.bob)] == [[True], [True]]


async def test_a_player_is_told_of_a_gms_form_and_import(table):
    await table.gm.submit(await table.gm.do("character edit", character="Kathya"), armour="5")
    await table.gm.press(await table.gm.do("character import", text="Kathya 8A8976"), "Save")
    letters = "\n".join(letter.text for letter in table.ann.dms())
    assert "Armour 0 → 5" in letters and "STR 7 → 8" in letters


async def test_a_player_is_told_when_a_gm_undoes_a_blow(table):
    await table.gm.do("character create", name="Voss", upp="777777", npc=True)
    await table.gm.do("attack", character="Voss", target="Kathya", task="dex +5", damage="1D")
    told = len(table.ann.dms())
    await table.gm.press(await table.gm.do("character history", character="Kathya"), "Undo 1")
    assert ["Kathya" in letter for letter in table.ann.dms()[told:]] == [True]


async def test_a_player_is_told_neither_of_their_own_changes_nor_of_secrets(table):
    await table.ann.do("character edit", armour=5)
    await table.gm.do("talent grant", character="Kathya", name="Cursed", audience="gm")
    await awaken(table, "Kathya", 9, audience="gm")
    await table.gm.do("psi points", character="Kathya", points=2)
    await table.gm.press(await table.gm.do("character history", character="Kathya"), "Undo 1")
    assert table.ann.dms() == []


async def test_no_page_of_a_contest_of_25_shows_anyone_waiting_after_its_end(table):
    names = [f"{'_*' * 23}x{number:02}" for number in range(25)]
    for name in names:
        await table.join("Player").do("character create", name=name, upp="777777")
    dms = " ".join(f"+1[{'_*' * 12}{letter}]" for letter in "abcdef")
    first, *others = names
    await table.gm.do("contest", task="dex", character=first, against=", ".join(others), their_task=f"dex {dms}")
    assert any("⏳" in message for message in table.posted())
    await table.gm.do("answer", action="finish")
    assert len(await exported(table.gm)) == 25
    assert not [message for message in table.posted() if "⏳" in message or message.buttons]


async def test_a_refreshed_card_still_mentions_those_who_owe(table):
    await table.gm.do("request", task="recon")
    card = table.last()
    await table.ann.press(card, "Roll")
    assert table.bob.id in table.pinged(card)
