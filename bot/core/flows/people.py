"""Who stands behind a flow's seats, and who may know of it."""

from bot.core import cast
from bot.core.cast import Actor
from bot.core.flows.model import AnyFlow, Role, Seat, Standing
from bot.core.gate import Viewer
from bot.core.model import Character, Participant
from bot.core.play import Play

THE_GM = "the GM"
THE_DEADLINE = "the bot, at the deadline"
WHILE_AWAY = "the bot, as they are away"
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


def players_asked(play: Play, flow: AnyFlow) -> tuple[int, ...]:
    """The users of whom the flow asked an answer that is not a GM's for an NPC."""
    asked = (seat for seat in flow.seats if not seat.for_gm and seat.standing is not Standing.OUT)
    return tuple(filter(None, (owner_of(play, seat) for seat in asked)))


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


def away_until(play: Play, user_id: int) -> int | None:
    until = play.campaign.player(user_id).away_until
    return until if until and until > play.now else None


def is_news_for(play: Play, user_id: int | None) -> bool:
    """Whether to ping a user. Nothing is news to the asker, and those who are away want no ping."""
    return user_id is not None and user_id != play.asker.user_id and not away_until(play, user_id)
