"""One event, one message: what each kind of flow leaves behind, whom it pings, and where the log's links lead."""

import re
from typing import NamedTuple

import pytest

from tests.features.psionics.test_psionics import awaken
from tests.table import DAY, HOUR

# A deadline, a seat that is waited for, or a call to act.
_STILL_OPEN = re.compile(r"<t:\d+:R>|⏳|▶️|Still waiting|Your roll")


class Noise(NamedTuple):
    """What one step made: how many private replies, who was notified, and the words on their phones."""

    private: int
    notified: set
    words: str

    def is_(self, *notified, private=0, saying=""):
        return (self.private, self.notified) == (private, set(notified)) and saying in self.words


async def noise(table, step):
    before = {message.id for message in table.messages()}
    await step
    new = [message for message in table.messages() if message.id not in before]
    loud = [message for message in new if table.pinged(message) and not message.source.flags.suppress_notifications]
    notified = {seat for seat in (table.gm, table.ann, table.bob) for one in loud if seat.id in table.pinged(one)}
    words = "\n".join(message.text.partition("\n")[0] for message in loud)
    return Noise(sum(message.private for message in new), notified, words)


def rolls_on(message):
    return {int(n) for listed in re.findall(r"\bRolls? (\d+(?:, \d+)*)", message.text) for n in listed.split(", ")}


async def assert_links_lead_to_their_rolls(table):
    """Each roll that the channel shows has a link, and each link leads to a message that shows its roll."""
    posted = {message.id: message for message in table.posted()}
    for (number,) in table.rows("SELECT number FROM rolls"):
        entry = await table.gm.do("log show", roll=number)
        if link := re.search(r"discord\.com/channels/\d+/\d+/(\d+)", entry.markdown):
            assert int(link[1]) in posted and number in rolls_on(posted[int(link[1])]), (entry, posted)
        else:
            assert not any(number in rolls_on(message) for message in posted.values()), entry


async def assert_settled(table, *, left):
    """The channel holds `left` messages, and nothing anywhere looks as if it were still open."""
    assert len(table.posted()) == left, table.posted()
    for message in table.messages():
        if not message.private:
            assert set(message.buttons) <= {"Reply privately"} and not _STILL_OPEN.search(message.markdown), message
    assert table.rows("SELECT * FROM outbox") == table.rows("SELECT * FROM records WHERE kind = 'live-card'") == []
    await assert_links_lead_to_their_rolls(table)


async def by_button(table, seat, task):
    await seat.press(table.last(), "Roll")


async def by_form(table, seat, task):
    await seat.submit(await seat.press(table.last(), "Adjust"), note="carefully")


async def by_answer(table, seat, task):
    await seat.do("answer")


async def by_check(table, seat, task):
    await seat.do("check", task=task)


async def by_the_gm(table, *_):
    await table.gm.do("answer", action="finish")


async def by_the_deadline(table, *_):
    await table.wait(2 * DAY)


async def add_gm_channel(table):
    screen = table.private_channel("screen", table.gm)
    assert str(screen.id) in await table.gm.do("campaign settings", gm_channel=screen)
    return screen


@pytest.mark.parametrize("answer", [by_button, by_form, by_answer, by_check])
async def test_a_request_of_one_leaves_one_message(table, answer):
    asking = await noise(table, table.gm.do("request", task="recon", characters="Kathya"))
    assert asking.is_(table.ann, saying="Your roll") and "Recon" in asking.words and len(table.posted()) == 1
    assert (await noise(table, answer(table, table.ann, "recon"))).is_(table.gm, saying="Recon")
    assert rolls_on(table.last()) == {1} and table.gm.dms() == table.ann.dms() == []
    await assert_settled(table, left=1)


@pytest.mark.parametrize(("answer", "left"), [(by_button, 1), (by_form, 1), (by_check, 2)])
async def test_a_request_of_several_is_edited_until_its_result(table, answer, left):
    assert (await noise(table, table.gm.do("request", task="recon"))).is_(table.ann, table.bob, saying="Your roll")
    card = table.last()
    assert (await noise(table, answer(table, table.ann, "recon"))).is_()
    assert table.posted()[0].id == card.id and rolls_on(table.posted()[0]) == {1}
    assert table.posted()[0].mentions == table.bob.mention
    await assert_links_lead_to_their_rolls(table)
    assert (await noise(table, table.bob.press(card, "Roll"))).is_(table.gm, saying="All rolls are in")
    assert rolls_on(table.last()) == {1, 2}
    await assert_settled(table, left=left)


