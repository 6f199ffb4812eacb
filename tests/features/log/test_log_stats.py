from dataclasses import replace
from itertools import product

import pytest

from bot.core import roll_log
from bot.core.asker import Asker
from bot.core.cast import Actor
from bot.core.rolling import entry
from bot.features.log import stats
from bot.store.rolls import page
from rules.audience import Visibility
from rules.rolls import Attempt, Edge, Modifier


async def test_stats_weigh_the_dice_against_their_edge(table):
    assert "No 2D rolls" in await table.ann.do("log stats")
    table.dice.load(6, 6, 6, 2, 5, 1, 2)
    await table.ann.do("check", task="str")
    await table.ann.do("check", task="str adv")
    await table.bob.do("roll", dice="2D+3")
    for other_dice in ("D66", "3d6kh2", "2d8", "2Dx10", "1D", "2D+1D", "-2D"):
        await table.bob.do("roll", dice=other_dice)
    card = await table.bob.do("log stats", character="Kathya")
    assert card.private and not card.deferred
    assert "2 rolls, averaging 11.50 (7.73 expected)" in card and "2 of 2 succeeded (1.1 expected)" in card
    card = await table.bob.do("log stats")
    assert "3 rolls" in card and "Brandt · 1 roll · 3.00 (7.00)" in card and "Too few" in card
    await table.gm.do("log amend", roll=2, task="dis")
    card = await table.bob.do("log stats", character="Kathya")
    assert "2 rolls, averaging 9.50 (6.27 expected)" in card and "1 of 2 succeeded (0.6 expected)" in card


async def test_a_run_of_luck_is_called_out(table):
    table.dice.load(*[5, 4] * 30)
    for _ in range(30):
        await table.ann.do("roll", dice="2D")
    card = await table.ann.do("log stats")
    assert "Running high" in card and " 9 ▒▒████████████ 30 (3.3)" in card


async def test_the_queries_see_just_what_the_gate_does(table):
    await table.gm.do("character create", name="Spy", upp="777777", npc=True)
    game, rolls, closed = table.bot.game, [], table.private_channel("hideout", table.gm)
    await table.gm.do("campaign channel", closed)
    askers = [Asker(seat.id, places=(table.channel.id,)) for seat in (table.gm, table.ann, table.bob)]
    async with game.play(askers[0]) as play:
        cast = [None, *map(Actor.of, play.campaign.characters.values())]
        cases = product(cast, Visibility, (None, table.ann.id), (False, True), Edge, (table.channel.id, closed.id))
        for character, visibility, roller_id, veiled, edge, channel_id in cases:
            roll = Attempt((Modifier("", 1, concealed=veiled),), 8, play.rules.naturals, edge).roll(table.dice)
            logged = entry(play, character, "check", "Recon", roll)
            rolls.append(replace(logged, visibility=visibility, roller_id=roller_id, channel_id=channel_id))
            play.add_roll(rolls[-1])
    for asker in askers:
        play = await game.look(asker)
        seen = [roll for roll in rolls if play.viewer.sees_roll(roll)]
        rows = await page(game.database, play.viewer.roll_filter(), 1, len(rolls), backwards=False)
        assert roll_log.from_rows(rows, game.dependencies.links) == seen
        for name in (None, "Kathya"):
            readings = [play.viewer.roll(roll).reading for roll in seen if name in (None, roll.character)]
            naturals = [reading.throws[0].value for reading in readings if reading.throws]
            checks = [reading for reading in readings if reading.chance is not None]
            weighed = await stats.weigh(play, name)
            assert [bar.rolled for bar in weighed.bars] == [naturals.count(natural) for natural in range(2, 13)]
            assert (weighed.luck.checks, weighed.luck.successes) == (len(checks), sum(c.success for c in checks))
            assert weighed.luck.expected_successes == pytest.approx(sum(check.chance for check in checks))
        listed = {name for name, _ in (await stats.weigh(play, None)).characters}
        assert listed == {"Kathya", "Brandt", *(["Spy"] if play.is_gm else [])}
