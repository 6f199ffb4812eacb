"""This version opens what each release stored, shows it as that release did, and plays on.

Starting the bot is the slow part, so the tests share a few processes. Each uses things that no other test changes.
"""

import gzip
import json
import re
import sqlite3
from contextlib import closing
from copy import copy
from functools import partial

import pytest
import pytest_asyncio

from bot.host.snapshots import verify
from tests.releases.comparing import (
    OUTSIDERS,
    as_imported,
    asked,
    differences,
    fighters,
    lasting_views,
    portable_views,
    unchanged_views,
    without_card_links,
    without_expiry,
)
from tests.releases.facts import facts
from tests.releases.server import HOMES, RELEASES, VERSIONS, Release, final, is_refusal, rebuilt
from tests.wire import File, Loopback, Message, eventually
from tests.wire.releases import EXPORTED, PLAYERS, VERSION
from tests.wire.table import Table, roll_number, stored_rolls

shared = partial(pytest_asyncio.fixture, scope="module", loop_scope="module")
pytestmark = pytest.mark.asyncio(loop_scope="module")

LIVE = ("Drinax", "Regina")
SECRETS = ("Brandt sleep", "his key", "keeps watch", "Keep it from Brandt", "Moth")
PROMISED = ("number", "at", "character", "dice", "kept", "modifiers", "total", "target", "success", "note")


@pytest.fixture(scope="module", params=VERSIONS)
def release(request):
    return Release(request.param)


async def serving(release, folder):
    release.write_database(folder)
    async with rebuilt(release) as server:
        await server.launch(folder)
        await server.delivered()
        yield server
        await server.stop()
        verify(server.bot.database)


@shared
async def untouched(release, tmp_path_factory):
    """The release's database, for tests that only look."""
    async for server in serving(release, tmp_path_factory.mktemp("untouched")):
        yield server


@shared
async def upgraded(release, tmp_path_factory):
    """The release's database, for tests that play."""
    async for server in serving(release, tmp_path_factory.mktemp("upgraded")):
        yield server


@shared
async def restored(release, tmp_path_factory):
    """The release's backup, restored. It carries a checksum, so it is as old as it really is."""
    folder, release = tmp_path_factory.mktemp("restored"), Release(release.version, move_times=False)
    (folder / "backup.db").write_bytes(gzip.decompress((release.folder / "backup.db.gz").read_bytes()))
    async with rebuilt(release) as server:
        restore = await server.discord.run(folder, "restore", "backup.db")
        assert restore.exit_code == 0, restore.log
        await server.launch(folder)
        await server.delivered()
        server.cards = {}
        # Compared here, before any test has played on it.
        views = [view for name in LIVE for view in lasting_views(release, name)]
        server.differences = await differences(server, views, adjust=partial(without_card_links, release))
        yield server
        await server.stop()


async def export_and_import(place, server, **options):
    [file] = await place.files("gm", "campaign export")
    return await server.import_campaign(File(file.name, file.data), **options)


def played_in(server, drinax, regina):
    """The server, with each of a campaign's places standing for the one channel into which it was imported."""
    moved = copy(server)
    moved.cards = {}
    moved.places = dict.fromkeys(("channel", "brawl", "post", "cabin"), drinax.channel)
    moved.places |= dict.fromkeys(("outside", "screen"), regina.channel)
    return moved


async def import_both(server, release, suffix):
    return [await server.import_campaign(release.campaign_file(name), name=f"{name} {suffix}") for name in LIVE]


@shared
async def imported(upgraded, release):
    """The release's campaign files, imported on the server that they came from."""
    return played_in(upgraded, *await import_both(upgraded, release, "at home"))


@shared
async def imported_elsewhere(upgraded, release):
    """The same on another server, where the files are all that there is to go by."""
    server = await upgraded.elsewhere()
    server.knows_places = False
    return played_in(server, *await import_both(server, release, "abroad"))


@shared
async def imported_twice(upgraded, release):
    """Imported on their own server, exported by this version, and imported on another."""
    places, server = await import_both(upgraded, release, "in passing"), await upgraded.elsewhere()
    return played_in(server, *[await export_and_import(place, server) for place in places])