async def test_an_answer_to_a_card_that_may_be_far_up_gets_a_receipt(table):
    await table.gm.do("request", task="recon")
    assert (await noise(table, table.ann.do("answer"))).is_(private=1)
    assert (await noise(table, table.bob.do("answer"))).is_(table.gm)
    await assert_settled(table, left=1)


@pytest.mark.parametrize("stand_in", [by_the_gm, by_the_deadline])
async def test_whoever_is_rolled_for_is_told(table, stand_in):
    await table.gm.do("request", task="recon")
    await table.ann.press(table.last(), "Roll")
    told = [table.bob] if stand_in is by_the_gm else [table.bob, table.gm]
    assert (await noise(table, stand_in(table))).is_(*told, saying="All rolls are in")
    await assert_settled(table, left=1)


@pytest.mark.parametrize("gm_channel", [False, True])
@pytest.mark.parametrize("visibility", ["private", "blind"])
async def test_a_hidden_request_leaves_one_message_and_no_dice(table, visibility, gm_channel):
    screen = await add_gm_channel(table) if gm_channel else None
    earlier = len(table.posted())
    asking = await noise(table, table.gm.do("request", task="recon", visibility=visibility))
    assert asking.is_(table.ann, table.bob, private=1, saying="Your roll")
    assert (await noise(table, table.ann.press(table.last(), "Roll"))).is_(private=1)
    assert (await noise(table, table.bob.press(table.last(), "Roll"))).is_(table.gm, private=1)
    to_gms = table.posted(screen) if screen else table.gm.dms()
    assert "🎲" not in table.last() and sum("🎲" in message for message in to_gms) == 2
    await assert_settled(table, left=earlier + 1)


async def test_reminders_and_nudges_move_the_card_and_its_links(table):
    await table.gm.do("request", task="recon", deadline="5d")
    await table.ann.press(table.last(), "Roll")
    panel = await table.gm.press(table.last(), "More")
    for call in (lambda: table.wait(DAY + HOUR), lambda: table.gm.press(panel, "Nudge")):
        earlier = table.last()
        assert (await noise(table, call())).is_(table.bob, saying="Still waiting")
        assert len(table.posted()) == 1 and table.last().id != earlier.id and "Recon" in table.last().content
        await assert_links_lead_to_their_rolls(table)
    await table.restart()
    await table.bob.press(table.last(), "Roll")
    await assert_settled(table, left=1)


async def test_calling_off_pings_only_those_who_were_asked(table):
    await table.gm.do("request", task="recon", characters="Brandt")
    assert (await noise(table, table.gm.do("answer", action="cancel"))).is_(table.bob, saying="Called off")
    await table.gm.do("request", task="recon")
    await table.ann.press(table.last(), "Roll")
    await table.gm.press(await table.gm.press(table.last(), "More"), "Call off")
    assert rolls_on(table.last()) == {1}
    await assert_settled(table, left=2)


async def test_nobody_who_is_away_is_pinged(table):
    await table.bob.do("away", until="14d")
    earlier = len(table.posted())
    assert (await noise(table, table.gm.do("request", task="recon"))).is_(table.ann)
    assert (await noise(table, table.ann.press(table.last(), "Roll"))).is_(table.gm)
    assert (await noise(table, table.gm.do("damage", amount="1", character="Brandt"))).notified == set()
    await table.gm.do("heal", character="Brandt")
    await assert_settled(table, left=earlier + 3)


