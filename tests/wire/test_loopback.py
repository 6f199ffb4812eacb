"""The stand-in itself, held to Discord's contract with a plain discord.py client."""

import asyncio
import io

import discord as dpy
import pytest
from discord.gateway import DiscordWebSocket
from discord.http import Route

from bot.host.loopback import use_loopback_discord
from tests.wire import BARE_BOT, File, eventually


class Form(dpy.ui.Modal, title="Form"):
    line = dpy.ui.Label(text="Line", component=dpy.ui.TextInput())

    async def on_submit(self, interaction):
        await interaction.response.edit_message(content=self.line.component.value)


class Buttons(dpy.ui.View):
    @dpy.ui.button(label="Open")
    async def open(self, interaction, button):
        await interaction.response.send_modal(Form())


@pytest.fixture
async def client(discord, monkeypatch):
    monkeypatch.setattr(Route, "BASE", Route.BASE)
    monkeypatch.setattr(DiscordWebSocket, "DEFAULT_GATEWAY", DiscordWebSocket.DEFAULT_GATEWAY)
    use_loopback_discord(discord.port)
    client = dpy.AutoShardedClient(intents=dpy.Intents(guilds=True), guild_ready_timeout=0.01)
    tree, group = dpy.app_commands.CommandTree(client), dpy.app_commands.Group(name="test", description="-")
    tree.add_command(group)

    @group.command()
    async def echo(interaction, who: dpy.Member, place: dpy.Thread, file: dpy.Attachment):
        await interaction.response.defer(ephemeral=True)
        await interaction.followup.send(f"{who.name} {place.name}", file=await file.to_file())
        await interaction.followup.send("Next", view=Buttons())

    @tree.context_menu(name="Quote")
    async def quote(interaction, message: dpy.Message):
        await interaction.response.send_message(message.content)

    async with client:
        await client.login(discord.token)
        await tree.sync()
        connection = asyncio.create_task(client.connect())
        await client.wait_until_ready()
        yield client
    await connection


async def refusal(call):
    with pytest.raises(dpy.HTTPException) as caught:
        await call
    return caught.value.code


async def test_the_bare_bot_answers_many_at_once_and_across_a_drop(discord, tmp_path):
    await discord.launch(tmp_path, command=BARE_BOT)
    ann = discord.guild.add_member("Ann")
    assert "Stealth" in (await ann.autocomplete("check", task="st")).choices
    await discord.gateway.drop()
    replies = await asyncio.gather(*(ann.slash("check", task="stealth") for _ in range(20)))
    assert all("Roll 214" in reply.message.text for reply in replies)
    assert (len(discord.gateway.logins), discord.gateway.resumes) == (1, 1)
    discord.expire_next()
    assert (await ann.slash("check", task="stealth", in_=ann.dm)).message is None


async def test_options_files_buttons_forms_and_menus(discord, client):
    ann = discord.guild.add_member("Ann")
    reply = await ann.slash("test echo", who=ann, place=discord.guild.post, file=File("a.txt", b"text"))
    [followup] = await eventually(lambda: reply.followups)
    assert (reply.message.text, reply.message.private, reply.message.files[0].data) == ("Ann starport", True, b"text")
    await eventually(lambda: client._connection._view_store.is_message_tracked(followup.id))
    await ann.submit(await ann.press(followup, "Open"), "Typed")
    assert (await ann.menu("Quote", followup)).message.text == "Typed"


async def test_threads_permissions_and_dms_refuse_with_their_codes(discord, client):
    guild, thread = discord.guild, client.get_partial_messageable(discord.guild.thread.id)
    message = await thread.send("One", file=dpy.File(io.BytesIO(b"1"), "one.txt"))
    await guild.thread.archive()
    assert await refusal(message.edit(content="Two")) == 50083
    await thread.send("Reopens it")
    await message.edit(content="Two")
    assert await refusal(thread.send("x" * 2001)) == 50035
    await guild.thread.archive(locked=True)
    assert await refusal(thread.send("Three")) == 160005
    await guild.channel.deny_bot("send_messages")
    assert await refusal(client.get_channel(guild.channel.id).send("Four")) == 50013
    ann = guild.add_member("Ann")
    ann.accepts_dms = False
    assert await refusal((await client.create_dm(dpy.Object(ann.id))).send("Five")) == 50007


async def test_a_nonce_makes_a_retry_harmless(discord, client):
    discord.fail("POST /channels/*/messages", 429, carried_out=True)
    await client.get_channel(discord.guild.channel.id).send("Once", nonce="7")
    assert discord.requests.count(f"POST /channels/{discord.guild.channel.id}/messages") == 2
    assert [message.text for message in discord.guild.channel.messages] == ["Once"]


async def test_history_is_newest_first_and_says_where_each_message_came_from(discord, client):
    guild, ann = discord.guild, discord.guild.add_member("Ann")
    channel = client.get_channel(guild.channel.id)
    await channel.send("Before")
    reply = await ann.slash("test echo", who=ann, place=guild.post, file=File("a.txt", b"text"))
    await eventually(lambda: reply.followups)
    webhook = await channel.create_webhook(name="Xboat")
    await webhook.send("Hi", username="Kathya")
    followup, post = [message async for message in channel.history(after=dpy.Object(reply.id))]
    assert (followup.interaction_metadata.id, followup.interaction_metadata.user.id) == (reply.id, ann.id)
    assert (post.webhook_id, post.author.name, post.interaction_metadata) == (webhook.id, "Kathya", None)
    assert [message.id async for message in channel.history(limit=2)] == [post.id, followup.id]
    assert [message.id async for message in channel.history(limit=1, after=dpy.Object(reply.id))] == [followup.id]


async def test_a_private_thread_has_members_and_a_mention_adds_one(discord, client):
    ann, bob = discord.guild.add_member("Ann"), discord.guild.add_member("Bob")
    thread = await client.fetch_channel((await discord.guild.add_private_thread("aside", [ann])).id)
    assert thread.is_private() and (await thread.fetch_member(ann.id)).id == ann.id
    assert await refusal(thread.fetch_member(bob.id)) == 10007
    await thread.send(f"<@{bob.id}>")
    assert (await thread.fetch_member(bob.id)).id == bob.id
    closed = await discord.guild.add_private_thread("closed", [ann], with_bot=False)
    assert await refusal(client.fetch_channel(closed.id)) == 50001


async def test_webhooks_reach_threads_through_their_parent(discord, client):
    guild = discord.guild
    webhook = await client.get_channel(guild.forum.id).create_webhook(name="Xboat")
    sent = await webhook.send("Hi", username="Kathya", thread=dpy.Object(guild.post.id), wait=True)
    await sent.edit(content="Hello")
    assert [(message.body["username"], message.text) for message in guild.post.messages] == [("Kathya", "Hello")]
    assert await refusal(webhook.send("Hi", username="Clyde", thread=dpy.Object(guild.post.id))) == 50035
    guild.forum.webhooks[0].delete()
    assert await refusal(webhook.send("Hi")) == 10015
