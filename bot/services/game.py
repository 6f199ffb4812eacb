"""The campaign is the unit of consistency: lock it, work out the new state, commit, swap, and only then reply."""

import asyncio
from collections import OrderedDict
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary

from bot.services.asker import Asker
from bot.services.play import Job, Play, Surroundings
from bot.store.campaigns import load_campaign, load_places
from bot.store.state import Campaign
from rules.refusal import Refusal

# The cache is bounded by what it holds: one for each campaign, character and flow, and for every few rolls,
# which are remembered to mark repeats.
CACHE_WEIGHT = 6000
_ROLLS_PER_WEIGHT = 10


class NoCampaign(Refusal):
    pass


class Game:
    def __init__(self, surroundings: Surroundings, wake: Callable[[str, float], None], link_delay: int) -> None:
        self.surroundings = surroundings
        self.database = surroundings.database
        self.wake = wake
        self._link_delay = link_delay
        self.places = surroundings.places
        self._cache: OrderedDict[int, Campaign] = OrderedDict()
        self._weight = 0
        self._locks: WeakValueDictionary[object, asyncio.Lock] = WeakValueDictionary()

    async def open(self) -> None:
        await self.database.open()
        self.places.update(await load_places(self.database))

    async def close(self) -> None:
        try:
            await self.surroundings.links.save()
        finally:
            await self.database.close()

    def now(self) -> int:
        return int(self.surroundings.clock())

    def lock(self, key: object) -> asyncio.Lock:
        """A campaign's lock by its id; any other key serves work that spans campaigns."""
        return self._locks.setdefault(key, asyncio.Lock())

    def locate(self, asker: Asker) -> int:
        """The nearest place wins."""
        found = asker.campaign_id or next((self.places[p] for p in asker.places if p in self.places), None)
        if found is None:
            raise NoCampaign(
                "No campaign covers this channel. Someone with Manage Channels can start one with /campaign create, "
                "or a GM can bring theirs here with /campaign channel."
            )
        return found

    async def look(self, asker: Asker) -> Play:
        """The campaign as it stands, for reading. Holds nobody up."""
        campaign_id = self.locate(asker)
        if (campaign := self._cached(campaign_id)) is None:
            async with self.lock(campaign_id):
                campaign = await self._load(campaign_id)
        return self._play(campaign, asker)

    @asynccontextmanager
    async def play(self, asker: Asker) -> AsyncIterator[Play]:
        """Whatever the block changes is committed as it ends; if it raises, nothing is."""
        campaign_id = self.locate(asker)
        async with self.lock(campaign_id):
            before = await self._load(campaign_id)
            play = self._play(before, asker)
            yield play
            if writes := play.writes:
                try:
                    await self.database.write(*writes)
                except BaseException:
                    # Only the disk knows whether the write landed.
                    self.evict(campaign_id)
                    raise
            if play.campaign is not before:
                self._keep(play.committed(), before)
            for job, at in play.due.items():
                self.wake(job, at)

    def evict(self, campaign_id: int) -> None:
        """After changing a campaign's rows directly, with its lock held."""
        if campaign := self._cache.pop(campaign_id, None):
            self._weight -= _weight(campaign)

    def link(self, campaign_id: int, numbers: Iterable[int], message_id: int) -> None:
        for number in numbers:
            self.surroundings.links.unsaved[campaign_id, number] = message_id
            self.wake(Job.LINKS, self.now() + self._link_delay)

    def _play(self, campaign: Campaign, asker: Asker) -> Play:
        if asker.guild_id not in (None, campaign.guild_id):
            raise NoCampaign("That belongs to a campaign on another server.")
        return Play(campaign, asker, self.surroundings)

    def _cached(self, campaign_id: int) -> Campaign | None:
        if campaign := self._cache.get(campaign_id):
            self._cache.move_to_end(campaign_id)
        return campaign

    async def _load(self, campaign_id: int) -> Campaign:
        if campaign := self._cached(campaign_id):
            return campaign
        campaign = await load_campaign(self.database, campaign_id, self.now())
        if campaign is None:
            raise NoCampaign("That campaign has been deleted.")
        self._keep(campaign, campaign)
        return campaign

    def _keep(self, campaign: Campaign, before: Campaign) -> None:
        if campaign.places is not before.places:
            for place in before.places - campaign.places:
                self.places.pop(place, None)
            self.places.update(dict.fromkeys(campaign.places, campaign.id))
        self.evict(campaign.id)
        self._cache[campaign.id] = campaign
        self._weight += _weight(campaign)
        while self._weight > CACHE_WEIGHT:
            self.evict(next(iter(self._cache)))


def _weight(campaign: Campaign) -> int:
    rolls = campaign.last_roll - campaign.loaded_at_roll
    return 1 + len(campaign.characters) + len(campaign.flows) + rolls // _ROLLS_PER_WEIGHT