@pytest.mark.parametrize("answer", [by_button, by_form, by_answer, by_the_gm, by_the_deadline])
@pytest.mark.parametrize("command", ["contest", "opposed"])
async def test_a_challenge_leaves_one_message(table, command, answer):
    challenge = await noise(table, table.ann.do(command, task="recon", against="Brandt"))
    assert challenge.is_(table.bob, saying="Your roll") and len(table.posted()) == 1
    told = [table.ann, table.bob] if answer in (by_the_gm, by_the_deadline) else [table.ann]
    assert (await noise(table, answer(table, table.bob, "recon"))).is_(*told, saying="Recon")
    assert rolls_on(table.last()) == {1, 2}
    await assert_settled(table, left=1)


async def test_a_challenge_that_is_declined_or_called_off_leaves_one_message(table):
    await table.ann.do("contest", task="dex", against="Brandt")
    assert (await noise(table, table.bob.press(table.last(), "Decline"))).is_(table.ann, saying="No contest")
    await table.ann.do("contest", task="dex", against="Brandt")
    assert (await noise(table, table.ann.do("answer", action="cancel"))).is_(table.bob, saying="Called off")
    await assert_settled(table, left=2)


async def test_the_gm_is_asked_to_confirm_a_difficulty(table):
    asking = await noise(table, table.ann.do("opposed", task="recon easy", against="Brandt"))
    assert asking.is_(table.bob, table.gm)
    assert (await noise(table, table.bob.press(table.last(), "Roll"))).is_()
    assert (await noise(table, table.wait(DAY + HOUR))).is_(table.gm, saying="Confirm the difficulty")
    assert (await noise(table, table.gm.press(table.last(), "Confirm difficulty"))).is_(table.ann, table.bob)
    await assert_settled(table, left=1)


@pytest.mark.parametrize("finisher", ["leader", "deadline"])
async def test_teamwork_leaves_one_message(table, finisher):
    assert (await noise(table, table.bob.do("teamwork", task="recon"))).is_()
    assert (await noise(table, table.ann.press(table.last(), "Join"))).is_() and len(table.posted()) == 1
    if finisher == "leader":
        assert (await noise(table, table.bob.press(table.last(), "Finish"))).is_(table.ann, saying="Recon")
    else:
        assert (await noise(table, table.wait(2 * DAY))).is_(table.ann, table.bob, saying="Recon")
    await assert_settled(table, left=1)


@pytest.mark.parametrize("answer", [by_answer, by_the_deadline])
async def test_an_open_tug_leaves_one_message(table, answer):
    for name in ("Kathya", "Brandt"):
        await awaken(table, name, 8, "Telekinesis", audience="table")
    earlier = len(table.posted())
    assert (await noise(table, table.ann.do("psi tug", against="Brandt", boost=1))).is_(table.bob, private=1)
    assert table.ann in (await noise(table, answer(table, table.bob, ""))).notified
    assert "🎲" not in table.last() and "🎲" in table.gm.dms()[-1]
    await assert_settled(table, left=earlier + 1)


@pytest.mark.parametrize("gm_channel", [False, True])
@pytest.mark.parametrize("ending", ["answered", "declined", "lapsed", "called off"])
async def test_a_secret_tug_leaves_one_message_for_each_who_knows(table, ending, gm_channel):
    screen = await add_gm_channel(table) if gm_channel else None
    for name in ("Kathya", "Brandt"):
        await awaken(table, name, 8, "Telekinesis")

    def copies():
        return [len(table.ann.dms()), len(table.bob.dms()), len(table.posted(screen) if screen else table.gm.dms())]

    earlier, before = len(table.posted()), copies()
    await table.ann.do("psi tug", against="Brandt")
    await table.wait(DAY + HOUR)
    challenge = table.bob.dms()[-1]
    assert "Still waiting" in challenge.content and copies()[1] == before[1] + 1
    if ending == "lapsed":
        await table.wait(DAY)
    elif ending == "called off":
        await table.gm.do("answer", action="cancel")
    else:
        await table.bob.press(challenge, "Decline" if ending == "declined" else next(iter(challenge.buttons)))
    assert copies() == [count + 1 for count in before]
    await assert_settled(table, left=earlier)


def trackers(table):
    return [message for message in table.posted() if "Done" in message.buttons]


