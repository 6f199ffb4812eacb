"""Call one service, send one card."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from inspect import isawaitable
from typing import Concatenate, ParamSpec

import discord

from bot.cards.card import Card, Form, render, seal, unseal
from bot.cards.messages import as_edit, messages, modal
from bot.commands.context import Interaction, asker_of, can_read
from bot.delivery.courier import UNREACHABLE
from bot.services import campaigns, mail, settings
from bot.services.packing import long_job
from bot.services.play import Play

P = ParamSpec("P")
# Takes a play, and gives a result that some card draws. It may be async.
Service = Callable[Concatenate[Play, P], object]

_ALREADY_ANSWERED = 40060


async def act(interaction: Interaction, service: Service[P], /, *args: P.args, **kwargs: P.kwargs) -> None:
    """Run a service with its campaign locked, commit what it changed, and only then reply."""
    async with interaction.client.game.play(await asker_of(interaction)) as play:
        result = service(play, *args, **kwargs)
        card = render(await result if isawaitable(result) else result)
        # Only an interaction tells the bot a member's roles, so this is when a loosened channel can be noticed.
        if (guarded := settings.channel_to_guard(play)) and can_read(interaction, guarded):
            settings.abandon_gm_channel(play)
    # Whoever waits for the lock goes first, so that the disk syncs their write while this reply is sent.
    await asyncio.sleep(0)
    await reply(interaction, card, play)


async def look(interaction: Interaction, service: Service[P], /, *args: P.args, **kwargs: P.kwargs) -> None:
    """Run a service that changes nothing, and so need not hold anyone up."""
    play = await interaction.client.game.look(await asker_of(interaction))
    result = service(play, *args, **kwargs)
    card = render(await result if isawaitable(result) else result)
    assert not play.writes
    await reply(interaction, card, play)


async def take_time(interaction: Interaction) -> None:
    """For the few commands that may need over 3 seconds. Without `thinking`, a button's deferral is not private."""
    await interaction.response.defer(ephemeral=True, thinking=True)


@asynccontextmanager
async def at_length(interaction: Interaction) -> AsyncIterator[None]:
    """For work on whole files, which takes turns across the bot."""
    await take_time(interaction)
    async with long_job(interaction.client.game, interaction.user.id):
        yield


async def reply(interaction: Interaction, result: object, play: Play | None = None) -> None:
    card = result if isinstance(result, Card | Form) else render(result)
    game, campaign_id = interaction.client.game, play.campaign.id if play else interaction.extras.get("campaign_id")
    if isinstance(card, Form):
        await interaction.response.send_modal(modal(card, campaign_id))
        return
    try:
        message_id = await _send(interaction, card, campaign_id)
    except UNREACHABLE as error:
        if play is None or not play.writes:
            raise
        # The change is on disk, so its card is owed. If a retry was refused as a second answer, the first got through.
        if getattr(error, "code", None) != _ALREADY_ANSWERED:
            async with game.play(play.asker_again) as late:
                mail.send_late(late, seal(card), private=not card.public)
        return
    if play is None:
        return
    if message_id and card.public:
        game.link(play.campaign.id, card.rolls, message_id)
    if not card.public and mail.has_held(play):
        with suppress(*UNREACHABLE):
            await _hand_over_held(interaction, play)
    if campaigns.gm_presence_is_stale(play):
        async with game.play(play.asker_again) as present:
            campaigns.note_gm_presence(present)


async def refuse(interaction: Interaction, why: object, play: Play | None = None) -> None:
    """Privately, and leaving in place the buttons that led here."""
    interaction.extras["in_place"] = False
    with suppress(*UNREACHABLE):
        if interaction.type is discord.InteractionType.autocomplete:
            await interaction.response.autocomplete([])
        else:
            await reply(interaction, why, play)


async def _send(interaction: Interaction, card: Card, campaign_id: int | None) -> int | None:
    first, *more = messages(card, campaign_id)
    response, private = interaction.response, not card.public
    # Only a message that nobody else can see is ever replaced by a reply.
    in_place = interaction.extras.get("in_place") and interaction.message and interaction.message.flags.ephemeral
    message_id = None
    if not response.is_done() and not in_place:
        message_id = (await response.send_message(**first, ephemeral=private)).message_id
    elif not response.is_done() and private:
        await response.edit_message(**as_edit(first))
    else:
        if not response.is_done():
            await response.edit_message(content="✓ Posted in the channel.", embed=None, view=None)
        elif card.public and response.type is discord.InteractionResponseType.deferred_channel_message:
            # The first follow-up would take the place of the private placeholder.
            await interaction.edit_original_response(content="✓ Posted in the channel.")
        message_id = (await interaction.followup.send(**first, ephemeral=private, wait=True)).id
    for message in more:
        await interaction.followup.send(**message, ephemeral=private)
    return message_id


async def _hand_over_held(interaction: Interaction, play: Play) -> None:
    game, asker = interaction.client.game, play.asker_again
    async with game.lock(("held", play.campaign.id, asker.user_id)):
        letters = await mail.held(play)
        for queued in letters:
            if not mail.is_stale(play, queued.letter):
                for message in messages(replace(unseal(queued.letter.card), pings=()), play.campaign.id):
                    await interaction.followup.send(**message, content="📬 I could not DM you this:", ephemeral=True)
        async with game.play(asker) as after:
            await mail.collected(after, letters)
