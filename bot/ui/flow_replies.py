"""Answering a command or a button with a flow's own card, so that the asker gets no second one."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from bot.core import live_cards, outbox
from bot.core.codec import encode
from bot.core.play import FlowPost, Play
from bot.core.views import Posted
from bot.store import outbox as rows
from bot.ui.cards.card import from_json
from bot.ui.context import Interaction
from bot.ui.messages import address_of, as_edit, messages, sent_as
from bot.ui.permissions import UNREACHABLE
from bot.ui.resending import respond


class CardInView(NamedTuple):
    """A flow's card that the asker is about to see."""

    post: FlowPost
    # Whether the response carries it. If not, the response is silent and the outbox sends it.
    is_response: bool


async def card_in_view(interaction: Interaction, play: Play, posted: Posted) -> CardInView | None:
    """None if the asker needs a receipt. Call before the play is committed."""
    pressed, here = interaction.message, play.asker.channel_id
    post = next((post for post in play.flow_posts.values() if post.outgoing.to == here), None)
    if (
        post is None
        or posted.secret_options
        or interaction.extras.get("thinking")
        or (pressed and pressed.flags.ephemeral and interaction.extras.get("in_place"))
    ):
        return None
    outgoing = post.outgoing
    if outgoing.refresh and not (pressed and pressed.id == live_cards.message_in(play, outgoing.replaces, here)):
        return None
    # Discord would show a new message from a button as a reply to the card that is about to be deleted.
    can_respond = outgoing.refresh if pressed else not play.has_other_posts
    if can_respond and not await rows.has_channel_cards(play.database, play.campaign.id):
        if not pressed:
            post = post._replace(outgoing=replace(outgoing, response_to=interaction.id))
            play.flow_posts[outgoing.replaces] = post
        return CardInView(post, is_response=True)
    return CardInView(post, is_response=False) if pressed else None


async def answer(interaction: Interaction, play: Play, in_view: CardInView) -> None:
    """The card is in the outbox too, which sends it if the response fails."""
    with suppress(*UNREACHABLE):
        if in_view.is_response:
            await _respond_with(interaction, play, in_view.post)
        elif not interaction.response.is_done():
            await interaction.response.defer()


async def _respond_with(interaction: Interaction, play: Play, post: FlowPost) -> None:
    client, outgoing, here = interaction.client, post.outgoing, play.asker.channel_id
    card = from_json(outgoing.card)
    outsiders = await client.places.outsiders(play, here, card.pings) if card.pings else set()
    card = replace(card, pings=tuple(user_id for user_id in card.pings if user_id not in outsiders))
    message, *more = messages(card, address_of(play.campaign))
    if interaction.message:
        await respond(partial(interaction.response.edit_message, **as_edit(message)))
        message_id = interaction.message.id
    else:
        response = await respond(partial(interaction.response.send_message, **message))
        message_id = response.message_id if response else (await interaction.original_response()).id
    for page in () if post.flow_id else more:
        await interaction.followup.send(**page)
    client.game.link(play.campaign.id, card.rolls, here, message_id)
    async with client.game.play(play.asker_again) as later:
        later.write(rows.remove_card(play.campaign.id, encode(outgoing)))
        outbox.note_sent(later, sent_as(card, here, message_id), outgoing.replaces, post.flow_id)
        outbox.tell_outsiders(later, here, () if outgoing.refresh else outsiders)
