"""Flows that a release left open are played to their ends."""

import re

import pytest

from tests.releases.comparing import (
    fighters,
)
from tests.releases.playing import Rolls, answer, dms, ends, exported, recorded, verdict_of
from tests.wire import eventually

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def test_a_half_answered_request(game):
    here, title = game.at("Drinax"), "Check: Recon"
    [kathya] = [roll for roll in await here.rolls() if (roll["character"], roll["note"]) == ("Kathya", "It moves.")]
    new = await Rolls.watch(here)
    if panel := game.cards.get("request panel"):
        await here.press("gm", panel, "Roll for Corvin")
    else:
        await here.do("gm", "answer", pending=await here.pending("gm", title), character="Corvin")
    await answer(here, "bob", "request", title, task="adv +1[torch]")
    rolls = await new.by_character()
    assert dms(rolls["Brandt"]) == {"Recon": 0, "INT": 0, "fog": -1, "torch": 1} and len(rolls["Brandt"]["dice"]) == 3
    assert dms(rolls["Corvin"]) == {"Recon": 2, "INT": 2, "fog": -1} and rolls["Corvin"]["stand_in"] == "the GM"
    assert {(roll["target"], roll["note"]) for roll in rolls.values()} == {(10, "It moves.")}
    successes = sum(roll["total"] >= 10 for roll in (kathya, *rolls.values()))
    await ends(here, "request", title, f"All rolls are in: {successes} of 3 succeeded")
    if game.knows_places:
        await here.shows(title, "All rolls are in", "🎲 {} + {} · Recon +1 · INT +1 · fog −1".format(*kathya["dice"]))


async def test_a_blind_request(game):
    here, title = game.at("Drinax"), "Check: Investigate"
    new = await Rolls.watch(here)
    assert "🎲" not in (await answer(here, "bob", "blind request", title)).text
    [roll] = (await new.by_character()).values()
    assert (roll["character"], roll["visibility"], dms(roll)["INT"]) == ("Brandt", "blind", 0)
    await ends(here, "blind request", title, "All rolls are in")
    assert not any(title in message.text and "🎲" in message.text for message in here.posted)
    assert roll["number"] not in [seen["number"] for seen in await here.rolls("bob")]


async def test_a_request_that_waits_for_a_choice_of_speciality(game):
    here, title = game.at("Drinax"), "Check: Pilot"
    new = await Rolls.watch(here)
    choice = game.cards.get("answer choice") or await answer(here, "ann", "pilot request", title)
    await here.press("ann", choice, "spacecraft +2")
    assert dms((await new.by_character())["Kathya"]) == {"Pilot": 2, "DEX": 1}
    await ends(here, "pilot request", title, "All rolls are in")


async def test_a_request_in_a_private_channel(game):
    cabin = game.at("cabin")
    new = await Rolls.watch(cabin)
    await answer(cabin, "ann", "private request", "Check: Deception")
    roll = (await new.by_character())["Kathya"]
    assert (roll["note"], dms(roll)) == ("Keep it from Brandt.", {"unskilled": -3, "INT": 1})
    assert "Check: Deception" not in (await cabin.do("gm", "waiting")).text


async def test_a_contest_keeps_its_sealed_dice(game, release):
    here, title = game.at("Drinax"), "Contest: Carouse"
    new = await Rolls.watch(here)
    await answer(here, "cy", "contest", title)
    rolls = await new.by_character()
    assert {name: dms(roll) for name, roll in rolls.items()} == {
        "Kathya": {"Carouse": 1, "SOC": 0, "charm": 1},
        "Brandt": {"Mechanic": 1, "EDU": 0},
        "Corvin": {"Carouse": 2, "SOC": 0},
    }
    assert rolls["Brandt"]["dice"] == release.recording["sealed"][title]["Brandt"]
    assert rolls["Brandt"]["edge"] == "advantage"
    await ends(here, "contest", title, verdict_of(rolls))


