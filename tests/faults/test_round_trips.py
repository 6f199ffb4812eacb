"""Whatever is saved comes back: from an export, after a move, or once Discord has let go of it."""

import json

import pytest

from tests.features.campaign_files.test_archives import archive, bring_in, portable
from tests.features.deletion.test_deletion import delete
from tests.features.log.test_log import exported
from tests.table import DAY

SECRET = "Zanzibar"
GOT_IT = "Got it"


async def comes_back(table):
    original = await archive(table.gm)
    copy = await bring_in(table, original)
    assert portable(await archive(table.gm, copy)) == portable(original)


@pytest.fixture
async def long_note(table):
    """Roll 1 has as long a note as the commands take."""
    await table.gm.do("request", task="recon # " + "a" * 200, note="b" * 250)
    if not table.posted():
        await table.gm.do("request", task="recon", note="b" * 250)
    await table.ann.submit(await table.ann.press(table.last(), "Adjust"), note="c" * 200)
    if not await exported(table.gm):
        await table.ann.do("answer")
    assert len(await exported(table.gm)) == 1


async def test_the_longest_note_comes_back(table, long_note):
    await comes_back(table)


async def test_a_roll_with_the_longest_note_can_be_amended(table, long_note):
    await table.gm.do("log amend", roll=1, task="easy")
    assert [roll["target"] for roll in await exported(table.gm)] == [4]
    await table.gm.do("log amend", roll=1, task="difficult # " + "d" * 150)
    await comes_back(table)


@pytest.mark.parametrize("odd", ["\x00", "\x1b", "\x7f", "\u2028", "\u202e", "\ud800"], ids=ascii)
async def test_whatever_an_imported_sheet_holds_comes_back(table, odd):
    own = json.loads(await (await table.bob.do("character export")).file())
    for sheet in (
        {"name": f"a{odd}b", "upp": "777777"},
        own | {"name": "Nell", "weapons": [f"c{odd}d 1D Melee (blade)"]},
        own | {"name": "Wren", "skills": {f"e{odd}f": 1}},
    ):
        preview = await table.ann.do("character import", text=json.dumps(sheet))
        if "Save" in preview.buttons:
            await table.ann.press(preview, "Save")
            await table.ann.do("check", task="dex")
            await table.ann.do("character edit", name=f"Renamed {len(table.posted())}")
    await comes_back(table)


async def test_the_most_dms_of_a_request_and_its_answer_come_back(table):
    asked, own = (
        " ".join(f"{dm}[{letter}]" for letter in letters)
        for dm, letters in (("+1", "abcdefghij"), ("+2", "klmnopqrst"))
    )
    await table.gm.do("request", task=f"recon {asked}", characters="Kathya")
    await table.ann.do("answer", task=own)
    await comes_back(table)


async def test_an_answer_to_an_open_request_still_links_to_a_message_after_an_import(table):
    await table.gm.do("request", task="recon")
    await table.ann.do("answer")
    (roll,) = await exported(table.ann, where=await bring_in(table, await archive(table.gm)))
    assert any(roll["link"].endswith(f"/{message.channel_id}/{message.id}") for message in table.messages())


async def add_channel(table, name, **options):
    channel = table.guild.create_text_channel(name)
    await table.gm.do("campaign channel", channel, **options)
    return channel


async def fight(table, where, characters):
    """The party is up, and the second of the group is hurt."""
    table.dice.load(6, 6, 1, 1, 1, 1)
    await table.gm.do("fight start", where, characters=f"{characters} +0 x2")
    await table.gm.do("damage", where, amount="3", character=f"{characters.split(', ')[-1]} 2")


async def test_two_fights_both_come_back_with_their_wounds(table):
    await fight(table, table.channel, "Kathya, Thug")
    await fight(table, table.thread("hold"), "Brandt, Pirate")
    copy = await bring_in(table, await archive(table.gm))
    assert len(json.loads(await archive(table.gm, copy))["flows"]) == 2
    second = table.thread("second", copy)
    await table.gm.do("fight resume", second)
    trackers = [await table.gm.do("fight show", place) for place in (copy, second)]
    assert sorted(("Thug 2" in one, "Pirate 2" in one) for one in trackers) == [(False, True), (True, False)]
    assert all("END 4" in tracker for tracker in trackers)
    for place in (copy, second):
        await table.gm.do("fight end", place)
    assert "Nothing is waiting" in await table.gm.do("waiting", copy)


async def open_both(table, where):
    await table.gm.do("request", where, task="recon", characters="Kathya, Brandt", note="something moves")
    await table.bob.do("answer", where)
    await fight(table, where, "Kathya, Thug")


