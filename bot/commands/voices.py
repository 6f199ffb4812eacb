"""/say, and the menu on a post: edit it, delete it, see who wrote it."""

import discord
from discord.app_commands import Range, Transform

from bot.cards.messages import messages
from bot.cards.notices import refusal_card
from bot.cards.posts import EDIT, EDIT_AGAIN, SAY, SAY_AGAIN, deleted_message, kept_in, text_of
from bot.commands.buttons import handles
from bot.commands.context import Interaction, asker_of
from bot.commands.declaring import message_menu, slash
from bot.commands.options import Suggested
from bot.commands.replies import look, reply
from bot.commands.unsent_posts import safekeeping, said_in_form, show_privately, tell_later
from bot.delivery.faults import report
from bot.delivery.voices import Stage
from bot.services import posts, voices
from bot.services.voices import POST_LENGTH, Words
from bot.store.posts import Posted
from rules.refusal import Refusal

Speaker = Transform[str, Suggested(voices.speakers)]


@slash()
async def say(
    interaction: Interaction,
    text: Range[str, 1, POST_LENGTH] | None = None,
    character: Speaker | None = None,
    emote: bool = False,
) -> None:
    """Speak under your character's name and portrait

    Args:
        text: What you say; [[stealth adv]] rolls a check. Leave it out for a form that takes a long post
        character: Another of your characters; for a GM, anyone or the Narrator
        emote: An action rather than speech, set in italics
    """
    if text:
        await _post(interaction, Words(text, character or "", emote))
    else:
        _require_voice(interaction)
        await look(interaction, voices.blank_page, character, emote)


@handles(SAY)
async def say_in_form(interaction: Interaction, *args: str, text: str, speaker: str) -> None:
    await _post(interaction, said_in_form(args, text, speaker))


@handles(SAY_AGAIN)
async def say_again(interaction: Interaction, *args: str) -> None:
    assert interaction.message
    await reply(interaction, said_in_form(args, *kept_in(interaction.message)))


async def _post(interaction: Interaction, words: Words) -> None:
    game = interaction.client.game
    async with safekeeping(interaction, words) as keeper:
        _require_voice(interaction)
        async with game.play(await asker_of(interaction)) as play:
            spoken = await voices.speak(play, words)
        keeper.words = spoken.words
        interaction.extras["campaign_id"] = play.campaign.id
        asker = play.asker_again
        await keeper.acknowledge()
        try:
            sent = await _stage(interaction).post(spoken.speech, nonce=interaction.id)
        except Exception:
            async with game.play(asker) as play:
                voices.show_rolls_alone(play, spoken, words)
            raise
        game.link(play.campaign.id, spoken.speech.roll_numbers, sent.message_id)
        try:
            async with game.play(asker) as play:
                voices.record(play, spoken, *sent)
        except Exception as error:
            # The post is up, so to give its words back would only have it posted twice.
            report(error, "recording a post")


@message_menu("Edit post")
async def edit_post(interaction: Interaction, message: discord.Message) -> None:
    posted = await _find(interaction, message.id)
    posts.require_author(await interaction.client.game.look(await asker_of(interaction)), posted)
    _require_voice(interaction)
    await reply(interaction, Words(text_of(message), message_id=message.id))


@handles(EDIT_AGAIN)
async def edit_again(interaction: Interaction, message_id: str) -> None:
    assert interaction.message
    text, _ = kept_in(interaction.message)
    await reply(interaction, Words(text, message_id=int(message_id)))


@handles(EDIT)
async def save_edit(interaction: Interaction, message_id: str, *, text: str) -> None:
    async with safekeeping(interaction, Words(text, message_id=int(message_id))) as keeper:
        _require_voice(interaction)
        posted = await _find(interaction, int(message_id))
        speech = await posts.reword(await interaction.client.game.look(await asker_of(interaction)), posted, text)
        await keeper.acknowledge()
        await _stage(interaction).edit(posted, speech)


@message_menu("Delete post")
async def delete_post(interaction: Interaction, message: discord.Message) -> None:
    posted = await _find(interaction, message.id)
    game, asker = interaction.client.game, await asker_of(interaction)
    deleted = posts.deletion(await game.look(asker), posted, text_of(message))
    _require_unlocked(interaction)
    shown = await show_privately(interaction, deleted_message(deleted, done=False))
    try:
        await _stage(interaction).delete(posted)
    except Refusal as refusal:
        await show_privately(interaction, messages(refusal_card(refusal), None)[0])
        return
    async with game.play(asker) as play:
        posts.strike_off(play, posted, deleted)
    if shown:
        await show_privately(interaction, deleted_message(deleted, done=True))
    else:
        await tell_later(interaction, deleted)


@message_menu("Who wrote this?")
async def who_wrote(interaction: Interaction, message: discord.Message) -> None:
    await look(interaction, posts.authorship, await _find(interaction, message.id))


async def _find(interaction: Interaction, message_id: int) -> Posted:
    """A post belongs to the campaign that it was made in, whichever covers its channel now."""
    posted = await posts.find(interaction.client.game, message_id)
    interaction.extras["campaign_id"] = posted.campaign_id
    return posted


def _stage(interaction: Interaction) -> Stage:
    channel, may = interaction.channel, interaction.app_permissions
    parent_id = channel.parent_id if isinstance(channel, discord.Thread) else None
    return Stage(interaction.client, interaction.channel_id or 0, parent_id, may.manage_webhooks or may.administrator)


def _require_voice(interaction: Interaction) -> None:
    """A webhook may post anywhere, so the author's own rights are checked each time words arrive."""
    may, author = interaction.permissions, interaction.user
    if may.administrator:
        return
    if isinstance(author, discord.Member) and author.is_timed_out():
        raise Refusal("You are timed out on this server, so you can't post in character until that ends.")
    _require_unlocked(interaction)
    if not (may.send_messages_in_threads if isinstance(interaction.channel, discord.Thread) else may.send_messages):
        raise Refusal("You can't send messages here, so you can't post here in character. Use /say where you can.")


def _require_unlocked(interaction: Interaction) -> None:
    channel, may = interaction.channel, interaction.permissions
    if isinstance(channel, discord.Thread) and channel.locked and not (may.manage_threads or may.administrator):
        raise Refusal("This thread is locked. Ask a moderator to unlock it.")
