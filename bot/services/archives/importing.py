"""A new campaign from a file: checked in full, written in small steps out of reach, and opened by one last write."""

import asyncio
from collections.abc import AsyncIterator, Iterable
from dataclasses import replace
from time import perf_counter
from typing import TypeVar

from bot.services import limits
from bot.services.archives.reading import read
from bot.services.archives.rehearsal import rehearse, scratch
from bot.services.archives.survey import Survey
from bot.services.asker import Asker
from bot.services.campaigns import PLACES_LOCK, require_room
from bot.services.deletion import KEPT_FOR, PURGE, with_fresh_clock
from bot.services.flows.procedure import procedure_of
from bot.services.game import Game
from bot.services.notices import Channel, Notice, User, notice
from bot.services.packing import LARGEST, MEGABYTE
from bot.store import archives, deletion
from bot.store.archives import Record
from bot.store.campaigns import campaign_names
from bot.store.history import Change
from bot.store.records import LoggedRoll
from bot.store.state import DAY, Campaign, Character, Setup
from rules.names import exact_key
from rules.refusal import Refusal, plural

T = TypeVar("T")

# In seconds: how long the file is worked on before other commands get their turn.
_SLICE = 0.001
_PER_WRITE = 50


async def require_fit(game: Game, asker: Asker, size: int) -> None:
    """What can be refused before the file is fetched."""
    await require_room(game, asker, name="")
    if size > LARGEST:
        raise Refusal(
            f"That file is over the limit of {LARGEST // MEGABYTE} MB. Attach what /campaign export gave you."
        )


async def bring_in(game: Game, asker: Asker, content: bytes, new_name: str | None) -> Notice:
    name = limits.name(new_name, "A campaign's name") if new_name else None
    try:
        survey = Survey()
        async for found in _unhurried(read(content)):
            survey.take(*found)
        old = survey.finish()
        moved_to = None if survey.server_id == asker.guild_id else asker.channel_id
        campaign = await _rehearsed(game, asker, survey, _fresh(old, name or old.name, asker, game.now()), moved_to)
    except Refusal as why:
        raise Refusal(f"I can't import that file. {why} Attach what /campaign export gave you, unchanged.") from None
    setup = campaign.setup
    if exact_key(setup.name) in map(exact_key, (await campaign_names(game.database, campaign.guild_id)).values()):
        raise Refusal(f"This server has a campaign called {setup.name}. Give the new one another, in the name option.")
    campaign_id = await _store(game, asker, campaign, content, moved_to)
    async with game.play(replace(asker, campaign_id=campaign_id)) as play:
        for flow in campaign.flows.values():
            play.put_flow(flow)
            procedure_of(flow).show(play, flow, first=True)
    return notice(
        f"{setup.name} is ready",
        f"{plural(len(survey.characters), 'character')} and {plural(survey.rolls, 'roll')}, by {setup.rules} rules.",
        ("It is played in ", Channel(asker.channel_id), ", with ", User(asker.user_id), " as GM."),
        "Players have their characters as before.",
        "Whatever was waiting is asked again, with a fresh deadline." if campaign.flows else "",
        "A channel holds one fight, so only the latest goes on." if len(campaign.flows) < len(survey.flows) else "",
        "Appoint the other GMs again with /campaign gm." if set(old.gm_ids) - {asker.user_id} else "",
        "Choose the GM channel again with /campaign settings." if old.settings.gm_channel_id else "",
        "The log has no links to the old server's messages." if moved_to else "",
    )


async def _unhurried(work: Iterable[T]) -> AsyncIterator[T]:
    rested = perf_counter()
    for step in work:
        yield step
        if perf_counter() - rested > _SLICE:
            await asyncio.sleep(0)
            rested = perf_counter()


def _fresh(old: Setup, name: str, asker: Asker, now: int) -> Setup:
    """No secret may go to a channel or a GM that only the file names."""
    settings = replace(old.settings, gm_channel_id=None)
    return replace(old, name=name, gm_ids=(asker.user_id,), gm_seen_at=now, settings=settings)


def _rehoused(roll: LoggedRoll, moved_to: int | None) -> LoggedRoll:
    """A roll's channel and message serve only for a link, which leads nowhere on another server."""
    return replace(roll, channel_id=moved_to, message_id=None) if moved_to else roll


async def _rehearsed(game: Game, asker: Asker, survey: Survey, setup: Setup, moved_to: int | None) -> Campaign:
    """The campaign as it will stand, with every flow moved to the asker's channel."""
    campaign = Campaign(
        id=0,
        guild_id=asker.guild_id or 0,
        setup=setup,
        places=frozenset(),
        characters=survey.characters,
        flows={},
        last_roll=survey.last_roll,
        last_flow=max(survey.flows, default=0),
        held_for=frozenset(),
        tries={},
    )
    play, flows = scratch(campaign, game.surroundings), {}
    # A channel holds one fight, so the one whose turn began last goes on.
    fights = sorted(flow.id for flow in survey.flows.values() if flow.fight)
    for flow in (flow for flow in survey.flows.values() if flow.id not in fights[:-1]):
        seats = tuple(replace(seat, roll=seat.roll and _rehoused(seat.roll, moved_to)) for seat in flow.seats)
        flows[flow.id] = with_fresh_clock(
            play, replace(flow, channel_id=asker.channel_id, message_id=None, seats=seats)
        )
    campaign = replace(campaign, flows=flows)
    for flow in flows.values():
        async for _ in _unhurried(rehearse(campaign, game.surroundings, flow)):
            pass
    return campaign


async def _store(game: Game, asker: Asker, campaign: Campaign, content: bytes, moved_to: int | None) -> int:
    # Should this process die half way, the purge takes what was written a day later.
    expiry = game.now() - KEPT_FOR + DAY
    campaign_id = await archives.stage(game.database, campaign.setup, campaign.last_flow, deleted_at=expiry)
    try:
        batch: list[Record] = list(campaign.flows.values())
        async for _, _, record in _unhurried(read(content)):
            if isinstance(record, LoggedRoll):
                batch.append(_rehoused(record, moved_to))
            elif isinstance(record, Character | Change):
                batch.append(record)
            if len(batch) >= _PER_WRITE:
                await archives.fill(game.database, campaign_id, batch)
                batch = []
        await archives.fill(game.database, campaign_id, batch)
        async with game.lock(PLACES_LOCK):
            guild_id = await require_room(game, asker, campaign.setup.name)
            await archives.unveil(game.database, campaign_id, guild_id, asker.channel_id)
            game.places[asker.channel_id] = campaign_id
    except Exception:
        await game.database.write(deletion.abandon(campaign=campaign_id))
        game.wake(PURGE, 0)
        raise
    return campaign_id