@pytest.fixture(params=["upgraded", "restored", "imported", "imported_elsewhere", "imported_twice"])
def game(request, release):
    """The recorded game, by each way that it can reach this version. Only an upgrade keeps its `cards`."""
    return request.getfixturevalue(request.param)


def recorded(release, place, who, command, **options):
    [view] = [view for view in release.recording["views"] if asked(view) == (place, who, command, options)]
    return view["pages"]


def dms(roll):
    """A roll's modifiers, which must add up to its total."""
    assert roll["total"] == sum(roll["kept"]) + sum(dm["value"] for dm in roll["modifiers"]), roll
    return {dm["label"]: dm["value"] for dm in roll["modifiers"]}


class Rolls:
    """Those that are made in a campaign from now on."""

    @classmethod
    async def watch(cls, place):
        self = cls()
        self.place, self.before = place, len(await place.rolls())
        return self

    async def by_character(self):
        rolls = (await self.place.rolls())[self.before :]
        assert len({roll["character"] for roll in rolls}) == len(rolls), rolls
        return {roll["character"]: roll for roll in rolls}


async def answer(place, who, card, title, label="Roll", **typed):
    """Presses a flow's recorded button, or uses /answer where the recorded buttons do not apply."""
    if not (message := place.server.cards.get(card)):
        action = label.lower() if label in ("Finish", "Decline") else "roll"
        return await place.do(who, "answer", pending=await place.pending(who, title), action=action, **typed)
    if typed:
        return await place.fill(who, message, "Adjust", **{name: str(value) for name, value in typed.items()})
    return await place.press(who, message, label)


async def ends(place, card, title, verdict=None):
    """The result is posted, unless nothing is known of who could read the place where the flow began."""
    assert title not in (await place.do("gm", "waiting")).text
    if verdict and place.server.knows_places:
        await place.shows(title, verdict)
    if message := place.server.cards.get(card):
        await eventually(lambda: message.deleted)


def verdict_of(rolls):
    best = max(roll["total"] for roll in rolls.values())
    winners = [name for name, roll in rolls.items() if roll["total"] == best]
    return f"{winners[0]} wins" if len(winners) == 1 else "A draw"


async def exported(place, name):
    data, _ = await place.files("gm", "character export", character=name)
    return json.loads(without_expiry(data.data.decode()))


async def test_this_version_is_recorded():
    assert VERSION in VERSIONS, "Run `make fixture`"


# What people see


@pytest.mark.parametrize(("campaign", "who"), [(name, who) for name in LIVE for who in ("gm", *PLAYERS[name])])
async def test_everybody_sees_what_they_saw(untouched, release, campaign, who):
    found = await differences(untouched, unchanged_views(release, campaign, who))
    assert not found, found


async def test_an_outsider_sees_what_they_saw_before_the_private_scene(untouched, release):
    # These also count the public roll that came after it, and are checked in the next tests.
    later = [("log show", {}), ("log export", {}), ("log stats", {}), ("log stats", {"character": "Oskar"})]
    views = [view for view in release.recording["outsiders_views"] if (view["command"], view["options"]) not in later]
    found = await differences(untouched, views, adjust=lambda text: re.sub(r"(?m)^\d+ rolls · ", "", text))
    assert not found, found


@pytest.mark.parametrize("who", OUTSIDERS)
async def test_no_view_tells_an_outsider_of_the_private_scene(untouched, release, who):
    views = [view for view in release.recording["views"] if (view["campaign"], view["who"]) == ("Drinax", who)]
    # A refusal repeats the name that was typed.
    views = [view for view in views if view["options"].get("character") != "Moth"]
    assert any(secret in json.dumps(views) for secret in SECRETS)
    now = json.dumps([await untouched.at(v["place"]).view(who, v["command"], v["options"]) for v in views])
    assert [secret for secret in SECRETS if secret in now] == []


def outsiders_rolls(release):
    [view] = [view for view in release.recording["outsiders_views"] if view["command"] == "log export"]
    [text] = view["pages"][0]["files"].values()
    return json.loads(text)["rolls"]


