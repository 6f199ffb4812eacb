import pytest

from tests.features.psionics.test_psionics import awaken
from tests.table import DAY


def rolls(table):
    return table.rows("select count(*) from rolls")[0][0]


async def test_a_classic_strength_contest(classic):
    await classic.ann.do("contest", task="str", against="Brandt")
    card = classic.last()
    assert card.mentions == classic.bob.mention and "☑️ Kathya" in card
    await classic.restart(down_for=DAY // 2)
    assert "Both sides use a skill" in await classic.bob.refused("answer", task="brawling")
    # Brandt's dice fall first: the starter's wait for the end.
    classic.dice.load(1, 1, 2, 3)
    await classic.bob.press(card, "Roll")
    result = classic.last()
    assert "Kathya wins" in result and "Kathya · Total 13" in result and "Brandt · Total 12" in result
    assert "STR +8" in result and "STR +10" in result
    assert classic.ann.mention in result.content and classic.fresh(card).buttons == {}


async def test_a_classic_skill_contest_and_the_second_characteristic(classic):
    classic.dice.load(4, 4, 3, 3)
    await classic.ann.do("contest", task="air/raft dex", against="Brandt")
    await classic.bob.do("answer")
    assert "Brandt wins" in classic.last() and "Total 11" in classic.last() and "Total 7" in classic.last()
    await classic.bob.do("character edit", upp="A9E368")
    classic.dice.load(1, 1, 1, 2)
    await classic.ann.do("contest", task="str", against="Brandt", second="INT")
    await classic.bob.do("answer")
    assert "A draw" in classic.last() and "twice the INT +1" in classic.last() and "Total 12" in classic.last()


async def test_rolls_stay_sealed_until_all_are_in(table):
    cy = table.join("Cy")
    await cy.do("character create", name="Corvin", upp="777777")
    await table.ann.do("contest", task="carouse +1[charm]", against="Brandt, Corvin")
    card = table.last()
    table.dice.load(6, 6)
    receipt = await table.bob.submit(await table.bob.press(card, "Adjust"), task="mechanic")
    assert (
        "🎲" not in receipt and "🎲" not in table.fresh(card) and "charm" not in table.fresh(card) and rolls(table) == 0
    )
    assert "only a GM can call" in await table.ann.refused("answer", action="cancel")
    await table.gm.press(await table.gm.press(card, "More"), "Call off")
    assert "Called off" in table.last() and "6 + 6 · Mechanic +1" in table.last() and rolls(table) == 1


async def test_declining_and_calling_off(table):
    await table.ann.do("contest", task="dex", against="Brandt")
    await table.ann.press(await table.ann.press(table.last(), "More"), "Call off")
    await table.ann.do("contest", task="dex", against="Brandt")
    await table.bob.press(table.last(), "Decline")
    assert "No contest" in table.last() and table.dice.thrown == 0
    table.dice.load(3, 3)
    await table.ann.do("opposed", task="stealth", against="Brandt", their_task="recon")
    await table.bob.do("answer", action="decline")
    assert "Unopposed, Kathya succeeds" in table.last()


async def test_what_a_player_may_not_do(table):
    await table.ann.do("character create", name="Twin", upp="777777")
    ann = table.ann
    assert "other side's DMs" in await ann.refused("opposed", task="dex", against="Brandt", their_task="recon -3")
    assert "Only a GM" in await ann.refused("contest", task="dex", against="Brandt -3")
    assert "one character" in await ann.refused("contest", task="dex", against="Kathya")
    assert "both sides" in await ann.refused("contest", task="dex", against="Twin")
    assert "no difficulty" in await ann.refused("contest", task="dex easy", against="Brandt")
    assert "Only a GM" in await ann.refused("request", task="dex")


@pytest.mark.parametrize(
    ("brandt", "kathya", "verdict"),
    [
        ((3, 3), (3, 3), "Kathya wins"),
        ((6, 5), (3, 3), "Kathya is outdone; Brandt holds"),
        ((5, 4), (3, 3), "A draw"),
        ((1, 1), (1, 2), "nobody wins"),
    ],
)
async def test_spacehounds_opposed(table, brandt, kathya, verdict):
    table.dice.load(*brandt, *kathya)
    await table.ann.do("opposed", task="stealth", against="Brandt", their_task="recon")
    await table.bob.press(table.last(), "Roll")
    assert verdict in table.last()


async def test_classic_opposed_is_one_roll(classic):
    classic.dice.load(2, 3)
    await classic.ann.do("opposed", task="communications int", against="Brandt")
    await classic.bob.press(classic.last(), "Roll")
    assert "7 against 8+" in classic.last()
    assert "2 + 3 · Communications +2 · INT +0 · Brandt's Communications −1 · Brandt's INT +1" in classic.last()
    assert "Kathya fails; Brandt holds" in classic.last() and classic.dice.thrown == 2


async def test_the_gm_confirms_a_players_difficulty(table):
    await table.ann.do("opposed", task="stealth simple", against="Brandt")
    card = table.last()
    assert "Your roll" in card.content and "GM: confirm the difficulty" in card.content
    await table.bob.press(card, "Roll")
    assert list(table.fresh(card).buttons) == ["Adjust", "Confirm difficulty", "More"]
    assert "Only a GM" in await table.ann.press(card, "Confirm difficulty")
    await table.gm.submit(await table.gm.press(card, "Adjust"), task="difficult")
    assert "Opposed: Stealth · Difficult 10+" in table.last() and rolls(table) == 2
    await table.ann.do("opposed", task="stealth simple", against="Brandt")
    await table.wait(2 * DAY)
    assert "Average 8+" in table.last() and "did not confirm" in table.last()


async def test_a_hidden_npcs_numbers_reach_only_the_gm(classic):
    await classic.gm.do("character create", name="Voss", upp="DDDDDD", skills="Recon 5", npc=True)
    await classic.gm.do("opposed", task="mechanical", character="Kathya", against="Voss", their_task="recon +7[drone]")
    card = classic.last()
    assert card.mentions == classic.ann.mention and "drone" not in card
    classic.dice.load(4, 5)
    await classic.ann.press(card, "Roll")
    assert "🎲 4 + 5 · Mechanical +1 · DEX +0\n" in classic.last() and "Margin" not in classic.last()
    assert "−5 against" in classic.gm.dms()[-1]
    assert "Voss's Recon −5 · Voss's INT −3 · Voss's drone −7" in classic.gm.dms()[-1]
    await classic.ann.do("contest", task="recon", against="Voss")
    assert classic.last().mentions == classic.gm.mention
    await classic.gm.press(classic.last(), "Roll")
    assert classic.last().text.count("🎲") == 1


async def test_a_gm_improvises_and_needs_no_tap(table):
    table.dice.load(2, 2, 2, 2)
    await table.gm.do("contest", task="melee", against="Guard +1, Thug −1")
    (result,) = table.posted()
    assert "Guard wins" in result and "🎲" not in result and "Total 5\n🎲 2 + 2 · DM +1" in table.gm.dms()[0]


async def test_a_task_chain(table):
    await table.bob.do("teamwork", task="power plant", limit=2)
    card = table.last()
    assert "already in the team" in await table.bob.press(card, "Join")
    table.dice.load(4, 4, 2, 2)
    await table.ann.submit(await table.ann.press(card, "Adjust"), task="recon")
    assert "full" in await table.gm.refused("answer", character="Deckhand +0")
    assert "Only a GM, or a team's leader" in await table.ann.press(card, "Finish")
    await table.restart()
    await table.bob.press(card, "Finish")
    assert "8 against" in table.last()
    assert "Engineer +2 · EDU +0 · Kathya +2" in table.last() and "The team succeeds" in table.last()


async def test_a_classic_team_of_three(classic):
    cy = classic.join("Cy")
    await classic.ann.do("character edit", upp="789777")
    await classic.ann.do("character skill", name="Mechanical", level=2)
    await classic.bob.do("character create", name="Dunn", upp="747777", skills="Mechanical 0")
    await cy.do("character create", name="Corvin", upp="777777")
    await classic.ann.do("teamwork", task="mechanical +1")
    card = classic.last()
    await classic.bob.press(card, "Join")
    assert "one character" in await classic.bob.refused("answer", character="Brandt")
    await cy.do("answer", task="-2")
    classic.dice.load(3, 4)
    await classic.wait(2 * DAY)
    assert "8 against" in classic.last()
    assert "3 + 4 · Mechanical +2 · DEX −2 · equipment −1 · helpers +2" in classic.last() and rolls(classic) == 1


async def test_a_secret_tug_is_fought_by_dm(classic):
    await awaken(classic, "Kathya", 9, "Telekinesis")
    unresisted = await classic.ann.do("psi tug", against="Brandt", boost=2)
    assert classic.bob.dms() == [] and "Nothing is waiting" in await classic.bob.do("waiting")
    await classic.gm.press(classic.gm.dms()[-1], "Decline")
    assert "9 of 9" in await classic.ann.do("psi status")

    await awaken(classic, "Brandt", 7, "Telekinesis")
    assert (await classic.ann.do("psi tug", against="Brandt", boost=2)).text == unresisted.text
    challenge = classic.bob.dms()[-1]
    assert "Someone" in challenge and "Kathya" not in challenge
    assert "only 7 are left" in await classic.bob.refused("answer", boost=8)
    classic.dice.load(2, 3)
    await classic.bob.submit(await classic.bob.press(challenge, "Adjust"), boost="1")
    assert "8 against 8+" in classic.gm.dms()[-1]
    assert "PSI +9 · boost +2 · their PSI −7 · their boost −1" in classic.gm.dms()[-1]
    for seat in (classic.ann, classic.bob):
        assert "torn from Brandt's grip" in seat.dms()[-1] and "🎲" not in seat.dms()[-1]
    assert classic.posted() == []


async def test_a_tug_between_known_telekinetics_is_public(table):
    for name in ("Kathya", "Brandt"):
        await awaken(table, name, 8, "Telekinesis", audience="table")
    await table.ann.do("psi tug", against="Brandt", boost=3)
    assert "Kathya against Brandt" in table.last()
    table.dice.load(1, 2)
    await table.wait(2 * DAY)
    assert "Brandt keeps hold" in table.last() and "🎲" not in table.last()


async def test_a_player_cannot_rush_the_other_side(table):
    assert "at least 12 h" in await table.ann.refused("contest", task="dex", against="Brandt", deadline="1m")
    assert "Roll" in (await table.gm.do("contest", task="dex", against="Kathya, Brandt", deadline="1m")).buttons


async def test_a_flat_dm_never_replaces_a_sheet(table):
    assert "has a sheet" in await table.gm.refused("opposed", task="dex", character="Kathya", against="brandt +1")


async def test_a_characteristic_alone_asks_whether_the_skill_stays(table):
    await table.ann.do("opposed", task="stealth", against="Brandt", their_task="mechanic")
    question = await table.bob.do("answer", task="int adv")
    assert list(question.buttons) == ["Mechanic (INT)", "INT alone"]
    await table.bob.press(question, "Mechanic (INT)")
    assert "(advantage) · Mechanic +1 · INT +0" in table.last()


async def test_a_sealed_answer_counts_as_a_roll(table):
    await table.bob.do("damage", amount="10")
    await table.gm.do("contest", task="dex", against="Kathya, Brandt")
    await table.bob.do("answer")
    assert "only until" in await table.bob.refused("damage", onto="DEX")
    assert not (await table.bob.do("character skill", name="Recon 3")).private
    assert "under the old name" in await table.bob.refused("character edit", name="Brand")


async def test_a_leader_cannot_escape_a_helpers_roll_by_retiring(table):
    await table.ann.do("teamwork", task="recon")
    await table.bob.press(table.last(), "Join")
    assert "Settle it first" in await table.ann.refused("character retire")
    await table.gm.do("character retire", character="Kathya")
    assert "no leader" in table.last() and rolls(table) == 1


async def test_a_table_whose_only_gm_is_forgotten_still_sees_what_waits(table):
    await table.gm.do("character create", name="Voss", upp="777777", npc=True)
    await table.gm.do("sheet", character="Voss", share=True)
    await table.ann.do("contest", task="dex", against="Voss")
    question = await table.gm.do("privacy forget")
    await table.gm.press(question, next(iter(question.buttons)))
    assert "⏳ Voss" in await table.ann.do("waiting")


async def test_a_challenger_who_loses_the_power_wins_nothing(table):
    for name in ("Kathya", "Brandt"):
        await awaken(table, name, 8, "Telekinesis", audience="table")
    await table.ann.do("psi tug", against="Brandt")
    await table.gm.do("psi revoke", character="Kathya")
    await table.bob.do("answer")
    assert "The pull fades" in table.last() and "🏆" not in table.last()
