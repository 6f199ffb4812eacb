"""The standard that every card keeps to."""

import pytest

from bot.ui.cards.card import Tone


def tone(message):
    return Tone(message.embed.colour.value)


async def test_a_label_cannot_part_from_its_number(table):
    table.dice.load(6, 3)
    card = await table.ann.do("check", task="recon easy -2[2 parsecs] +1[a very long label that has to wrap]")
    outcome, working = card.embed.description.replace("\xa0", "_").splitlines()
    assert outcome == "✅ **Exceptional success**_· **10**_against_4+_· Effect_+6"
    assert working == "-# 🎲 6 + 3_· Recon_+1_· INT_+1_· 2_parsecs_−2_· a very long label that has to wrap_+1"
    assert "typed in: 2 parsecs −2, a very long label that has to wrap +1" in card


async def test_the_log_keeps_the_odds_and_marks_typed_dms(table):
    await table.ann.do("check", task="recon +2[Recon]")
    page = await table.bob.do("log show")
    assert "Recon +1 · INT +1 · Recon +2✎" in page and "91.7% chance" in page and "✎ typed in" in page


async def test_a_sheet_copied_from_its_card_imports(table):
    await table.ann.do("character create", name="Morn", upp="3A8976", skills="Gun Combat (slug) 2, Vacc Suit 1")
    copied = (await table.ann.do("sheet")).markdown.replace("Morn", "Twin")
    preview = await table.bob.do("character import", text=copied)
    assert "Twin · 3A8976" in preview and "Gun Combat (slug) 2, Vacc Suit 1" in preview and "Save" in preview.buttons


@pytest.mark.parametrize(
    ("attacker", "target", "hit", "miss"),
    [
        ("Thug", "Kathya", Tone.FAILURE, Tone.SUCCESS),
        ("Kathya", "Thug", Tone.SUCCESS, Tone.FAILURE),
        ("Ally", "Thug", Tone.SUCCESS, Tone.FAILURE),
        ("Thug", "Ally", Tone.FAILURE, Tone.SUCCESS),
        ("Kathya", "Brandt", Tone.FAILURE, Tone.PLAIN),
    ],
)
async def test_an_attacks_colour_says_how_it_went_for_the_party(table, attacker, target, hit, miss):
    await table.gm.do("fight start", characters="Kathya, Brandt, Thug +0 1D")
    await table.gm.do("fight join", characters="Ally +0 1D", side="party")
    for dice, expected in (((5, 5, 1), hit), ((1, 2), miss)):
        table.dice.load(*dice)
        task = "slug" if attacker == "Kathya" else "+0"
        await table.gm.do("attack", character=attacker, target=target, task=task, damage="1D")
        assert tone([card for card in table.posted() if f"at {target}" in card][-1]) is expected


async def test_an_npcs_check_is_neither_good_nor_bad(table):
    await table.gm.do("character create", name="Voss", upp="777777", skills="Recon 1", npc=True)
    table.dice.load(6, 6, 6, 6)
    await table.gm.do("check", task="recon", character="Voss")
    assert tone(table.last()) is Tone.PLAIN
    assert tone(await table.ann.do("check", task="recon")) is Tone.SUCCESS


@pytest.mark.parametrize(("dm", "expected"), [("+20", Tone.FAILURE), ("-20", Tone.SUCCESS)])
async def test_a_contest_with_an_npc_takes_the_partys_colour(table, dm, expected):
    await table.gm.do("contest", task="dex", against=f"Kathya, Thug {dm}")
    await table.ann.do("answer")
    assert tone(table.last()) is expected


async def test_no_trophy_stands_beside_a_failure(table):
    table.dice.load(3, 3, 1, 1)
    await table.ann.do("opposed", task="recon", against="Brandt")
    await table.bob.do("answer")
    assert "Kathya fails; Brandt holds" in table.last() and "❌ Brandt" in table.last() and "🏆" not in table.last()


async def test_a_requested_roll_or_one_elsewhere_is_no_repeat(table):
    await table.ann.do("check", task="recon")
    assert "Repeat" not in await table.ann.do("check", table.thread("cargo bay"), task="recon")
    await table.gm.do("request", task="recon", characters="Kathya")
    await table.ann.do("answer")
    assert "Repeat" not in await table.gm.do("log show", roll=3)
    assert "Repeat: try 3, after roll 3" in await table.ann.do("check", task="recon")


async def test_people_are_named_and_no_name_is_stored(table):
    cy = table.join("**Cyrano**")
    await table.gm.do("character transfer", character="Brandt", player=cy)
    cast = await table.ann.do("character list")
    assert "Kathya · Ann" in cast and "Brandt · **Cyrano**" in cast and "<@" not in cast.markdown
    assert "Cyrano" not in "".join(table.stored())
    await table.restart()
    assert f"Brandt · {cy.mention}" in await table.ann.do("character list")


async def test_a_typed_mention_stays_text(table):
    assert f"“{table.bob.mention}”" in await table.ann.do("check", task="recon", note=table.bob.mention)
