"""A flow has one card in its place. News replaces that card at the foot of the channel, and anything else edits it."""

from collections.abc import Callable, Collection, Iterable

from bot.core import live_cards
from bot.core.flows import people
from bot.core.flows.model import AnyFlow, Standing
from bot.core.flows.procedure import procedure_of
from bot.core.flows.views import Ending
from bot.core.gate import Viewer
from bot.core.play import FlowPost, Outgoing, Play, Removal, Route
from bot.core.views import Link, Pinging, View
from bot.store import outbox


def card_link(play: Play, flow: AnyFlow, label: str) -> Link:
    message_id = live_cards.message_in(play, procedure_of(flow).topic(flow), flow.channel_id)
    return Link(label, play.campaign.guild_id, flow.channel_id, message_id)


def ask(play: Play, flow: AnyFlow) -> None:
    """Show a flow that is new, or new to its place, and ping those whom it waits for."""
    procedure = procedure_of(flow)
    _take_down_copies(play, flow)
    play.active_places.add(flow.channel_id)
    call_on(play, flow, procedure.to_ping(play, flow), procedure.wanted(play, flow), gms_too=True)


def call_on(play: Play, flow: AnyFlow, user_ids: Collection[int], text: str, *, gms_too: bool = False) -> None:
    """Move an open flow's card to the foot of the channel with a ping, and DM it to those who cannot see it there."""
    procedure = procedure_of(flow)

    def view_for(viewer: Viewer) -> View:
        return procedure.view(play, viewer, flow, None)

    _post(play, flow, view_for, _to_notify(play, user_ids), text, is_open=True)
    _tell_absent(play, flow, lambda viewer: Pinging(view_for(viewer), (), text), user_ids, gms_too, is_open=True)


def update(play: Play, flow: AnyFlow) -> None:
    """Bring an open flow's card up to date. Those who still owe keep their mention, and are not notified."""
    procedure, asker = procedure_of(flow), play.asker
    if not people.has_card(play, flow):
        return
    topic = procedure.topic(flow)
    pressed = asker.message_id is not None and asker.message_id == live_cards.message_in(play, topic, flow.channel_id)
    moves = procedure.stays_last and asker.channel_id == flow.channel_id and not pressed
    earlier = play.flow_posts.get(topic)
    is_news = earlier is not None and earlier.is_news
    pings = _to_notify(play, procedure.to_ping(play, flow))
    view = procedure.view(play, play.table_at(flow.channel_id), flow, None)
    card = play.dependencies.draw(Pinging(view, pings, procedure.wanted(play, flow) if pings else "", not is_news))
    refresh = not moves and (earlier is None or earlier.outgoing.refresh)
    play.write(outbox.drop_refreshes(play.campaign.id, flow.id))
    play.post_for_flow(
        FlowPost(Outgoing(Route.CHANNEL, flow.channel_id, card, refresh=refresh, replaces=topic), flow.id, is_news)
    )


def finish(play: Play, flow: AnyFlow, ending: Ending) -> None:
    """Replace the flow's card with its result, since nobody sees an edit far up the channel."""
    procedure = procedure_of(flow)
    play.write(outbox.drop_flow_cards(play.campaign.id, flow.id))
    _take_down_copies(play, flow)
    if (result := procedure.result(play, flow, ending)) is None:
        return
    _post(play, flow, result.view_for, _to_notify(play, result.news_for), result.text, is_open=False)
    _tell_absent(play, flow, result.view_for, {*people.involved(play, flow), *result.news_for}, True, is_open=False)
    if result.gms_see_more and people.has_card(play, flow):
        play.tell_gms(result.view_for(play.gms), asker_too=True)


def _to_notify(play: Play, user_ids: Iterable[int]) -> tuple[int, ...]:
    return tuple(user_id for user_id in dict.fromkeys(user_ids) if people.is_news_for(play, user_id))


def _post(
    play: Play, flow: AnyFlow, view_for: Callable[[Viewer], View], pings: tuple[int, ...], text: str, *, is_open: bool
) -> None:
    if people.has_card(play, flow):
        card = play.dependencies.draw(Pinging(view_for(play.table_at(flow.channel_id)), pings, text if pings else ""))
        outgoing = Outgoing(Route.CHANNEL, flow.channel_id, card, replaces=procedure_of(flow).topic(flow))
        play.post_for_flow(FlowPost(outgoing, flow.id if is_open else None, is_news=True))


def _tell_absent(
    play: Play,
    flow: AnyFlow,
    view_for: Callable[[Viewer], View],
    user_ids: Collection[int],
    gms_too: bool,
    *,
    is_open: bool,
) -> None:
    """DM those of the users who cannot see the flow's card. If it has none, the GMs get a copy as well."""
    posted, gm_ids = people.has_card(play, flow), set(play.setup.gm_ids)

    def send(route: Route, to: int | None, viewer: Viewer) -> None:
        topic = procedure_of(flow).topic(flow)
        play.send(
            Outgoing(route, to, play.dependencies.draw(view_for(viewer)), replaces=topic), flow.id if is_open else None
        )

    for user_id in set(user_ids) - gm_ids:
        viewer = play.viewer if user_id == play.asker.user_id else play.viewer_for(user_id)
        if not (posted and people.may_see_card(play, viewer, flow.channel_id)):
            send(Route.USER, user_id, viewer)
    if not posted and (gms_too or gm_ids.intersection(user_ids)):
        send(Route.GMS, None, play.gms)


def _take_down_copies(play: Play, flow: AnyFlow) -> None:
    """Take down each card of the flow that its next one will not replace. One that the log links to stays."""
    procedure = procedure_of(flow)
    has_rolls = procedure.shows_rolls and any(seat.standing is Standing.DONE for seat in flow.seats)
    for card in live_cards.of(play, procedure.topic(flow)):
        if card.channel_id != flow.channel_id or not people.has_card(play, flow):
            linked = has_rolls and card.channel_id in play.places.known
            live_cards.take_down(play, card, Removal.BUTTONS if linked else Removal.MESSAGE)
