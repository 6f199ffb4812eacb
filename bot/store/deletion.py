"""Deleted campaigns, the servers that have removed the bot, and erasing both for good."""

import json
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from sqlalchemy import bindparam, delete, func, insert, literal_column, select, update

from bot.store.archives import NO_SERVER
from bot.store.codec import decode, encode
from bot.store.database import Database, Prepared
from bot.store.state import Setup
from bot.store.tables import campaigns, changes, departures, places, posts, rolls

_ERASED_AT_ONCE = 250
# These grow without limit. The other tables are small enough to go with the campaign's own row.
_LARGE = (rolls, changes, posts)
_DELETED = (
    select(campaigns)
    .where(campaigns.c.guild_id == bindparam("guild"), campaigns.c.deleted_at > bindparam("since"))
    .order_by(campaigns.c.deleted_at.desc(), campaigns.c.id.desc())
)

abandon = Prepared(
    update(campaigns)
    .where(campaigns.c.id == bindparam("campaign"), campaigns.c.guild_id == NO_SERVER)
    .values(deleted_at=0)
)


@dataclass(frozen=True, slots=True)
class Deleted:
    id: int
    at: int
    setup: Setup
    places: tuple[int, ...]


async def mark(database: Database, campaign_id: int, at: int) -> list[int]:
    """Put a campaign out of reach. Gives the places that it lets go of."""
    async with database.transaction() as connection:
        freed = delete(places).where(places.c.campaign_id == campaign_id).returning(places.c.channel_id)
        place_ids: list[int] = list((await connection.execute(freed)).scalars())
        marked = update(campaigns).values(deleted_at=at, former_places=json.dumps(place_ids))
        await connection.execute(marked.where(campaigns.c.id == campaign_id))
    return place_ids


async def unmark(database: Database, campaign_id: int, setup: Setup, place_ids: Collection[int]) -> None:
    async with database.transaction() as connection:
        back = update(campaigns).values(deleted_at=None, former_places=None, data=encode(setup))
        await connection.execute(back.where(campaigns.c.id == campaign_id))
        await connection.execute(insert(places), [{"channel_id": one, "campaign_id": campaign_id} for one in place_ids])


async def deleted_since(database: Database, guild_id: int, since: int) -> list[Deleted]:
    """The latest first."""
    return [
        Deleted(row.id, row.deleted_at, decode(Setup, row.data), tuple(json.loads(row.former_places)))
        for row in await database.read(_DELETED, {"guild": guild_id, "since": since})
    ]


async def longest_deleted(database: Database) -> tuple[int, int] | None:
    """Which campaign, and since when."""
    query = select(campaigns.c.id, campaigns.c.deleted_at).where(campaigns.c.deleted_at.is_not(None))
    rows = await database.read(query.order_by(campaigns.c.deleted_at).limit(1))
    return (rows[0].id, rows[0].deleted_at) if rows else None


async def erase_some(database: Database, campaign_id: int) -> bool:
    """One short write, so that no table waits on it. Gives whether the campaign is now gone."""
    row_id = literal_column("rowid", type_=campaigns.c.id.type)
    async with database.transaction() as connection:
        for table in _LARGE:
            some = select(row_id).select_from(table).where(table.c.campaign_id == campaign_id).limit(_ERASED_AT_ONCE)
            if (await connection.execute(delete(table).where(row_id.in_(some.correlate(None))))).rowcount:
                return False
        await connection.execute(delete(campaigns).where(campaigns.c.id == campaign_id))
    return True


async def campaigns_by_server(database: Database, deleted_after: int) -> dict[int, list[int]]:
    """Those that are in play or can still be restored."""
    query = select(campaigns.c.guild_id, func.json_group_array(campaigns.c.id)).where(
        campaigns.c.guild_id != NO_SERVER, campaigns.c.deleted_at.is_(None) | (campaigns.c.deleted_at > deleted_after)
    )
    return {row[0]: json.loads(row[1]) for row in await database.read(query.group_by(campaigns.c.guild_id))}


async def departed(database: Database) -> dict[int, int]:
    """Each server that has removed the bot, and when."""
    return {row.guild_id: row.at for row in await database.read(select(departures))}


async def set_departed(database: Database, servers: Mapping[int, int]) -> None:
    async with database.transaction() as connection:
        await connection.execute(delete(departures))
        if servers:
            await connection.execute(insert(departures), [{"guild_id": id, "at": at} for id, at in servers.items()])
