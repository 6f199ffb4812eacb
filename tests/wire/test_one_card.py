"""A flow's card is replaced in four steps: the commit, the response, the new card and the deletion.

Whichever of them is cut short, the result is shown once and no link in the log leads to a deleted message.
"""

import asyncio

import pytest

from bot.host.snapshots import read_only
from tests.wire import eventually
from tests.wire.table import set_table, undelivered
from tests.wire.test_delivery_faults import CALLBACK, SEND, carried_out_or_not, finish, public

DELETE = "DELETE /channels/*/messages/*"
RESULT = "All rolls are in"


@pytest.fixture
async def table(discord, bot):
    return await set_table(discord.guild, names=("Kathya", "Brandt"))


async def delivered(bot):
    await eventually(lambda: not undelivered(bot.database), seconds=60)


async def ask(table, bot):
    card = (await table.gm.slash("request", task="stealth")).message
    await delivered(bot)
    return card


@pytest.fixture
async def card(table, bot):
    """A request that shows Kathya's roll, and waits for Brandt's. The nudge has put its link on disk."""
    first = await ask(table, bot)
    await table.players[0].press(first, "Roll")
    await delivered(bot)
    nudge = await table.gm.slash("answer", action="nudge")
    await delivered(bot)
    assert first.deleted and links(bot) == [nudge.message.id]
    return nudge.message


def links(bot):
    with read_only(bot.database) as connection:
        return [message_id for (message_id,) in connection.execute("SELECT message_id FROM rolls ORDER BY number")]


async def assert_only_the_result_is_left(discord, bot):
    await finish(bot)
    [result] = [message for message in public(discord.guild.channel) if "Stealth" in message.text]
    assert RESULT in result.text and result.text.count("🎲") == 2 and not result.buttons
    assert links(bot) == [result.id] * 2 and "ERROR" not in bot.log


def answer(member, card, how):
    return member.press(card, "Roll") if how == "button" else member.slash("answer")


async def kill_during(discord, bot, folder, route, action, *, carried_out):
    """Kill the bot while Discord holds its next call of this route, and start it again."""
    hold, acting = discord.hold(route), asyncio.create_task(action)
    await eventually(lambda: hold.calls)
    await bot.kill()
    fault = discord.fail(route, 500, carried_out=carried_out)
    hold.release()
    await eventually(lambda: not fault.times)
    acting.cancel()
    assert all(message_id in discord.messages for message_id in links(bot) if message_id)
    return await discord.launch(folder)


@carried_out_or_not
@pytest.mark.parametrize(
    ("how", "route"), [("button", CALLBACK), ("button", SEND), ("button", DELETE), ("command", CALLBACK)]
)
async def test_a_kill_at_any_step_loses_no_result(discord, bot, table, card, tmp_path, how, route, carried_out):
    answering = answer(table.players[1], card, how)
    bot = await kill_during(discord, bot, tmp_path, route, answering, carried_out=carried_out)
    await assert_only_the_result_is_left(discord, bot)


@carried_out_or_not
async def test_a_kill_during_the_asking_leaves_one_card(discord, bot, table, tmp_path, carried_out):
    asking = table.gm.slash("request", task="stealth")
    bot = await kill_during(discord, bot, tmp_path, CALLBACK, asking, carried_out=carried_out)
    await delivered(bot)
    [card] = [message for message in public(discord.guild.channel) if message.buttons]
    for player in table.players:
        await player.press(card, "Roll")
    await assert_only_the_result_is_left(discord, bot)


@carried_out_or_not
@pytest.mark.parametrize(
    ("how", "route"), [("button", CALLBACK), ("button", SEND), ("button", DELETE), ("command", CALLBACK)]
)
async def test_a_failed_call_at_any_step_loses_no_result(discord, bot, table, card, how, route, carried_out):
    fault = discord.fail(route, 502, carried_out=carried_out)
    await answer(table.players[1], card, how)
    await assert_only_the_result_is_left(discord, bot)
    assert fault.times == 0


@pytest.mark.parametrize("how", ["button", "command"])
async def test_answers_that_outlive_their_interactions_reach_the_card(discord, bot, table, how):
    card = await ask(table, bot)
    discord.expire_next(2)
    await answer(table.players[0], card, how)
    await eventually(lambda: "🎲" in card.text)
    await answer(table.players[1], card, how)
    await assert_only_the_result_is_left(discord, bot)


async def test_a_card_stays_if_its_result_is_refused(discord, bot, table, card):
    discord.fail(SEND, 400, code=200000)
    await table.players[1].press(card, "Roll")
    await finish(bot)
    assert not card.deleted and not card.buttons and links(bot) == [card.id, None]
    assert RESULT in table.gm.dm.messages[-1].text


async def test_a_card_that_could_not_be_deleted_loses_its_buttons_at_the_next_press(discord, bot, table, card):
    discord.fail(DELETE, 403, code=50001)
    await table.players[1].press(card, "Roll")
    await delivered(bot)
    assert "has finished" in (await table.players[1].press(card, "Roll")).message.text
    await eventually(lambda: not card.buttons)
    assert links(bot) == [public(discord.guild.channel)[-1].id] * 2


async def test_two_presses_at_once_leave_one_result(discord, bot, table):
    card = await ask(table, bot)
    await asyncio.gather(*(player.press(card, "Roll") for player in table.players))
    await assert_only_the_result_is_left(discord, bot)


async def test_a_result_waits_for_the_edit_before_it(discord, bot, table):
    card, hold = await ask(table, bot), discord.hold(CALLBACK)
    presses = []
    for player in table.players:
        presses.append(asyncio.create_task(player.press(card, "Roll")))
        await eventually(lambda: hold.calls == len(presses))
    assert not card.deleted
    hold.release()
    await asyncio.gather(*presses)
    await assert_only_the_result_is_left(discord, bot)


async def test_two_presses_of_done_at_once_leave_one_tracker(discord, bot, table):
    await table.gm.slash("fight start", characters="Thug -9")
    await delivered(bot)
    [tracker] = [message for message in public(discord.guild.channel) if message.buttons]
    assert "the party's turn" in tracker.text
    await asyncio.gather(*(player.press(tracker, "Done") for player in table.players * 2))
    await finish(bot)
    [latest] = [message for message in public(discord.guild.channel) if "Fight" in message.text]
    assert "round 1, the opposition's turn" in latest.text and latest.pings == {table.gm.id} and latest.buttons