async def test_an_outsiders_log_has_no_private_roll_and_no_mark_of_one(untouched, release):
    here, known = untouched.at("Drinax"), outsiders_rolls(release)
    *earlier, last = await here.rolls("bob")
    assert [{key: roll[key] for key in known[0]} for roll in earlier] == known
    assert (last["note"], last["repeat_of"]) == ("in the open", None)
    listed = "\n".join(page["text"] for page in await here.view("bob", "log show", {}))
    assert [int(n) for n in re.findall(r"\*\*[\[\\]#(\d+)", listed)] == [r["number"] for r in (last, *known[::-1])]
    assert f"repeat of {last['number'] - 1}" not in listed
    assert "🔁" not in (await here.do("bob", "log show", roll=last["number"])).text
    for number in range(known[-1]["number"] + 1, last["number"]):
        assert is_refusal(await here.ask("bob", "log show", roll=number)), number


async def test_an_outsiders_statistics_count_no_private_roll(untouched, release):
    def count(text):
        return int(re.search(r"(\d+) rolls?, averaging", text)[1])

    here = untouched.at("Drinax")
    [before] = [v for v in release.recording["outsiders_views"] if (v["command"], v["options"]) == ("log stats", {})]
    assert count((await here.do("bob", "log stats")).text) == count(before["pages"][0]["text"]) + 1
    assert count((await here.do("bob", "log stats", character="Oskar")).text) == 1


async def test_a_player_does_not_see_their_characters_time_as_a_hidden_npc(untouched, release):
    def entries(pages):
        return re.findall(r"\*\*\d+\*\* · (.*)", "\n".join(page["text"] for page in pages))

    then = entries(recorded(release, "Drinax", "gm", "character history", character="Sable"))
    now = entries(await untouched.at("Drinax").view("cy", "character history", {"character": "Sable"}))
    transfer = then.index("Handed to a player")
    assert now in (then[:transfer], then[: transfer + 1])


async def test_a_restored_backup_shows_the_same(restored):
    assert not restored.differences, restored.differences


# Buttons that change nothing


@pytest.mark.parametrize(
    ("card", "who", "command", "options"),
    [
        ("log", "ann", "log show", {}),
        ("filtered log", "gm", "log show", {"character": "Kathya"}),
        ("long history", "gm", "character history", {"campaign": True}),
    ],
)
async def test_older_turns_the_page(untouched, release, card, who, command, options):
    page = await untouched.at("Drinax").press(who, untouched.cards[card], "Older")
    assert not facts(recorded(release, "Drinax", who, command, **options)[1]["text"], release) - facts(
        page.text, release
    )


async def test_help_turns_to_a_topic(untouched):
    assert "/attack" in (await untouched.at("Drinax").press("ann", untouched.cards["help"], "Fights")).text


async def test_more_opens_the_panel_of_its_own_flow(untouched):
    for name, card in untouched.cards.items():
        if "More" in card.buttons and name not in ("tug", "earlier turn", "deleted request", "help"):
            panel = await untouched.at("Drinax").press("gm", card, "More")
            assert panel.body["embeds"][0]["title"] in card.body["embeds"][0]["title"], name


async def test_buttons_whose_time_has_passed_are_refused(untouched):
    for card, label in (("finished waiting", "Roll #2"), ("earlier turn", "Done")):
        assert is_refusal(await final(await untouched.people["eve"].press(untouched.cards[card], label))), card
    assert is_refusal(await final(await untouched.people["ann"].press(untouched.cards["deleted request"], "Roll")))


# Open flows, played to their ends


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


# Other buttons


async def test_the_buttons_of_waiting_and_of_a_panel(upgraded):
    here, cards = upgraded.at("Regina"), upgraded.cards
    new = await Rolls.watch(here)
    await here.press("cy", cards["waiting"], list(cards["waiting"].buttons)[-1])
    roll = (await new.by_character())["Loren"]
    assert (roll["title"], roll["visibility"]) == ("Hunting (INT)", "private")
    await ends(here, "classic request", "Check: Hunting", "All rolls are in")

    panel = cards["spare panel"]
    unpressed = Message(panel.channel, panel.body, asker=panel.asker)
    await here.press("gm", panel, "Nudge")
    assert (await here.shows("Still waiting", "Bribery")).pings == {upgraded.people["cy"].id}
    await here.press("gm", unpressed, "Call off")
    await ends(here, "spare request", "Check: Bribery", "Called off")


