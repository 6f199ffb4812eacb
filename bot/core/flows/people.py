"""Who stands behind a flow's seats, who may know of it, and telling them."""

from collections.abc import Callable, Iterable

from bot.core import cast
from bot.core.cast import Actor
from bot.core.flows.model import AnyFlow, Role, Seat
from bot.core.gate import Viewer
from bot.core.model import Character, Participant
from bot.core.play import Outgoing, Play, Route
from bot.core.views import Link, View
from bot.store import outbox

THE_GM = "the GM"
THE_DEADLINE = "the bot, at the deadline"
REFEREE = Seat(THE_GM, role=Role.REFEREE)


def seat_of(actor: Actor, role: Role = Role.OTHER) -> Seat:
    """A seat for the actor. It names their participant only if the character alone would not say who they are."""
    record = actor.wounds_record
    participant_id = record.id if isinstance(record, Participant) else None
    return Seat(actor.name, actor.ids[0], participant_id, role, flat_dm=actor.flat_dm)


def actor_in(play: Play, seat: Seat) -> Actor:
    """One of a group whose fight has ended goes on with the group's own sheet."""
    if participant := play.campaign.get(Participant, seat.participant_id):
        return cast.actor_of(play, participant)
    if character := play.campaign.get(Character, seat.character_id):
        return Actor(seat.name if seat.participant_id else character.name, character.sheet, character)
    return Actor.improvised(seat.name, seat.flat_dm)


def owner_of(play: Play, seat: Seat) -> int | None:
    """The seat's player. It is looked up each time, as a character may change hands while a flow waits."""
    return play.campaign.characters[seat.character_id].owner_id if seat.character_id else None


def debtors(play: Play, seat: Seat) -> tuple[int, ...]:
    """The users who answer for a seat."""
    owner_id = None if seat.for_gm else owner_of(play, seat)
    return (owner_id,) if owner_id else play.setup.gm_ids


def all_debtors(play: Play, flow: AnyFlow) -> tuple[int, ...]:
    return tuple(dict.fromkeys(user_id for i in flow.owed for user_id in debtors(play, flow.seats[i])))


def asker_owes(play: Play, flow: AnyFlow) -> bool:
    return any(play.asker.user_id in debtors(play, flow.seats[i]) for i in flow.owed)


def starter(play: Play, flow: AnyFlow) -> int | None:
    """Whoever started it, unless they did so as a GM and no longer are one."""
    return None if flow.by_gm and flow.starter_id not in play.setup.gm_ids else flow.starter_id


def involved(play: Play, flow: AnyFlow) -> tuple[int, ...]:
    everyone = (starter(play, flow), *(user_id for seat in flow.seats for user_id in debtors(play, seat)))
    return tuple(dict.fromkeys(filter(None, everyone)))


def known_flows(play: Play) -> list[AnyFlow]:
    """The open flows that the asker may know of: those in places that they can read, and their own."""
    viewer = play.viewer
    return [flow for flow in play.campaign.flows.values() if knows_of(play, viewer, flow)]


def knows_of(play: Play, viewer: Viewer, flow: AnyFlow) -> bool:
    return viewer.is_gm or (not flow.secret and viewer.reads(flow.channel_id)) or viewer.user_id in involved(play, flow)


def introduce(play: Play, flow: AnyFlow) -> None:
    """Make the flow's NPCs known in its place."""
    for seat in flow.seats:
        if seat.character_id and not flow.secret:
            cast.introduce(play, play.campaign.characters[seat.character_id], flow.channel_id)


def has_card(play: Play, flow: AnyFlow) -> bool:
    """False for a flow that goes on by DM, because it is secret or because its place is no longer the campaign's."""
    return not flow.secret and play.covers(flow.channel_id)


def may_see_card(play: Play, viewer: Viewer, place_id: int) -> bool:
    """False if the viewer is known not to read the place. Who is still in a private thread is asked on sending."""
    if viewer.is_gm:
        return True
    places, place = play.places, play.places.describe(place_id)
    channel_id = place.parent_id or place_id
    if place.private_thread and viewer.user_id not in place.readers and not viewer.reads(place_id):
        return False
    return places.is_open(channel_id) or not places.live(channel_id) or viewer.reads(channel_id)


def card_link(play: Play, flow: AnyFlow, label: str) -> Link:
    return Link(label, play.campaign.guild_id, flow.channel_id, flow.message_id)


def put_card(play: Play, flow: AnyFlow, view: View, *, refresh: bool) -> None:
    """Post a flow's card or bring the posted one up to date, if it has one."""
    if has_card(play, flow):
        if refresh:
            play.write(outbox.drop_refreshes(play.campaign.id, flow.id))
        outgoing = Outgoing(Route.CHANNEL, flow.channel_id, play.dependencies.draw(view), refresh=refresh)
        play.send(outgoing, flow.id, flow.message_id if refresh else None)


def announce(
    play: Play, flow: AnyFlow, view_for: Callable[[Viewer], View], user_ids: Iterable[int], *, gms_too: bool = True
) -> None:
    """Post news of a flow in its place, and DM those of the users who would not see it there."""
    if has_card(play, flow):
        play.post(view_for(play.table_at(flow.channel_id)), flow.channel_id)
    tell_absent(play, flow, view_for, user_ids, gms_too=gms_too)


def tell_absent(
    play: Play, flow: AnyFlow, view_for: Callable[[Viewer], View], user_ids: Iterable[int], *, gms_too: bool = True
) -> None:
    """DM those of the users who cannot see the flow's card. If it has none, the GMs get a copy as well."""
    posted, users = has_card(play, flow), set(user_ids)
    for user_id in users - set(play.setup.gm_ids):
        viewer = play.viewer if user_id == play.asker.user_id else play.viewer_for(user_id)
        if not (posted and may_see_card(play, viewer, flow.channel_id)):
            play.tell(user_id, view_for(viewer))
    if not posted and (gms_too or users.intersection(play.setup.gm_ids)):
        play.tell_gms(view_for(play.gms), asker_too=True)
