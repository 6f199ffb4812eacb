"""Asking Discord who can read a place. None of it takes a privileged intent."""

import asyncio
from collections.abc import Coroutine, Iterable
from contextlib import suppress
from dataclasses import replace
from typing import Any

import discord
from cachetools import LRUCache, TTLCache

from bot.core import place_notes
from bot.core.asker import Asker, the_bot
from bot.core.errors import report
from bot.core.flows import resuming
from bot.core.places import Access, LivePlace
from bot.core.play import Play
from bot.ui.context import GameClient, role_ids
from bot.ui.permissions import UNREACHABLE, find_members
from rules.refusal import Refusal

# In seconds: how long a command waits for Discord, and how long an answer about a thread that is in use holds.
_PATIENCE, _FRESH_FOR = 1.5, 30
_CALLS_AT_ONCE = 10
_UNKNOWN_MEMBER = 10007
# Beyond a real table's size.
_MOST_PLAYERS = 50


def describe(channel: object) -> LivePlace | None:
    """None for a channel that the bot cannot view, whose details Discord obscures."""
    if isinstance(channel, discord.Thread):
        return LivePlace(channel.parent_id, getattr(channel.parent, "category_id", None), channel.is_private())
    if not isinstance(channel, discord.abc.GuildChannel) or not channel.guild.me:
        return None
    if not channel.permissions_for(channel.guild.me).view_channel:
        return None
    takes_messages = isinstance(channel, discord.abc.Messageable)
    return LivePlace(category_id=channel.category_id, access=_access(channel), takes_messages=takes_messages)


def _access(channel: discord.abc.GuildChannel) -> Access:
    """Discord's order: the owner and administrators, a member's overwrite, roles that allow, roles that deny."""
    guild = channel.guild
    said = {who.id: rule.view_channel for who, rule in channel.overwrites.items() if rule.view_channel is not None}
    everyone = said.pop(guild.id, None)
    base = guild.default_role.permissions
    otherwise = base.administrator or (base.view_channel if everyone is None else everyone)
    if otherwise and all(said.values()):
        return Access((), True)
    rules = [(guild.owner_id or 0, True), *((role.id, True) for role in guild.roles if role.permissions.administrator)]
    rules += sorted(said.items(), key=lambda rule: (guild.get_role(rule[0]) is not None, not rule[1], rule[0]))
    rules += [(role.id, True) for role in guild.roles[1:] if everyone is None and role.permissions.view_channel]
    return Access(tuple(rules), otherwise)


def _note_roles(play: Play, members: Iterable[discord.Member]) -> None:
    for member in members:
        play.update(replace(play.campaign.player(member.id), role_ids=role_ids(member)))


