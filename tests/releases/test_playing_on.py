"""A release's other buttons, history, files and databases work in this version."""

import json
import re
import sqlite3
from contextlib import closing
from functools import partial

import pytest

from bot.host.snapshots import verify
from tests.releases.comparing import (
    as_imported,
    differences,
    lasting_views,
    portable_views,
    without_expiry,
)
from tests.releases.facts import facts
from tests.releases.playing import PROMISED, SECRETS, Rolls, answer, dms, ends, export_and_import, exported, recorded
from tests.releases.server import HOMES, RELEASES, Release, final, is_refusal, rebuilt
from tests.wire import Loopback, Message, eventually
from tests.wire.releases import EXPORTED
from tests.wire.table import Table, roll_number, stored_rolls

pytestmark = pytest.mark.asyncio(loop_scope="module")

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