async def test_an_opposed_task_that_waits_for_the_gm(game, release):
    here, title = game.at("Drinax"), "Opposed: Mechanic"
    new = await Rolls.watch(here)
    await answer(here, "gm", "opposed", title, "Confirm difficulty")
    rolls = await new.by_character()
    actor, opponent = rolls["Brandt"], rolls["Corvin"]
    assert (actor["target"], dms(actor)) == (10, {"Mechanic": 1, "EDU": 0})
    assert (opponent["target"], dms(opponent)) == (8, {"Recon": 2, "INT": 2})
    assert opponent["dice"] == release.recording["sealed"][title]["Corvin"]
    lead = actor["effect"] - opponent["effect"]
    if lead > 0:
        verdict = "Brandt wins" if actor["success"] else "nobody wins"
    else:
        verdict = "Corvin holds" if lead else "A draw"
    await ends(here, "opposed", title, verdict)


async def test_teamwork_with_a_helper(game, release):
    def chain_dm(effect):
        return next(dm for least, dm in ((6, 3), (1, 2), (0, 1), (-1, -1), (-5, -2), (-99, -3)) if effect >= least)

    here, title = game.at("Drinax"), "Teamwork: Medic"
    # Or the bot would roll for the leader as soon as the team is full.
    await here.do("cy", "away", until="back")
    new = await Rolls.watch(here)
    if game.knows_places:
        await answer(here, "bob", "team", title, "Join")
        assert "full" in (await here.ask("fay", "answer", pending=await here.pending("fay", title))).text
    else:
        await answer(here, "gm", None, title, character="Brandt")
    await answer(here, "cy", "team", title, "Finish")
    rolls = await new.by_character()
    assert rolls["Kathya"]["dice"] == release.recording["sealed"][title]["Kathya"]
    links = {name: chain_dm(rolls[name]["effect"]) for name in ("Kathya", "Brandt")}
    assert dms(rolls["Corvin"]) == {"Medic": 2, "EDU": 1, "Steady Hands": 1, **links}
    await ends(here, "team", title, "The team succeeds" if rolls["Corvin"]["total"] >= 8 else "The team fails")


async def test_a_secret_tug_with_a_boost(game):
    here, letters = game.at("Drinax"), game.people["bob"].dm.messages
    new, read = await Rolls.watch(here), list(letters)
    await answer(here, "bob", "tug", "Telekinetic tug", boost=1)
    roll = (await new.by_character())["Kathya"]
    assert dms(roll) == {"PSI": 14, "boost": 2, "their PSI": -9, "their boost": -1}
    verdict = "torn from Brandt's grip" if roll["success"] else "Brandt keeps hold"
    [letter] = await eventually(lambda: [one for one in letters if one not in read and verdict in one.text])
    assert "Kathya" not in letter.text and "🎲" not in letter.text
    assert not any("tug" in message.text for message in here.posted)
    assert "8 of 14" in (await here.do("ann", "psi status", character="Kathya")).text


async def test_a_blow_that_waits_for_a_tap(game, release):
    here, title = game.at("Drinax"), release.recording["cards"]["blow"]["body"]["embeds"][0]["title"]
    await answer(here, "bob", "blow", title, "Take it")
    assert sum((await exported(here, "Pell"))["wounds"]) == int(title.split()[0])
    await ends(here, "blow", title)
    if game.knows_places:
        await here.shows("Pell", f"{title.split()[0]} damage")


