"""What each release stored is shown as that release showed it."""

import json
import re

import pytest

from tests.releases.comparing import (
    OUTSIDERS,
    differences,
    unchanged_views,
)
from tests.releases.facts import facts
from tests.releases.playing import (
    LIVE,
    SECRETS,
    recorded,
)
from tests.releases.server import VERSIONS, final, is_refusal
from tests.wire.releases import PLAYERS, VERSION

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def test_this_version_is_recorded():
    assert VERSION in VERSIONS, "Run `make fixture`"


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
