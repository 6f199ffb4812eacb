"""A whole game on the installed `xboat` process, starting from the database of the first release."""

import re

from bot.host.snapshots import verify, verify_backup
from tests.releases.server import Release, rebuilt
from tests.wire import File
from tests.wire.table import roll_number

LOOK_UPS = ("sheet", "psi status", "character history")


async def checks_and_a_request(here):
    recorded = await here.rolls()
    check = await here.do("ann", "check", task="stealth adv # through the hold")
    assert roll_number(check) == recorded[-1]["number"] + 1
    assert "Stealth +2 · DEX +1 · Light Step +1" in check.text and "Marked" not in check.text
    assert "Xenolore +1 · EDU +0" in (await here.do("ann", "check", task="xenolore (aslan)")).text

    await here.do("gm", "request", task="navigation", characters="Kathya, Brandt", note="Which way?")
    card = await here.shows("Check: Navigation")
    await here.press("ann", card, "Roll")
    await here.do("bob", "check", task="navigation")
    successes = sum(roll["success"] for roll in (await here.rolls())[-2:])
    await here.shows("Check: Navigation", f"All rolls are in: {successes} of 2 succeeded")


async def a_contest(here):
    await here.do("cy", "away", until="back")
    await here.do("ann", "contest", task="gambler +20", against="Corvin")
    await here.press("cy", await here.shows("Contest: Gambler"), "Roll")
    await here.shows("Contest: Gambler", "Kathya wins")


async def purchases(here):
    # The house ladder makes this affordable.
    assert "affordable" in (await here.do("ann", "buy", item="Scanner", price="9k")).text
    rolled = await here.do("ann", "buy", item="Drone", price="9,001")
    assert "Average 8+" in rolled.text and "Wealth +1" in rolled.text
    assert ("Bought." in rolled.text) == (await here.rolls())[-1]["success"]


async def psionics(here):
    used = await here.do("ann", "psi use", power="Read Surface Thoughts", target="the purser", dm=20)
    assert used.private and "Telepathy +2" in used.text and "2 points spent · 6 of 14 left" in used.text
    assert "Probe" not in (await here.do("ann", "psi status")).text
    await here.do("gm", "psi reveal", character="Kathya", power="Probe")
    await here.do("gm", "psi rest", hours=6, character="Kathya")
    status = (await here.do("ann", "psi status")).text
    assert "Probe" in status and "9 of 14" in status


async def a_fight(here):
    await here.do("gm", "fight start", characters="Kathya, Brandt, Raider +0 1D x2")
    if "the opposition's turn" in (await here.do("gm", "fight show")).text:
        await here.do("gm", "fight done")
    assert "Raider 1 is dead" in (await here.do("ann", "attack", target="Raider 1", task="+30")).text
    await here.press("bob", await here.shows("the party's turn", "☑️ Kathya"), "Done")
    await here.do("gm", "attack", character="Raider 2", target="Brandt", task="-20")
    await here.do("gm", "damage", character="Brandt", amount="4")
    assert "Raider 2 is dead" in (await here.do("ann", "attack", target="Raider 2", task="+30")).text
    assert "One side is down" in (await here.do("gm", "fight show")).text
    await here.do("gm", "fight end")
    await here.shows("The fight is over")


async def an_undo(here):
    assert "END **4**/8" in (await here.do("bob", "sheet")).text
    await here.press("gm", await here.do("gm", "character history", character="Brandt"), "Undo 1")
    assert "END **8** " in (await here.do("bob", "sheet")).text


async def the_campaign(place):
    """As its GM sees it, without what depends on where it is played."""
    rolls = [roll | {"link": None} for roll in await place.rolls()]
    cast = ("Kathya", "Brandt", "Corvin", "Warden")
    pages = [await place.view("gm", command, {"character": name}) for name in cast for command in LOOK_UPS]
    # Someone whom the bot has not seen since it started is mentioned, not named.
    users = place.server.discord.users
    return rolls, re.sub(r"<@(\d+)>", lambda mention: users[int(mention[1])].name, str(pages))


async def test_a_whole_game_after_an_upgrade(tmp_path):
    release = Release("0.1.0")
    release.write_database(tmp_path)
    async with rebuilt(release) as server:
        await server.launch(tmp_path)
        here = server.at("Drinax")
        for scene in (checks_and_a_request, a_contest, purchases, psionics, a_fight, an_undo):
            await scene(here)
        played = await the_campaign(here)

        await server.stop()
        await server.launch(tmp_path)
        assert await the_campaign(here) == played
        # A card that the release posted, two starts ago.
        await here.press("cy", server.cards["contest"], "Roll")
        assert re.search("wins|A draw", (await here.shows("Contest: Carouse", "🎲")).text)

        played = await the_campaign(here)
        [file] = await here.files("gm", "campaign export")
        moved = await (await server.elsewhere()).import_campaign(File(file.name, file.data))
        assert await the_campaign(moved) == played
        assert roll_number(await moved.do("ann", "check", task="survival")) == played[0][-1]["number"] + 1

        for arguments in (["backup", "copy.db"], ["doctor"]):
            process = await server.discord.run(tmp_path, *arguments)
            assert process.exit_code == 0, process.log
        await server.stop()
    verify_backup(tmp_path / "copy.db")
    verify(server.bot.database)
