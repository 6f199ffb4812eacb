"""Who can read a place. Discord's word counts where the bot has it, and otherwise what was last known."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import replace

from bot.core.campaign import Campaign
from bot.core.frozen import Frozen
from bot.core.model import KnownPlace


class Access(Frozen):
    """Who may view a channel. The first rule that names a member, or one of their roles, decides."""

    rules: tuple[tuple[int, bool], ...]
    otherwise: bool

    @property
    def is_open(self) -> bool:
        return self.otherwise and not self.rules

    def admits(self, user_id: int, role_ids: Collection[int] | None) -> bool:
        """With unknown roles, it admits only those whom no role could keep out."""
        for named, allowed in self.rules:
            if named == user_id or (not allowed if role_ids is None else named in role_ids):
                return allowed
        return self.otherwise


class LivePlace(Frozen):
    """A channel or thread as Discord reports it now. A thread has a `parent_id`, and a channel has `access`."""

    parent_id: int | None = None
    category_id: int | None = None
    private_thread: bool = False
    access: Access | None = None
    # A forum or a category takes no messages.
    takes_messages: bool = True


# Takes a server's id and a place's. None where the place is deleted, archived, or hidden from the bot.
LookUp = Callable[[int, int], LivePlace | None]


class Places:
    """The places of one version of a campaign."""

    def __init__(self, campaign: Campaign, look_up: LookUp) -> None:
        self._campaign, self._look_up = campaign, look_up
        self.known = campaign.all(KnownPlace)

    def live(self, place_id: int) -> LivePlace | None:
        return self._look_up(self._campaign.guild_id, place_id)

    def describe(self, place_id: int) -> KnownPlace:
        """The stored record, with where the place stands filled in if that is not yet stored."""
        known = self.known.get(place_id) or KnownPlace(place_id, unchecked=True)
        # A place that was left behind is there again once the campaign returns to its server.
        live = self.live(place_id) if known.unchecked or known.gone else None
        return located(known, live) if live else known

    def ancestors(self, place_id: int) -> tuple[int, ...]:
        """The place, then a thread's channel, then the category."""
        channel_id = self.describe(place_id).parent_id or place_id
        category_id = (self.live(channel_id) or self.describe(channel_id)).category_id
        return tuple(dict.fromkeys(filter(None, (place_id, channel_id, category_id))))

    def is_open(self, place_id: int) -> bool:
        """Whether everyone on the server can read it."""
        place = self.describe(place_id)
        if place.parent_id:
            return not place.private_thread and self.is_open(place.parent_id)
        return live.access.is_open if (live := self.live(place_id)) and live.access else place.open

    def admits(self, place_id: int, user_id: int, role_ids: Collection[int] | None = None) -> bool:
        """Whether the user can read the place. Their roles are those last seen, unless given."""
        place = self.describe(place_id)
        if place.parent_id:
            member = user_id in place.readers and (place.gone or user_id in place.confirmed)
            return (member or not place.private_thread) and self.admits(place.parent_id, user_id, role_ids)
        if (live := self.live(place_id)) and live.access:
            roles = self._campaign.player(user_id).role_ids if role_ids is None else role_ids
            return live.access.admits(user_id, roles)
        return place.open or user_id in place.readers

    def is_surely_as_wide(self, source_id: int, place_id: int) -> bool:
        """Whether every reader of the other place can read the source, whatever roles they have by now."""
        if source_id == place_id or self.is_open(source_id):
            return True
        source, place = self.describe(source_id), self.describe(place_id)
        rules = [getattr(self.live(one.parent_id or one.id), "access", None) for one in (source, place)]
        return not source.private_thread and rules[0] is not None and rules[0] == rules[1]

    def is_as_wide(self, source_id: int, place_id: int, besides: Iterable[int] = ()) -> bool:
        """Whether what happened in the source may be shown in the other place, telling no player anything new.

        The players named in `besides` know of it already.
        """
        if self.is_surely_as_wide(source_id, place_id):
            return True
        players = self._campaign.player_ids()
        return bool(players) and all(self.admits(source_id, user_id) for user_id in players - set(besides))


def located(known: KnownPlace, live: LivePlace) -> KnownPlace:
    """The record, with where Discord says that the place stands."""
    stands = known.parent_id, known.category_id, known.private_thread, known.unchecked, known.gone
    if stands == (live.parent_id, live.category_id, live.private_thread, False, False):
        return known
    return replace(
        known,
        parent_id=live.parent_id,
        category_id=live.category_id,
        private_thread=live.private_thread,
        unchecked=False,
        gone=False,
    )