class ServerPlaces:
    def __init__(self, client: GameClient) -> None:
        self._client = client
        self._channels: LRUCache[int, dict[int, LivePlace | None]] = LRUCache(1000)
        self._lately_asked: TTLCache[tuple[int, int], bool] = TTLCache(10_000, _FRESH_FOR, lambda: client.game.now())
        self._asking: dict[object, asyncio.Task[None]] = {}

    def look_up(self, guild_id: int, place_id: int) -> LivePlace | None:
        """What the gateway has told the bot of a place."""
        guild = self._client.get_guild(guild_id)
        if guild is None or guild.unavailable:
            return None
        if (channel := guild.get_channel(place_id)) is None:
            return describe(guild.get_thread(place_id))
        described = self._channels.setdefault(guild_id, {})
        if place_id not in described:
            described[place_id] = describe(channel)
        return described[place_id]

    def forget(self, guild_id: int) -> None:
        """Call when a server's channels or roles change."""
        self._channels.pop(guild_id, None)

    async def stop(self) -> None:
        for task in self._asking.values():
            task.cancel()
        await asyncio.gather(*self._asking.values(), return_exceptions=True)

    async def catch_up(self, play: Play, *, thorough: bool) -> bool:
        """Ask what is not yet known about the places that the asker's command may draw on. False if nothing is."""
        unchecked = any(place.unchecked for place in play.places.known.values())
        if not (doubtful := self._doubtful(play, thorough=thorough)) and not unchecked:
            return False
        task = self._start((play.campaign.id, play.asker.user_id), self._catch_up(play.asker_again, thorough=thorough))
        if doubtful or thorough:
            # An answer that comes too late serves the next command, and this one shows less.
            await asyncio.wait([task], timeout=_PATIENCE)
        return True

    async def check_places(self, campaign_id: int) -> None:
        """Ask Discord about each place of which only the id is known."""
        game = self._client.game
        async with game.lock(("check places", campaign_id)):
            seen = await game.look(the_bot(campaign_id))
            guild = self._client.get_guild(seen.campaign.guild_id)
            unchecked = [place.id for place in seen.places.known.values() if place.unchecked]
            for start in range(0, len(unchecked) if guild and not guild.unavailable else 0, _CALLS_AT_ONCE):
                some = unchecked[start : start + _CALLS_AT_ONCE]
                found = await asyncio.gather(*(self._fetch(seen, one) for one in some), return_exceptions=True)
                async with game.play(the_bot(campaign_id)) as play:
                    for place_id, answer in zip(some, found, strict=True):
                        place = play.places.known[place_id]
                        if isinstance(answer, LivePlace):
                            place_notes.note(play, place, answer)
                        elif answer is None or isinstance(answer, discord.NotFound | discord.Forbidden):
                            play.update(replace(place, unchecked=False, gone=isinstance(answer, discord.NotFound)))

    async def check_players(self, play: Play, place_ids: Iterable[int]) -> None:
        """Ask Discord which of the players can read these places, where that is in doubt."""
        places, campaign, guild = play.places, play.campaign, self._client.get_guild(play.campaign.guild_id)
        closed = [place_id for place_id in place_ids if not places.is_open(place_id)]
        if not closed or guild is None:
            return
        players = sorted(campaign.player_ids())[:_MOST_PLAYERS]
        every_place = map(places.live, {*places.known, *campaign.places, *closed})
        channels = (places.live(places.describe(one).parent_id or one) for one in closed)
        rules = {live.access for live in channels if live and live.access and not live.access.is_open}
        by_role = [access for access in rules if any(guild.get_role(named) for named, _ in access.rules)]
        # Where the whole campaign has the same readers, a player who was let in is taken still to be.
        uniform = len({live.access for live in every_place if live and live.access}) == 1
        let_in = {u for u in players if uniform and all(a.admits(u, campaign.player(u).role_ids) for a in by_role)}
        doubtful = [user_id for user_id in players if by_role and user_id not in let_in]
        threads = [one for one in closed if (place := places.describe(one)).private_thread and not place.gone]
        threads += [play.asker.channel_id] if play.asker.in_private_thread else []
        with suppress(*UNREACHABLE):
            members = await find_members(guild, doubtful)
            answers = await self._memberships((thread, user_id) for thread in set(threads) for user_id in players)
            async with self._client.game.play(play.asker_again) as later:
                _note_roles(later, members)
                place_notes.confirm(later, answers)
                place_notes.remember(later)

    async def outsiders(self, play: Play, place_id: int, user_ids: Iterable[int]) -> set[int]:
        """Those of the players whom a ping would add to a private thread."""
        players = set(user_ids) - set(play.setup.gm_ids) if play.places.describe(place_id).private_thread else set()
        answers = await self._memberships((place_id, user_id) for user_id in players)
        return {user_id for user_id in players if answers.get((place_id, user_id), False) is False}

    async def lose(self, guild_id: int, ancestors: tuple[int, ...], last: LivePlace | None, *, deleted: bool) -> None:
        """Note the last that is known of a place that has changed or gone, and move any flows that it has stranded.

        `ancestors` are the place and those that it was under.
        """
        game, guild = self._client.game, self._client.get_guild(guild_id)
        with suppress(Refusal):
            asker, members = the_bot(game.locate(Asker(0, guild_id, ancestors))), list[discord.Member]()
            if guild and deleted and last and last.access and not last.access.is_open:
                with suppress(*UNREACHABLE):
                    players = sorted((await game.look(asker)).campaign.player_ids())
                    members = await find_members(guild, players[:_MOST_PLAYERS])
            async with game.play(asker) as play:
                _note_roles(play, members)
                if last and (place := play.places.known.get(ancestors[0])):
                    place_notes.note(play, place, last)
                if deleted:
                    place_notes.note_gone(play, ancestors[0])
                await resuming.gather(play)

    async def taken(self, guild_id: int, place_id: int) -> None:
        """Call once a campaign has taken a place, which may have been another's by way of its channel or category."""
        if live := self.look_up(guild_id, place_id):
            await self.lose(guild_id, (live.parent_id or 0, live.category_id or 0), None, deleted=False)

    def _doubtful(self, play: Play, *, thorough: bool) -> list[int]:
        if play.is_gm:
            return []
        user_id = play.asker.user_id
        found = set(place_notes.threads_to_confirm(play, user_id, all_of_them=thorough))
        if thorough:
            private = (place.id for place in play.places.known.values() if place.private_thread and not place.gone)
            # Nobody is added to or removed from an archived thread, so only one in use is asked about again.
            found.update(one for one in private if (one, user_id) not in self._lately_asked and play.places.live(one))
        return list(found - set(play.asker.reads))

    async def _catch_up(self, asker: Asker, *, thorough: bool) -> None:
        game = self._client.game
        await self.check_places(asker.campaign_id or 0)
        doubtful = self._doubtful(await game.look(asker), thorough=thorough)
        if answers := await self._memberships((thread_id, asker.user_id) for thread_id in doubtful):
            async with game.play(asker) as play:
                place_notes.confirm(play, answers)

    def _start(self, key: object, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        def finished(task: asyncio.Task[None]) -> None:
            del self._asking[key]
            if not task.cancelled() and (error := task.exception()) and not isinstance(error, Refusal):
                report(error, "looking up a place")

        if key in self._asking:
            work.close()
        else:
            self._asking[key] = asyncio.create_task(work)
            self._asking[key].add_done_callback(finished)
        return self._asking[key]

    async def _fetch(self, play: Play, place_id: int) -> LivePlace | None:
        if live := play.places.live(place_id):
            return live
        channel = await self._client.fetch_channel(place_id)
        guild = getattr(channel, "guild", None)
        return describe(channel) if guild and guild.id == play.campaign.guild_id else None

    async def _memberships(self, pairs: Iterable[tuple[int, int]]) -> dict[tuple[int, int], bool | None]:
        """Whether each user is in each thread. None where Discord will not say; left out where it did not answer."""
        answers: dict[tuple[int, int], bool | None] = {}
        calls = asyncio.Semaphore(_CALLS_AT_ONCE)

        async def ask(pair: tuple[int, int]) -> None:
            with suppress(*UNREACHABLE):
                try:
                    async with calls:
                        answers[pair] = bool(await self._client.http.get_thread_member(*pair))
                except (discord.NotFound, discord.Forbidden) as error:
                    answers[pair] = False if error.code == _UNKNOWN_MEMBER else None
                self._lately_asked[pair] = True

        await asyncio.gather(*map(ask, pairs))
        return answers