async def test_a_choice_of_speciality_for_a_check(upgraded):
    here = upgraded.at("Drinax")
    new = await Rolls.watch(here)
    await here.press("ann", upgraded.cards["check choice"], "sensors +3")
    roll = (await new.by_character())["Kathya"]
    assert (roll["target"], roll["note"]) == (10, "all night")
    assert dms(roll) == {"Electronics": 3, "END": 0, "Old Spacer": 2}


async def test_a_choice_of_speciality_for_an_attack(upgraded):
    here = upgraded.at("Drinax")
    await here.press("ann", upgraded.cards["attack choice"], "energy +2")
    attack, damage = (await here.rolls())[-2:]
    assert dms(attack) == {"Gun Combat": 2, "DEX": 1, "": 10} and len(damage["dice"]) == 1
    assert sum((await exported(here, "Drone"))["wounds"]) == damage["total"]


async def test_import_previews(upgraded, release):
    here, cards = upgraded.at("Drinax"), upgraded.cards
    await here.press("bob", await here.press("bob", cards["update preview"], "Update Pell"), "Save")
    pell = await exported(here, "Pell")
    assert (pell["upp"], pell["skills"]) == ("999778", {"Steward": 2})

    preview = await here.press("gm", cards["doubtful preview"], "877777")
    for label in ("Stealth 2", "Make an NPC", "Save"):
        preview = await here.press("gm", preview, label)
    ulf = await exported(here, "Ulf")
    assert (ulf["upp"], ulf["skills"]) == ("877777", {"Stealth": 2})

    await here.press("gm", cards["gifted preview"], "Save")
    kathya = json.loads(without_expiry(release.character_file("Kathya.json").data.decode()))
    assert await exported(here, "Twin") == kathya | {"name": "Twin"}

    await here.press("eve", await here.fill("eve", cards["preview"], "Correct", name="Nell"), "Save")
    await here.do("eve", "character switch", name="Ishara")
    nell = await exported(here, "Nell")
    assert (nell["upp"], nell["skills"]) == ("7A8976", {"Medic": 1, "Recon": 2})


async def test_a_wound_is_moved(upgraded):
    here = upgraded.at("Drinax")
    await here.press("cy", upgraded.cards["wound"], "Move to STR")
    assert (await exported(here, "Rook"))["wounds"] == [3, 0, 6]


async def test_a_gms_own_character_becomes_an_npc(upgraded):
    here = upgraded.at("Regina")
    await here.press("gm", upgraded.cards["own character"], "Make it a hidden NPC")
    assert "NPC" in (await here.do("gm", "sheet", character="Frank")).text


async def test_a_gm_replies_to_a_hidden_roll(upgraded):
    card, letters = upgraded.cards["hidden roll"], upgraded.people["ann"].dm.messages
    await upgraded.at("Drinax").fill("gm", card, "Reply privately", "Nobody heard you.")
    [letter] = await eventually(lambda: [letter for letter in letters if "Nobody heard you." in letter.text])
    assert f"About roll {roll_number(card)}" in letter.text


async def test_a_post_still_has_its_author_and_an_unsent_one_its_words(upgraded):
    people, post, here = upgraded.people, upgraded.cards["post"], upgraded.at("Drinax")
    author = await final(await people["bob"].menu("Who wrote this?", post))
    assert "ann" in facts(author.text, upgraded.release)
    assert is_refusal(await final(await people["bob"].menu("Edit post", post)))
    await people["ann"].submit(await people["ann"].menu("Edit post", post), "Stay very low.")
    await here.shows("Stay very low.", "Kathya · Recon")
    await people["eve"].submit(await people["eve"].press(upgraded.cards["unsent post"], "Edit and try again"))
    assert (await here.shows("Blast it all.")).body["username"] == "Ishara"


async def test_a_held_letter_is_kept_until_it_is_acknowledged(upgraded):
    here, hal = upgraded.at("Regina"), upgraded.people["hal"]

    async def letter_after_a_reply():
        reply = await hal.slash("tech show", in_=here.channel)
        return (await eventually(lambda: [one for one in reply.followups if "Old Debt" in one.text], seconds=3))[0]

    assert "Got it" in (await letter_after_a_reply()).buttons
    await here.press("hal", await letter_after_a_reply(), "Got it")


