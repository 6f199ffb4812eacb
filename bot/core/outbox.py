"""What becomes of a card in the outbox once Discord has taken it, or will not."""

from collections.abc import Iterable
from dataclasses import replace

from bot.core import live_cards
from bot.core.codec import decode
from bot.core.frozen import Frozen
from bot.core.model import LiveCard
from bot.core.play import Outgoing, Play, Removal, Route
from bot.core.views import Channel, Notice, User, notice
from bot.store import outbox, rolls
from bot.store.database import AnyRow, Write

# About a day in all.
RETRY_DELAYS = (10, 60, 300, 1800, 2 * 3600, 6 * 3600, 15 * 3600)


class Queued(Frozen):
    """A row of the outbox."""

    id: int
    flow_id: int | None
    message_id: int | None
    attempts: int
    outgoing: Outgoing

    @staticmethod
    def from_row(row: AnyRow) -> "Queued":
        return Queued(row.id, row.flow_id, row.message_id, row.attempts, decode(Outgoing, row.data))


class Sent(Frozen):
    """The message that a card became."""

    channel_id: int
    message_id: int
    # The numbers of the rolls that it shows.
    rolls: tuple[int, ...]
    has_buttons: bool
    # What its buttons are for, unless it is an open flow's card.
    topic: str


def may_go(play: Play, outgoing: Outgoing) -> bool:
    """False if it is for a GM who no longer is one, or for a place that is no longer the campaign's."""
    if outgoing.route is Route.CHANNEL:
        return play.covers(outgoing.to or 0)
    return not outgoing.as_gm or outgoing.to in play.setup.gm_ids


def retry_later(row_id: int, attempts: int, now: int) -> Write:
    """Postpone a row; or in the end drop it, as its queue would otherwise never move."""
    if attempts >= len(RETRY_DELAYS):
        return outbox.remove(row_id)
    return outbox.postpone(row_id, now + RETRY_DELAYS[attempts])


def note_sent(play: Play, sent: Sent, replaces: str = "", flow_id: int | None = None) -> None:
    """Keep track of a message's buttons, and have the card that it replaces deleted.

    The log's links move in the same write, so none ever leads to a deleted message.
    """
    cards = live_cards.of(play, replaces) if replaces else []
    for earlier in (card for card in cards if card.channel_id == sent.channel_id and card.id != sent.message_id):
        play.write(*(rolls.link(play.campaign.id, number, sent.channel_id, sent.message_id) for number in sent.rolls))
        live_cards.take_down(play, earlier, Removal.MESSAGE)
    if sent.has_buttons and (topic := replaces if flow_id else sent.topic):
        play.update(card := LiveCard(sent.message_id, topic, sent.channel_id))
        # The flow ended while this copy was on its way. In the flow's own place, the next card replaces it.
        if flow_id and flow_id not in play.campaign.flows and sent.channel_id not in play.places.known:
            live_cards.take_down(play, card, Removal.MESSAGE)


def not_sent(play: Play, queued: Queued) -> None:
    """Deal with a card that was not tried: the GMs have no channel, or it may not go where it was meant to."""
    outgoing = queued.outgoing
    play.write(outbox.remove(queued.id))
    if outgoing.route is Route.GMS:
        for gm_id in play.setup.gm_ids:
            if gm_id != outgoing.to:
                _reroute(play, queued, Route.USER, gm_id, as_gm=True)
    elif outgoing.route is Route.CHANNEL and not outgoing.refresh:
        _reroute(play, queued, Route.GMS, None)
        if outgoing.replaces and not queued.flow_id:
            live_cards.close(play, outgoing.replaces)


def failed(play: Play, queued: Queued, pinged: Iterable[int], cause: str, *, for_good: bool) -> None:
    """Try again later, or find another way. A card never moves to a wider audience."""
    outgoing = queued.outgoing
    if not for_good and queued.attempts < len(RETRY_DELAYS):
        play.write(retry_later(queued.id, queued.attempts, play.now))
    elif outgoing.route is Route.USER and outgoing.to:
        _hold(play, queued, outgoing.to)
    else:
        if outgoing.route is Route.CHANNEL and outgoing.to and not outgoing.refresh:
            why = (" because ", cause, ". The card follows; /campaign show lists missing permissions.")
            play.tell_gms(notice("A card could not be posted", ("I could not post in ", Channel(outgoing.to), *why)))
            for user_id in set(pinged) - set(play.setup.gm_ids):
                _reroute(play, queued, Route.USER, user_id)
        not_sent(play, queued)


def _reroute(play: Play, queued: Queued, route: Route, to: int | None, *, as_gm: bool = False) -> None:
    """Send a card another way, unless it asks for an answer that is no longer wanted."""
    if not queued.flow_id or queued.flow_id in play.campaign.flows:
        play.send(replace(queued.outgoing, route=route, to=to, as_gm=as_gm), queued.flow_id)


def tell_outsiders(play: Play, place_id: int, user_ids: Iterable[int]) -> None:
    """Tell those who could not be pinged in a private thread, unless their absence was known and they have a DM."""
    where = "Your part of it is in /waiting, /log show or /character history."
    news = notice("Something concerns you in a thread that you are not in", where)
    for user_id in set(user_ids).intersection(play.places.describe(place_id).readers):
        play.tell(user_id, news)


def _hold(play: Play, queued: Queued, user_id: int) -> None:
    play.write(outbox.postpone(queued.id, None))
    if user_id not in (*play.setup.gm_ids, *play.campaign.held_for):
        later = ". They will find it with their next private reply here, such as /sheet."
        play.tell_gms(notice("A DM could not be delivered", ("I could not message ", User(user_id), later)))
    play.campaign = replace(play.campaign, held_for=play.campaign.held_for | {user_id})


async def held(play: Play) -> list[Queued]:
    """The cards that wait for the asker to acknowledge them, oldest first."""
    if play.asker.user_id not in play.campaign.held_for:
        return []
    rows = map(Queued.from_row, await outbox.held(play.database, play.campaign.id, play.asker.user_id))
    return [queued for queued in rows if may_go(play, queued.outgoing)]


async def acknowledge(play: Play, *row_ids: int) -> Notice:
    """Delete some of the cards that are held for the asker."""
    waiting = {queued.id for queued in await held(play)}
    play.write(*map(outbox.remove, waiting.intersection(row_ids)))
    if waiting.issubset(row_ids):
        play.campaign = replace(play.campaign, held_for=play.campaign.held_for - {play.asker.user_id})
    return notice("Got it", "That will not be shown again.")
