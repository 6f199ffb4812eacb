"""Keeping what is known of places up to date, so that it still holds once Discord no longer says."""

from collections.abc import Mapping
from dataclasses import replace

from bot.core.model import Character, KnownPlace, Participant
from bot.core.places import LivePlace, located
from bot.core.play import Play


def roles_have_changed(play: Play) -> bool:
    """Whether the asker's roles are stored, and are no longer those."""
    asker = play.asker
    last_seen = play.campaign.player(asker.user_id).role_ids
    return asker.role_ids is not None and last_seen is not None and asker.role_ids != last_seen


def note_roles(play: Play) -> None:
    asker, player = play.asker, play.campaign.player(play.asker.user_id)
    is_new = asker.role_ids is not None and asker.role_ids != player.role_ids
    if is_new and (player.role_ids is not None or asker.user_id in play.campaign.player_ids()):
        play.update(replace(player, role_ids=asker.role_ids))


def remember(play: Play) -> None:
    """Note what this play has shown of its places and of the asker's roles. It is saved with the play's own writes."""
    note_roles(play)
    for place_id in play.active_places:
        _note_activity(play, place_id)
    places = play.places
    for place in places.known.values():
        if not place.parent_id and (live := places.live(place.id)):
            note(play, place, live)


def note(play: Play, place: KnownPlace, live: LivePlace) -> KnownPlace:
    """Store what Discord says of a place."""
    if live.access and live.access.is_open and place.open and place.category_id == live.category_id:
        return place
    place = replace(located(place, live), hidden=False)
    if live.parent_id and live.parent_id not in play.places.known:
        # Whoever took part in a thread can read its channel.
        play.update(KnownPlace(live.parent_id, category_id=live.category_id, readers=place.readers))
    if access := live.access:
        players = () if access.is_open else sorted(play.campaign.player_ids())
        roles = {user_id: play.campaign.player(user_id).role_ids for user_id in players}
        readers = (u for u in players if access.admits(u, roles[u]) or (roles[u] is None and u in place.readers))
        place = replace(place, open=access.is_open, readers=tuple(readers))
    play.update(place)
    return place


def note_gone(play: Play, place_id: int) -> None:
    """Store that a place has been deleted, with its threads."""
    for place in play.places.known.values():
        if place_id in (place.id, place.parent_id):
            play.update(replace(place, gone=True, unchecked=False))


def _note_activity(play: Play, place_id: int) -> None:
    asker, place = play.asker, play.places.describe(place_id)
    present = (asker.user_id,) if place_id in asker.reads else ()
    if present:
        place = located(place, asker.position_of(place_id))
    if place.parent_id:
        _note_activity(play, place.parent_id)
        if place.private_thread:
            # A member may have been removed since they were last asked about, and must not learn what is new.
            outsiders = (user_id for user_id in place.confirmed if user_id not in (*place.readers, *present))
            place = replace(place, readers=_with(place.readers, *present), confirmed=(*outsiders, *present))
    elif present and play.places.live(place_id) is None:
        if asker.hidden_from_bot and not place.hidden:
            # Hiding it from the bot may have hidden it from others too.
            place = replace(place, open=False, readers=(), hidden=True)
        place = replace(place, readers=place.readers if place.open else _with(place.readers, *present))
    play.update(place)


def threads_to_confirm(play: Play, user_id: int, *, all_of_them: bool) -> list[int]:
    """The private threads in which the user's membership is in doubt.

    Unless `all_of_them` are wanted, only those count that hold something which any command may name.
    """
    private = (place for place in play.places.known.values() if place.private_thread and not place.gone)
    if not (doubtful := [place.id for place in private if user_id not in place.confirmed]) or all_of_them:
        return doubtful
    in_play = {flow.channel_id for flow in play.campaign.flows.values()}
    in_play.update(one.channel_id for one in play.campaign.all(Participant).values())
    in_play.update(place_id for npc in play.campaign.all(Character).values() for place_id in npc.met_in)
    return [place_id for place_id in doubtful if place_id in in_play]


def confirm(play: Play, answers: Mapping[tuple[int, int], bool | None]) -> None:
    """Store whether each user is a member of each private thread. None leaves it as it was last known."""
    if play.asker.in_private_thread and play.places.describe(play.asker.channel_id).unchecked:
        _note_activity(play, play.asker.channel_id)
    for (place_id, user_id), member in answers.items():
        place = play.places.describe(place_id)
        if member is not None and member != (user_id in place.readers):
            others = tuple(reader for reader in place.readers if reader != user_id)
            place = replace(place, readers=(*others, user_id) if member else others)
        play.update(replace(place, confirmed=_with(place.confirmed, user_id)))


def _with(user_ids: tuple[int, ...], *more: int) -> tuple[int, ...]:
    return tuple(dict.fromkeys((*user_ids, *more)))
