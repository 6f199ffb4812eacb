"""A card is shown exactly once, even if Discord loses a response or the interaction has expired."""

import sqlite3
from contextlib import closing

import pytest

from tests.wire import File, eventually
from tests.wire.protocol import APPLICATION_ID
from tests.wire.table import roll_number, stored_rolls, undelivered

CALLBACK = "POST /interactions/*/callback"
FOLLOWUP = f"POST /webhooks/{APPLICATION_ID}/*"
SEND = "POST /channels/*/messages"

carried_out_or_not = pytest.mark.parametrize("carried_out", [True, False], ids=["carried out", "not carried out"])


def public(channel):
    return [message for message in channel.messages if not message.private]


def rolls_shown(channel):
    return [number for message in public(channel) if (number := roll_number(message))]


def mentions(messages, words):
    return [message for message in messages if words in message.text.lower()]


async def finish(bot):
    """Lets the bot send all that it owes. Stopping it also waits for any retry that is under way."""
    await eventually(lambda: not undelivered(bot.database), seconds=60)
    assert await bot.stop() == 0


async def ask_for_a_speciality(table):
    """Returns the private question, and the label of one of its answers."""
    [ann] = table.players
    await ann.slash("character skill", name="Engineer (jump drive)", level=2)
    await ann.slash("character skill", name="Engineer (power plant)", level=1)
    question = (await ann.slash("check", task="engineer")).message
    return question, next(label for label in question.buttons if "jump drive" in label.lower())


async def exported(table):
    reply = await table.gm.slash("campaign export")
    [file] = await eventually(lambda: reply.message.files)
    return file


@carried_out_or_not
async def test_a_webhook_post_answered_502_appears_once_with_its_roll(discord, bot, table, carried_out):
    [ann], channel = table.players, discord.guild.channel
    await ann.slash("say", text="Hello.")
    [hello] = await eventually(lambda: mentions(public(channel), "hello."))
    fault = discord.fail(f"POST /webhooks/{hello.webhook.id}/*", 502, carried_out=carried_out)
    await ann.slash("say", text="I creep closer. [[stealth]]")
    await eventually(lambda: mentions(public(channel), "i creep closer"), seconds=60)
    await finish(bot)
    assert fault.times == 0
    assert len(mentions(public(channel), "i creep closer")) == 1
    assert rolls_shown(channel) == [*stored_rolls(bot.database)] == [1]


@carried_out_or_not
@pytest.mark.parametrize("blinded_by", ["a missing permission", "a failed look"])
async def test_a_webhook_post_that_cannot_be_looked_for_is_not_sent_again(discord, bot, table, carried_out, blinded_by):
    [ann], channel = table.players, discord.guild.channel
    await ann.slash("say", text="Hello.")
    [hello] = await eventually(lambda: mentions(public(channel), "hello."))
    if blinded_by == "a missing permission":
        await channel.deny_bot("read_message_history")
    else:
        discord.fail("GET /channels/*/messages", 503)
    discord.fail(f"POST /webhooks/{hello.webhook.id}/*", 502, carried_out=carried_out)
    reply = await ann.slash("say", text="I creep closer. [[stealth]]")
    await eventually(lambda: "did not confirm" in reply.message.text)
    await finish(bot)
    assert "I creep closer." in reply.message.text and "Roll 1 stays with it" in reply.message.text
    assert rolls_shown(channel) == [1] * carried_out and [*stored_rolls(bot.database)] == [1]


async def test_the_roll_of_a_webhook_post_that_never_arrives_is_posted_alone(discord, bot, table):
    [ann], channel = table.players, discord.guild.channel
    await ann.slash("say", text="Hello.")
    [hello] = await eventually(lambda: mentions(public(channel), "hello."))
    discord.fail(f"POST /webhooks/{hello.webhook.id}/*", 502, times=10)
    reply = await ann.slash("say", text="I creep closer. [[stealth]]")
    await eventually(lambda: "did not confirm" in reply.message.text)
    await finish(bot)
    assert rolls_shown(channel) == [1] and not mentions(public(channel), "i creep closer")


async def test_a_followup_that_cannot_be_looked_for_goes_by_dm_and_not_to_the_channel_again(discord, bot, table):
    [ann], channel = table.players, discord.guild.channel
    question, label = await ask_for_a_speciality(table)
    await channel.deny_bot("read_message_history")
    discord.fail(FOLLOWUP, 502, carried_out=True)
    await ann.press(question, label)
    await eventually(lambda: ann.dm.messages)
    await finish(bot)
    assert rolls_shown(channel) == rolls_shown(ann.dm) == [1]


