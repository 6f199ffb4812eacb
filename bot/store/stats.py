"""Sums over a campaign's 2D rolls, read from running tallies so that they cost the same however long the log is."""

from dataclasses import dataclass

from sqlalchemy import Column, func, select

from bot.store.database import Database
from bot.store.log import Sight
from bot.store.tables import tallies
from rules.rolls import Edge

_EVERYONE = 0


@dataclass(frozen=True, slots=True)
class Tally:
    """Rolls with the same edge and the same `key`."""

    key: int
    edge: Edge
    rolls: int
    pips: int
    # Those whose odds the reader may know: how many, how many succeeded, and the sum of their chances.
    checks: int
    successes: int
    chances: float


async def _read(database: Database, sight: Sight, key: Column[int], character_id: int | None) -> list[Tally]:
    c = tallies.c
    odds = [column if sight.is_gm else column * (1 - c.veiled) for column in (c.checks, c.successes, c.chances)]
    query = select(key, c.edge, *map(func.sum, (c.rolls, c.rolls * c.pips, *odds)))
    query = query.where(c.campaign_id == sight.campaign_id, c.rolls > 0).group_by(key, c.edge)
    if character_id is not None:
        query = query.where(c.character_id == character_id)
    if not sight.is_gm:
        query = query.where((c.reader_id == _EVERYONE) | (c.reader_id == sight.user_id))
    return [Tally(key, Edge(edge), *sums) for key, edge, *sums in await database.read(query)]


async def by_natural(database: Database, sight: Sight, character_id: int | None) -> list[Tally]:
    return await _read(database, sight, tallies.c.pips, character_id)


async def by_character(database: Database, sight: Sight) -> list[Tally]:
    return await _read(database, sight, tallies.c.character_id, None)