def card_with(table, label, where):
    cards = [message for message in table.posted(where) if label in message.buttons]
    assert cards, f"no card there has {label}"
    return cards[-1]


async def play_both_out(table, where):
    assert "END 4" in await table.gm.do("fight show", where)
    request = card_with(table, "Roll", where)
    assert "something moves" in request and "⏳ Brandt" not in request
    await table.ann.press(request, "Roll")
    assert "All rolls are in" in table.last(where)
    await table.ann.press(card_with(table, "Done", where), "Done")
    assert "the opposition's turn" in table.last(where)
    await table.wait(3 * DAY)
    await table.gm.do("fight end", where)
    assert "The fight is over" in table.last(where) and "Nothing is waiting" in await table.gm.do("waiting", where)


@pytest.mark.parametrize("in_a_thread", [False, True])
async def test_a_campaign_restored_elsewhere_takes_its_request_and_fight_along(table, in_a_thread):
    old = table.thread("hold") if in_a_thread else table.channel
    await open_both(table, old)
    await delete(table)
    await table.gm.do("campaign create", name="Another")
    latest, new = table.last(old), table.guild.create_text_channel("new")
    await table.gm.do("campaign restore", new)
    await play_both_out(table, new)
    assert all(message.id <= latest.id and not message.buttons for message in table.posted(old))


@pytest.mark.parametrize("removed_from", ["there", "elsewhere"])
async def test_a_request_and_a_fight_leave_a_channel_that_is_removed(table, removed_from):
    hold = await add_channel(table, "hold")
    await open_both(table, hold)
    await table.gm.do("campaign channel", hold if removed_from == "there" else None, channel=hold, remove=True)
    await table.gm.do("campaign create", hold, name="Another")
    posted = len(table.posted(hold))
    await play_both_out(table, table.channel)
    assert len(table.posted(hold)) == posted


@pytest.mark.parametrize("kind", ["channel", "thread"])
async def test_a_request_and_a_fight_leave_a_place_that_is_deleted(table, kind):
    hold = await add_channel(table, "hold") if kind == "channel" else table.thread("hold")
    await open_both(table, hold)
    await table.delete_channel(hold)
    await play_both_out(table, table.channel)


async def test_a_fight_that_finds_another_in_its_way_is_paused_until_it_is_resumed(table):
    hold = await add_channel(table, "hold")
    await fight(table, table.channel, "Brandt, Pirate")
    await fight(table, hold, "Kathya, Thug")
    await table.gm.do("campaign channel", channel=hold, remove=True)
    posted = len(table.posted(hold))
    await table.wait(5 * DAY)
    assert len(table.posted(hold)) == posted and "Thug" not in await table.gm.do("fight show")
    await table.gm.refused("fight resume")
    thread = table.thread("brawl")
    assert "Only a GM" in await table.ann.refused("fight resume", thread)
    await table.gm.do("fight resume", thread)
    tracker = await table.gm.do("fight show", thread)
    assert "round 1" in tracker and "▶️ Kathya" in tracker and "END 4" in tracker
    await table.ann.press(card_with(table, "Done", thread), "Done")
    assert "the opposition's turn" in table.last(thread)
    await table.gm.refused("fight resume", table.thread("quiet"))


@pytest.mark.parametrize("how", ["removed", "deleted"])
async def test_from_a_closed_place_a_request_goes_on_by_dm_and_a_fight_is_paused(table, how):
    hideout, another = (table.private_channel(name, table.gm, table.ann) for name in ("hideout", "another"))
    await table.gm.do("campaign channel", hideout)
    await table.gm.do("request", hideout, task="recon", characters="Kathya", note=SECRET)
    await fight(table, hideout, f"Kathya, {SECRET}")
    if how == "removed":
        await table.gm.do("campaign channel", channel=hideout, remove=True)
    else:
        await table.delete_channel(hideout)
    letters = [letter for letter in table.ann.dms() if "Roll" in letter.buttons]
    assert len(letters) == 1 and SECRET in letters[0] and "Recon" in await table.ann.do("waiting")
    assert "🎲" in await table.ann.press(letters[0], "Roll") and "Recon" not in await table.gm.do("waiting")

    await table.gm.do("campaign channel", another)
    await table.gm.do("fight resume", another)
    assert "END 4" in await table.gm.do("fight show", another)
    await table.gm.do("fight end", another)
    await table.bob.do("log export")
    assert "Nothing is waiting" in await table.gm.do("waiting") and SECRET not in await table.bob.has_seen()