async def test_a_deleted_campaign_comes_back_whole(upgraded, release):
    here = upgraded.at("Reft")
    await here.press("gm", upgraded.cards["deletion"], "Undo")
    found = await differences(upgraded, lasting_views(release, "Reft"))
    assert not found, found
    await answer(here, "ann", None, "Check: Admin")
    await ends(here, None, "Check: Admin", "All rolls are in")


# History, and clocks that were running


async def test_a_recorded_undo_button(upgraded):
    here, page = upgraded.at("Drinax"), upgraded.cards["history"]
    assert (await exported(here, "Oskar"))["skills"] == {"Admin": 3, "Broker": 1, "Streetwise": 1}
    for label in ("Undo 1", "Undo 2"):
        await here.press("ann", page, label)
    assert (await exported(here, "Oskar"))["skills"] == {"Admin": 2, "Streetwise": 1}
    assert is_refusal(await final(await upgraded.people["ann"].press(page, "Undo 1")))


async def test_each_kind_of_recorded_change_is_undone(game):
    here = game.at("Drinax")
    page = await here.do("gm", "character history", character="Sable")
    for number in range(1, 11):
        await here.press("gm", page, f"Undo {number}")
    sable = await exported(here, "Sable")
    assert (sable["upp"], sable["wounds"], sable["armour"], sable["weapons"]) == ("B98666", [0, 0, 0], 0, [])
    assert sable["skills"] == {"Deception": 2, "Gun Combat (slug)": 1, "Recon": 2}
    assert not any(sable["assigned"].values())
    assert "artificial" not in (await here.ask("gm", "psi status", character="Sable")).text


async def test_a_repeat_and_a_failed_purchase_are_remembered(upgraded):
    here = upgraded.at("Drinax")
    last = [roll for roll in await here.rolls() if roll["title"] == "Stealth (DEX)"][-1]
    assert f"after roll {last['number']}" in (await here.do("ann", "check", task="stealth")).text
    refusal = await here.ask("bob", "buy", item="Scanner", price="1,500")
    assert is_refusal(refusal) and "only a GM" in refusal.text


async def test_a_recorded_roll_is_amended_again(upgraded):
    here = upgraded.at("Drinax")
    [before] = [roll for roll in await here.rolls() if "Zoë" in (roll["note"] or "")]
    await here.do("gm", "log amend", roll=before["number"], task="stealth")
    [after] = [roll for roll in await here.rolls() if roll["number"] == before["number"]]
    assert (after["dice"], dms(after)) == (before["dice"], {"Stealth": 2, "DEX": 1, "dark": -1, "Light Step": 1})
    assert after["amendments"][:2] == before["amendments"] and len(after["amendments"]) == 3


# Files


@pytest.mark.parametrize("where", ["on the same server", "on another server"])
@pytest.mark.parametrize("campaign", HOMES)
async def test_a_campaign_file_imports_whole_and_goes_round_again(upgraded, release, campaign, where):
    same = where == "on the same server"
    server = upgraded if same else await upgraded.elsewhere()
    views, adjust = portable_views(release, campaign), partial(as_imported, release, links=same)
    place = await server.import_campaign(release.campaign_file(campaign), name=f"{campaign} once")
    found = await differences(server, views, place=place, adjust=adjust)
    assert not found, found
    place = await export_and_import(place, server, name=f"{campaign} twice")
    found = await differences(server, views, place=place, adjust=adjust)
    assert not found, found


@pytest.mark.parametrize("where", ["on the same server", "on another server"])
async def test_an_import_tells_an_outsider_nothing_of_the_private_scene(upgraded, release, where):
    server = upgraded if where == "on the same server" else await upgraded.elsewhere()
    place = await server.import_campaign(release.campaign_file("Drinax"), name="Drinax in public")
    await server.delivered()
    seen = [message.text for message in place.posted] + [json.dumps(await place.rolls("bob"))]
    assert [secret for secret in SECRETS for text in seen if secret in text] == []
    assert "Deception" not in (await place.do("bob", "waiting")).text
    assert "Where does Brandt sleep?" in json.dumps(await place.rolls("ann"))