async def test_two_rounds_by_sides_leave_the_attacks_and_one_tracker(table):
    gm, ann, bob = table.gm, table.ann, table.bob
    table.dice.load(6, 6, 6, 6, 1, 1)
    assert (await noise(table, gm.do("fight start", characters="Thug +0"))).notified == {ann, bob}
    for number in (1, 2):
        table.dice.load(1, 1)
        assert (await noise(table, ann.do("attack", target="Thug", task="slug", damage="1D"))).is_()
        assert [one.id for one in trackers(table)] == [table.last().id] and table.last().mentions == bob.mention
        assert (await noise(table, bob.press(table.last(), "Done"))).is_(gm, saying=f"Round {number}: Thug to act")
        table.dice.load(1, 1)
        miss = await noise(table, gm.do("attack", target="Kathya", damage="1D"))
        assert miss.is_(ann, bob, private=1, saying=f"Round {number + 1}: Kathya and Brandt to act")
        assert [one.id for one in trackers(table)] == [table.last().id] and len(table.posted()) == 2 * number + 1
    assert (await noise(table, gm.do("fight end"))).is_(ann, bob, saying="The fight is over")
    await assert_settled(table, left=5)


async def test_two_rounds_by_initiative_leave_one_message(table):
    gm, ann, bob = table.gm, table.ann, table.bob
    table.dice.load(6, 6, 4, 4, 1, 1)
    assert (await noise(table, gm.do("fight start", characters="Thug +0", order="initiative"))).notified == {ann}
    assert (await noise(table, ann.press(table.last(), "Done"))).is_(bob, saying="Round 1: Brandt to act")
    assert (await noise(table, bob.do("fight done"))).is_(gm, saying="Round 1: Thug to act")
    assert (await noise(table, gm.do("answer"))).is_(ann, saying="Round 2: Kathya to act")
    assert (await noise(table, gm.do("fight skip"))).is_(ann, bob, saying="Skipped: Kathya")
    assert (await noise(table, table.wait(DAY + HOUR))).is_(bob, saying="Still waiting")
    assert (await noise(table, table.wait(DAY))).is_(bob, gm, saying="Thug to act")
    # The deadline of the GM's own side only reminds them.
    await table.wait(DAY + HOUR)
    assert (await noise(table, table.wait(DAY))).is_(gm, saying="Still waiting · Round 2: Thug to act")
    assert len(table.posted()) == 1
    await gm.press(await gm.press(table.last(), "More"), "End the fight")
    await assert_settled(table, left=1)


@pytest.mark.parametrize("taker", ["bob", "gm"])
async def test_a_blow_leaves_the_attack_and_the_wound(table, taker):
    table.dice.load(6, 6, 2, 2)
    blow = await noise(table, table.ann.do("attack", target="Brandt", task="slug", damage="2D"))
    assert blow.is_(table.bob, saying="Take it?")
    taking = await noise(table, getattr(table, taker).press(table.last(), "Take it"))
    assert taking.is_(*[table.bob] * (taker == "gm")) and table.last().button("Move to")
    await table.bob.do("check", task="recon")
    await assert_settled(table, left=3)


@pytest.mark.parametrize(
    ("command", "options"),
    [("heal", {}), ("check", {"task": "recon"}), ("character edit", {"upp": "777777"}), ("character retire", {})],
)
async def test_a_move_button_goes_once_the_blow_cannot_be_moved(table, command, options):
    assert (await table.ann.do("damage", amount="10")).button("Move to")
    await table.ann.do(command, character="Kathya", **options)
    assert not table.posted()[0].buttons


async def test_an_amendment_keeps_its_buttons_only_until_the_next(table):
    await table.ann.do("contest", task="dex", against="Brandt")
    await table.bob.do("answer")
    first = await table.gm.do("log amend", roll=1, task="+2")
    await table.gm.press(first, "Undo the amendment")
    assert [message.buttons for message in table.posted()] == [{}, {}, {}]


@pytest.mark.parametrize("by_command", [False, True])
async def test_a_restore_takes_down_the_news_of_the_deletion(table, by_command):
    await table.gm.press(await table.gm.do("campaign delete"), "Delete")
    await table.restart()
    await (table.gm.do("campaign restore") if by_command else table.gm.press(table.last(), "Undo"))
    assert "Marches is back" in table.last()
    await assert_settled(table, left=1)
