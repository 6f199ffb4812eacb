"""Ending a campaign: asked first, undoable for 30 days, and then erased."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace

from bot.services import limits
from bot.services.asker import Asker
from bot.services.campaigns import PLACES_LOCK
from bot.services.durations import LONGEST, SHORTEST
from bot.services.flows.engine import restart_clock
from bot.services.game import Game
from bot.services.notices import Channel, Notice, Part, notice
from bot.services.play import Job, Play
from bot.store import deletion
from bot.store.campaigns import campaign_names
from bot.store.deletion import Deleted
from bot.store.flows import Flow
from bot.store.state import DAY
from rules.names import exact_key, pick
from rules.refusal import Refusal, listing

KEPT_FOR = 30 * DAY
# A question left on a screen must not be answered by a stray tap next week.
ANSWER_WITHIN = 15 * 60
# The scheduler's jobs.
PURGE, DEPARTURES = "purge", "departures"
# The buttons' actions.
DELETE, UNDO, KEEP = "delete-campaign", "restore-campaign", "keep"
_WRITES_PER_STEP = 20


@dataclass(frozen=True, slots=True)
class DeletionQuestion:
    name: str
    characters: int
    rolls: int
    asked_at: int


@dataclass(frozen=True, slots=True)
class Deletion:
    name: str
    by_id: int
    erased_at: int


def ask(play: Play) -> DeletionQuestion:
    play.require_gm("delete the campaign")
    return DeletionQuestion(play.setup.name, len(play.campaign.characters), play.campaign.last_roll, play.now)


def require_prompt_answer(game: Game, asked_at: int, command: str) -> None:
    if game.now() - asked_at > ANSWER_WITHIN:
        raise Refusal(f"That question is too old, so nothing was changed. Run {command} again if you mean it.")


async def delete(game: Game, asker: Asker, asked_at: int) -> Deletion:
    require_prompt_answer(game, asked_at, "/campaign delete")
    async with game.lock(PLACES_LOCK), game.play(asker) as play:
        play.require_gm("delete the campaign")
        await _put_away(game, play.campaign.id, play.now)
    return Deletion(play.setup.name, asker.user_id, play.now + KEPT_FOR)


async def _put_away(game: Game, campaign_id: int, at: int) -> None:
    """Call with `PLACES_LOCK` and the campaign's own."""
    for place_id in await deletion.mark(game.database, campaign_id, at):
        game.places.pop(place_id, None)
    game.evict(campaign_id)
    game.wake(PURGE, at + KEPT_FOR)


async def restorable(game: Game, asker: Asker) -> dict[str, Deleted]:
    """The asker's deleted campaigns on this server, latest first, by the name to type."""
    found, namesakes = {}, Counter[str]()
    for one in await deletion.deleted_since(game.database, asker.guild_id or -1, game.now() - KEPT_FOR):
        if asker.user_id in one.setup.gm_ids:
            namesakes[key := exact_key(one.setup.name)] += 1
            found[one.setup.name + f" ({namesakes[key]})" * (namesakes[key] > 1)] = one
    return found


async def restore(game: Game, asker: Asker, which: str | None, new_name: str | None) -> Notice:
    async with game.lock(PLACES_LOCK):
        chosen = _choose(await restorable(game, asker), asker, which)
        name = limits.name(new_name, "A campaign's name") if new_name else chosen.setup.name
        taken = await campaign_names(game.database, asker.guild_id or 0)
        limits.room_for_one_more(len(taken), limits.CAMPAIGNS_PER_SERVER, "campaigns on a server")
        if exact_key(name) in map(exact_key, taken.values()):
            raise Refusal(f"Another campaign here is called {name} now. Give /campaign restore a new one, in name.")
        place_ids = _places_for(game, asker, chosen)
        async with game.lock(chosen.id):
            # Read again under the lock: the purge, or someone's erasure, may have come first.
            chosen = _choose(await restorable(game, asker), replace(asker, campaign_id=chosen.id), None)
            setup = replace(chosen.setup, name=name, gm_seen_at=game.now())
            await deletion.unmark(game.database, chosen.id, setup, place_ids)
            game.places.update(dict.fromkeys(place_ids, chosen.id))
    async with game.play(replace(asker, campaign_id=chosen.id)) as play:
        # Nobody could answer while it was deleted, so nobody is rolled for because of that.
        for flow in play.campaign.flows.values():
            play.put_flow(with_fresh_clock(play, flow))
    game.wake(Job.OUTBOX, 0)
    where: list[Part] = [part for place_id in place_ids for part in (" ", Channel(place_id))]
    lost = "Another campaign has taken some of its old places." if set(chosen.places) - set(place_ids) else ""
    return notice(f"{name} is back", ("It is played in", *where, ", just as it was left."), lost, public=True)


def with_fresh_clock(play: Play, flow: Flow) -> Flow:
    allowed = flow.deadline and min(max(flow.deadline - flow.started_at, SHORTEST), LONGEST)
    return restart_clock(play, flow, allowed)


def _choose(mine: dict[str, Deleted], asker: Asker, which: str | None) -> Deleted:
    if asker.campaign_id:
        mine = {name: one for name, one in mine.items() if one.id == asker.campaign_id}
    if not mine:
        raise Refusal(
            "There is nothing for you to restore. A GM can restore a campaign for 30 days after its deletion."
        )
    if which:
        return mine[pick(which, mine, str, "deleted campaign of yours")]
    here = [one for one in mine.values() if set(one.places) & set(asker.places)] or list(mine.values())
    if len(here) > 1:
        raise Refusal(f"Which campaign? Put {listing(list(mine)[:10])} in the campaign option.")
    return here[0]


def _places_for(game: Game, asker: Asker, deleted: Deleted) -> list[int]:
    if free := [place_id for place_id in deleted.places if place_id not in game.places]:
        return free
    if asker.channel_id in game.places or not asker.manages_channel:
        raise Refusal(
            f"Another campaign is played where {deleted.setup.name} was. "
            "Run /campaign restore in a free channel where you have Manage Channels."
        )
    return [asker.channel_id]


async def purge(game: Game) -> float | None:
    """The job that erases what can no longer be restored, in steps short enough not to delay a shutdown."""
    if (oldest := await deletion.longest_deleted(game.database)) is None:
        return None
    campaign_id, deleted_at = oldest
    if deleted_at + KEPT_FOR > game.now():
        return deleted_at + KEPT_FOR
    async with game.lock(campaign_id):
        # It may have been restored in its last second.
        if await deletion.longest_deleted(game.database) == oldest:
            for _ in range(_WRITES_PER_STEP):
                if await deletion.erase_some(game.database, campaign_id):
                    break
    return game.now()


async def settle_departures(game: Game, is_member_of: Callable[[int], bool]) -> float | None:
    """Start the clock for each server that the bot is not on, stop it for any that is back, and act on time."""
    now, known = game.now(), await deletion.departed(game.database)
    servers = await deletion.campaigns_by_server(game.database, deleted_after=now - KEPT_FOR)
    gone = {guild_id: known.get(guild_id, now) for guild_id in servers if not is_member_of(guild_id)}
    for guild_id, at in list(gone.items()):
        if at + KEPT_FOR <= now:
            for campaign_id in servers[guild_id]:
                async with game.lock(PLACES_LOCK), game.lock(campaign_id):
                    await _put_away(game, campaign_id, at)
            del gone[guild_id]
    if gone != known:
        await deletion.set_departed(game.database, gone)
    return min(gone.values()) + KEPT_FOR if gone else None