async def test_an_imported_log_links_to_messages_that_exist(upgraded, release):
    [recorded_log] = recorded(release, "Drinax", "gm", "log export")[0]["files"].values()
    then = [roll["link"] for roll in json.loads(recorded_log)["rolls"]]
    place = await upgraded.import_campaign(release.campaign_file("Drinax"), name="Drinax with links")
    await upgraded.delivered()
    for link in {roll["link"] for roll in await place.rolls()} - {*then}:
        *_, channel, message = link.split("/")
        assert upgraded.discord.messages[int(message)].channel.id == int(channel)


@pytest.mark.parametrize("name", EXPORTED)
async def test_a_characters_exports_import_the_same(upgraded, release, name):
    here, player = upgraded.at(EXPORTED[name]), upgraded.people["dee"]
    data = json.loads(without_expiry(release.character_file(f"{name}.json").data.decode()))
    # A stat block gives no gifts, and holds no portrait.
    plain = {"assigned": {"wealth": None, "talents": [], "psionics": None}, "portrait": None}
    for copy_name, suffix, expected in (("File", "json", data), ("Block", "txt", data | plain)):
        file, copy_name = release.character_file(f"{name}.{suffix}"), f"{copy_name} of {name[::-1].title()}"
        await here.press(
            "gm", await here.do("gm", "character import", file=file, name=copy_name, player=player), "Save"
        )
        assert await exported(here, copy_name) == expected | {"name": copy_name}


# Other databases


@pytest.mark.parametrize(("sound", "damaged"), [('"sheet":{', '"sheet";{'), ('"scores"', '"scares"')])
async def test_one_damaged_character_stops_no_other_campaign(tmp_path, sound, damaged):
    release = Release("0.1.0")
    with closing(sqlite3.connect(release.write_database(tmp_path))) as database, database:
        damage = """UPDATE characters SET data = replace(data, ?1, ?2) WHERE instr(data, ?1) AND data LIKE '%"Rook"%'"""
        assert database.execute(damage, (sound, damaged)).rowcount == 1
    async with rebuilt(release) as server:
        await server.launch(tmp_path)
        regina = server.at("Regina")
        await regina.shows("Check: Forgery")
        found = await differences(server, lasting_views(release, "Regina"))
        assert not found, found
        await answer(regina, "bob", "classic contest", "Contest: STR")
        await eventually(lambda: server.cards["classic contest"].deleted)
        await server.at("Reft").do("gm", "campaign restore")
        assert roll_number(await server.at("Reft").do("ann", "check", task="recon")) == 2
        assert await server.bot.stop() == 0


async def test_the_first_recorded_database_is_played_on(tmp_path):
    """A smaller one, which was recorded before the others and has no folder."""
    async with Loopback() as discord:
        guild, about = discord.guild, json.loads((RELEASES / "0.1.0.json").read_text())
        people = {name: guild.add_member(name) for name in ("gm", "ann", "bob")}
        request = Message(guild.channel, about["request"]["body"])
        things = {"guild": guild, "channel": guild.channel, **people}
        ids = {id: things[name].id for name, id in about["ids"].items()} | {about["request"]["id"]: request.id}
        dump = (RELEASES / "0.1.0.sql").read_text(encoding="utf-8")
        (tmp_path / "data").mkdir()
        with closing(sqlite3.connect(tmp_path / "data/xboat.db")) as database:
            database.executescript(re.sub(r"\d{18,}", lambda id: str(ids.get(int(id[0]), id[0])), dump))

        bot = await discord.launch(tmp_path)
        log = await Table(people["gm"], []).exported_log()
        assert [[roll[key] for key in PROMISED] for roll in log] == [
            [roll[key] for key in PROMISED] for roll in about["log"]
        ]
        for who, command, options, shown, hidden in about["facts"]:
            text = (await people[who].slash(command, **options)).message.text
            assert [word for word in shown + hidden if word in text] == shown, (command, text)
        await people["ann"].press(request, "Roll")
        await eventually(lambda: request.edits or request.deleted)
        assert await bot.stop() == 0
    assert "ERROR" not in bot.log, bot.log
    assert max(stored_rolls(bot.database)) == len(log) + 1
    verify(bot.database)