async def test_two_fights_and_a_contest_against_one_of_a_group(game, release):
    brawl, port, cards = game.at("brawl"), game.at("post"), game.cards

    async def tracker(place):
        return (await place.do("gm", "fight show")).text

    def as_recorded(place):
        return fighters(recorded(release, place, "gm", "fight show")[0]["text"])

    if not game.knows_places:
        paused = await game.people["gm"].autocomplete("fight resume", in_=brawl.channel, fight="Guard")
        await brawl.do("gm", "fight resume", fight=next(iter(paused.choices.values())))
    assert fighters(await tracker(brawl)) == as_recorded("brawl")
    new = await Rolls.watch(brawl)
    await answer(brawl, "gm", "group contest", "Contest: END")
    rolls = await new.by_character()
    assert {name: dms(roll) for name, roll in rolls.items()} == {"Ishara": {"END": 1}, "Guard 2": {"END": -3}}
    await ends(brawl, "group contest", "Contest: END", verdict_of(rolls))

    await (brawl.press("eve", cards["brawl fight"], "Done") if cards else brawl.do("eve", "fight done"))
    assert "the opposition's turn" in await tracker(brawl)
    await brawl.do("gm", "attack", character="Thug", target="Ishara", task="+5")
    attack, damage = (await brawl.rolls())[-2:]
    assert attack["total"] == sum(attack["dice"]) + 1 + 5 and len(damage["dice"]) == 2
    await brawl.do("gm", "damage", character="Guard 2", amount="3")
    await brawl.do("gm", "heal", character="Thug", amount="1")
    lines = await tracker(brawl)
    assert re.search(r"Guard 2.*STR 8 DEX 7 END 0\n", lines) and re.search(r"Thug.*END 5\n", lines), lines
    assert (await exported(brawl, "Guard"))["wounds"] == [0, 0, 0]
    await brawl.do("gm", "fight end")
    if game.knows_places:
        await brawl.shows("The fight is over")

    if port.channel is brawl.channel:
        await port.do("gm", "fight resume")
    assert fighters(await tracker(port)) == as_recorded("post")
    if cards:
        await game.at("Drinax").do("co_gm", "character create", name="Latecomer", upp="777777")
        await port.press("co_gm", cards["port fight"], "Join")
        assert "Latecomer" in await tracker(port)
    await port.do("fay", "attack", target="Pirate 1", task="melee (blade) +30", damage="1D")
    lines = await tracker(port)
    assert re.search(r"💀 Pirate 1", lines) and not re.search(r"Pirate 2.*hurt", lines) and "Tam's turn" not in lines
    await port.do("gm", "fight end")
    assert "Fight" not in (await port.do("gm", "waiting")).text


async def test_a_classic_contest_with_a_second_characteristic(game):
    here, title = game.at("Regina"), "Contest: STR, with INT"
    new = await Rolls.watch(here)
    await answer(here, "bob", "reminder", title)
    rolls = await new.by_character()
    assert (dms(rolls["Jamison"]), dms(rolls["Marc"])) == ({"STR": 8, "twice the INT": 1}, {"STR": 10})
    await ends(here, "classic contest", title, verdict_of(rolls))


async def test_a_classic_opposed_task(game):
    here, title = game.at("Regina"), "Opposed: Communications"
    new = await Rolls.watch(here)
    await answer(here, "bob", "classic opposed", title, task="falconry")
    [roll] = (await new.by_character()).values()
    assert dms(roll) == {"Communications": 2, "INT": 3, "Marc's Falconry": -1, "Marc's INT": 1}
    await ends(here, "classic opposed", title, "Jamison wins" if roll["success"] else "Jamison fails; Marc holds")


async def test_a_classic_team(game):
    here, title = game.at("Regina"), "Teamwork: Mechanical"
    new = await Rolls.watch(here)
    await answer(here, "ann", "classic team", title, "Finish")
    [roll] = (await new.by_character()).values()
    assert dms(roll) == {"Mechanical": 2, "DEX": 1, "Tinker": 1, "equipment": 1, "helpers": 1}
    await ends(here, "classic team", title, "The team succeeds" if roll["success"] else "The team fails")


async def test_a_declined_tug_gives_its_boost_back(game):
    here = game.at("Regina")
    assert "4 of 10" in (await here.do("ann", "psi status")).text
    await answer(here, "gm", "unresisted tug", "Telekinetic tug", "Decline")
    assert "7 of 10" in (await here.do("ann", "psi status")).text


async def test_a_request_whose_card_was_never_sent(game):
    here = game.at("Regina")
    new = await Rolls.watch(here)
    if game.cards:
        await here.press("bob", await here.shows("Check: Forgery"), "Roll")
    else:
        await answer(here, "bob", None, "Check: Forgery")
    assert dms((await new.by_character())["Marc"]) == {"unskilled": -4, "DEX": 1}
    await ends(here, None, "Check: Forgery", "All rolls are in")