@carried_out_or_not
async def test_a_followup_answered_502_appears_once(discord, bot, table, carried_out):
    question, label = await ask_for_a_speciality(table)
    # The card may also go out as an ordinary message.
    faults = [discord.fail(route, 502, carried_out=carried_out) for route in (FOLLOWUP, SEND)]
    await table.players[0].press(question, label)
    await eventually(lambda: rolls_shown(discord.guild.channel), seconds=60)
    await finish(bot)
    assert any(fault.times == 0 for fault in faults)
    assert rolls_shown(discord.guild.channel) == [*stored_rolls(bot.database)] == [1]


@carried_out_or_not
async def test_a_speciality_choice_whose_callback_is_answered_502_posts_its_roll_once(discord, bot, table, carried_out):
    question, label = await ask_for_a_speciality(table)
    fault = discord.fail(CALLBACK, 502, carried_out=carried_out)
    await table.players[0].press(question, label)
    await eventually(lambda: rolls_shown(discord.guild.channel))
    await finish(bot)
    assert fault.times == 0
    assert rolls_shown(discord.guild.channel) == [*stored_rolls(bot.database)] == [1]


async def test_the_channel_is_told_of_a_deletion_whose_interaction_expired(discord, bot, table):
    question = (await table.gm.slash("campaign delete")).message
    discord.expire_next()
    await table.gm.press(question, "Delete")
    await eventually(lambda: mentions(public(discord.guild.channel), "deleted"))
    assert await bot.stop() == 0
    assert len(mentions(public(discord.guild.channel), "deleted")) == 1


async def test_a_gm_is_told_by_dm_of_a_creation_whose_interaction_expired(discord, bot):
    gm = discord.guild.add_member("Gwen", manager=True)
    discord.expire_next()
    await gm.slash("campaign create", name="Drinax")
    await eventually(lambda: mentions(gm.dm.messages, "drinax"))


async def test_a_gm_is_told_by_dm_of_an_import_that_outlived_its_interaction(discord, table):
    file = await exported(table)
    discord.expire_next(after_response=True)
    await table.gm.slash("campaign import", file=file, name="Sequel", in_=discord.guild.outside)
    await eventually(lambda: mentions(table.gm.dm.messages, "sequel"))


async def test_a_player_is_told_by_dm_of_an_erasure_that_outlived_its_interaction(discord, table):
    [ann] = table.players
    question = (await ann.slash("privacy forget")).message
    discord.expire_next(after_response=True)
    await ann.press(question, next(label for label in question.buttons if "forget" in label.lower()))
    await eventually(lambda: ann.dm.messages)


async def test_a_removal_during_a_disconnection_is_noticed_without_a_restart(discord, tmp_path):
    stays, leaves_first, leaves_unseen = discord.guild, discord.add_guild("Deneb"), discord.add_guild("Reft")
    bot = await discord.launch(tmp_path)
    for guild in (stays, leaves_first, leaves_unseen):
        await guild.add_member("Gwen", manager=True).slash("campaign create", name="Drinax")

    def departed():
        with closing(sqlite3.connect(f"{bot.database.as_uri()}?mode=ro", uri=True)) as database:
            return {guild_id for (guild_id,) in database.execute("SELECT guild_id FROM departures")}

    # Once this removal is recorded, the check that the bot makes at its start is behind it.
    await leaves_first.remove_bot()
    await eventually(lambda: departed() == {leaves_first.id})
    del discord.guilds[leaves_unseen.id]
    await discord.gateway.drop(resumable=False)
    await eventually(lambda: len(discord.gateway.logins) == 2)
    await eventually(lambda: leaves_unseen.id in departed())
    assert departed() == {leaves_first.id, leaves_unseen.id}


async def test_a_deferred_reply_is_completed_by_editing_it(discord, table):
    [ann], archive = table.players, await exported(table)
    await ann.slash("check", task="stealth")
    for member, command, options in (
        (ann, "character import", {"file": File("sheet.txt", b"Brandt 777777 Recon-1")}),
        (ann, "character import", {"file": File("refused.txt", b"No scores here.")}),
        (ann, "log export", {}),
        (ann, "privacy export", {}),
        (table.gm, "campaign export", {}),
        (table.gm, "campaign import", {"file": archive, "name": "Sequel", "in_": discord.guild.outside}),
    ):
        reply = await member.slash(command, **options)
        await eventually(lambda reply=reply: reply.message.text or reply.message.files or reply.message.deleted)
        assert not reply.completed_by_followup, f"/{command}"
        # A user may have only one export or import under way, and it ends just after its reply.
        await member.slash("help")