async def test_of_several_paused_fights_the_gm_picks_one(table):
    await fight(table, table.channel, "Kathya, Thug")
    for name, characters in (("hold", "Brandt, Pirate"), ("dock", "Corvin, Docker")):
        if name == "dock":
            await table.join("Cy").do("character create", name="Corvin", upp="777777")
        channel = await add_channel(table, name)
        await fight(table, channel, characters)
        await table.gm.do("campaign channel", channel=channel, remove=True)
    threads = table.thread("first"), table.thread("second")
    offered = await table.gm.suggest("fight resume", "fight", "", threads[0])
    assert len(set(offered)) == 2 and await table.ann.suggest("fight resume", "fight", "", threads[0]) == []
    for thread, choice in zip(threads, offered, strict=True):
        await table.gm.do("fight resume", thread, fight=choice)
    assert sorted(["Pirate" in await table.gm.do("fight show", thread) for thread in threads]) == [False, True]


async def handed(seat, words):
    """The follow-up that holds these words, after a private reply that has nothing to do with them."""
    return next((message for message in (await seat.do("character list")).more if words in message), None)


async def is_kept_until_acknowledged(table, words):
    for _ in range(2):
        assert await handed(table.ann, words)
        await table.restart()
    assert not await handed(table.bob, words)
    kept = await handed(table.ann, words)
    assert kept.private and not any(words in message for message in table.posted())
    await table.ann.press(kept, GOT_IT)
    assert not await handed(table.ann, words)


async def test_a_letter_held_for_closed_dms_is_kept_until_it_is_acknowledged(table):
    table.fail("POST", "/users/@me/channels", 403, 50007)
    await table.gm.do("talent grant", character="Kathya", name=SECRET)
    await is_kept_until_acknowledged(table, SECRET)


async def test_acknowledging_one_letter_keeps_the_next(table):
    table.fail("POST", "/users/@me/channels", 403, 50007)
    await table.gm.do("talent grant", character="Kathya", name="Keen")
    first = await handed(table.ann, "Keen")
    assert GOT_IT in first.buttons
    await table.restart()
    table.fail("POST", "/users/@me/channels", 403, 50007)
    await table.gm.do("talent grant", character="Kathya", name=SECRET)
    await table.ann.press(first, GOT_IT)
    assert await handed(table.ann, SECRET) and not await handed(table.ann, "Keen")


WORDS = "The jump drive hums, and nobody aboard is asleep."


@pytest.mark.parametrize("refused_by", ["the bot", "AutoMod"])
async def test_the_text_of_a_refused_post_is_kept_until_it_is_acknowledged(table, refused_by):
    if refused_by == "AutoMod":
        await table.bob.do("say", text="Quiet night.")
        table.fail("POST", "/webhooks/*", 400, 200000)
    reply = await table.ann.do("say", text=WORDS + " [[steath]]" * (refused_by == "the bot"))
    assert reply.private and WORDS in reply
    await is_kept_until_acknowledged(table, WORDS)


@pytest.mark.parametrize("mended_by", ["button", "command"])
async def test_the_text_of_a_refused_post_is_let_go_once_much_the_same_is_posted(table, mended_by):
    reply = await table.ann.do("say", text=f"{WORDS} [[steath]]")
    await table.ann.do("say", text="Aye.")
    assert await handed(table.ann, WORDS)
    if mended_by == "button":
        await table.ann.submit(await table.ann.press(reply, "Edit and try again"), text=f"{WORDS} [[stealth]]")
    else:
        await table.ann.do("say", text=f"{WORDS} [[stealth]]")
    assert WORDS in table.last() and not await handed(table.ann, WORDS)


UPLOAD = "https://cdn.discordapp.com/attachments/1/2/kathya.png"
SIGNED = f"{UPLOAD}?ex=65d903de&is=65c68ede&hm=2481f30d&"


@pytest.mark.parametrize("by", ["edit", "import"])
async def test_a_portrait_uploaded_to_discord_is_kept_without_its_expiry(table, by):
    if by == "edit":
        await table.ann.do("character edit", portrait=SIGNED)
    else:
        text = json.dumps(json.loads(await (await table.ann.do("character export")).file()) | {"portrait": SIGNED})
        await table.ann.press(await table.ann.do("character import", text=text), "Save")
    assert (await table.ann.do("sheet")).embed.thumbnail.url == UPLOAD


async def test_any_other_portrait_keeps_its_query(table):
    await table.ann.do("character edit", portrait="https://example.com/attachments/k.png?ex=1&size=256")
    assert (await table.ann.do("sheet")).embed.thumbnail.url.endswith("?ex=1&size=256")
