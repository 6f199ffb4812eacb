"""Finding and removing one person's id.

No other number is as large as a Discord id, so the id is found by its value in any record's JSON, whatever the field.
"""

import json
import re
from collections import defaultdict
from collections.abc import AsyncIterator, Sequence
from typing import Any

from sqlalchemy import Column, ColumnElement, Table, bindparam, delete, func, or_, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.archives import NO_SERVER, batches
from bot.store.codec import decode
from bot.store.database import Database
from bot.store.posts import Post, Posted
from bot.store.tables import campaigns, changes, characters, drafts, flows, outbox, posts, rolls, tallies

# What is in play comes first, so that no new record names the person while the old ones are worked through.
TABLES = (campaigns, characters, flows, drafts, rolls, changes, posts, outbox)
# A loaded campaign is read from these.
CACHED = (campaigns, characters, flows, outbox)
USER_COLUMNS = ("user_id", "roller_id")
# A forgotten player's character stays as it was for the table, but belongs to nobody.
_ORPHANED = {"retired": True, "appeared": True, "opened": True, "portrait": None}


def _campaign_of(table: Table) -> Column[int]:
    return table.c.id if table is campaigns else table.c.campaign_id


def _key_of(table: Table) -> Column[Any]:
    """What tells a campaign's rows apart."""
    return list(table.primary_key)[-1]


def _user_columns(table: Table) -> list[str]:
    return [name for name in USER_COLUMNS if name in table.c]


def _names(table: Table, user_id: int) -> ColumnElement[bool]:
    return or_(func.instr(table.c.data, str(user_id)) > 0, *(table.c[name] == user_id for name in _user_columns(table)))


async def campaigns_naming(snapshot: AsyncConnection, user_id: int) -> list[int]:
    found: set[int] = set()
    for table in TABLES:
        query = select(_campaign_of(table)).where(_names(table, user_id)).distinct()
        found.update((await snapshot.execute(query)).scalars())
    whole = select(campaigns.c.id).where(campaigns.c.id.in_(found), campaigns.c.guild_id != NO_SERVER)
    return sorted((await snapshot.execute(whole)).scalars())


async def posts_by(snapshot: AsyncConnection, campaign_id: int, user_id: int) -> AsyncIterator[list[Posted]]:
    query = select(posts).where(posts.c.campaign_id == campaign_id, posts.c.user_id == user_id)
    async for batch in batches(snapshot, query.order_by(posts.c.message_id)):
        yield [Posted(row.message_id, campaign_id, user_id, decode(Post, row.data)) for row in batch]


async def rows_naming(database: Database, table: Table, user_id: int) -> dict[int, list[object]]:
    """The rows' keys, by campaign."""
    found: dict[int, list[object]] = defaultdict(list)
    query = select(_campaign_of(table).label("campaign"), _key_of(table)).where(_names(table, user_id))
    async with database.snapshot() as snapshot:
        async for batch in batches(snapshot, query):
            for campaign_id, key in batch:
                found[campaign_id].append(key)
    return found


async def scrub(database: Database, table: Table, campaign_id: int, keys: Sequence[object], user_id: int) -> None:
    """Call with the campaign locked."""
    own, key = _campaign_of(table) == campaign_id, _key_of(table)
    async with database.transaction() as connection:
        if table is drafts:
            await connection.execute(delete(drafts).where(own, key.in_(keys)))
        if table is outbox:
            await connection.execute(delete(outbox).where(own, outbox.c.user_id == user_id))
        rows = (await connection.execute(select(table).where(own, key.in_(keys)))).mappings()
        cleaned = [
            {"row": row[key.name], "data": _scrubbed(row["data"], user_id, their_post=_is_post_by(table, row, user_id))}
            | {name: None if row[name] == user_id else row[name] for name in _user_columns(table)}
            for row in rows
        ]
        if cleaned:
            await connection.execute(update(table).where(own, key == bindparam("row")), cleaned)
        if table is rolls:
            emptied = tallies.c.campaign_id == campaign_id, tallies.c.reader_id == user_id, tallies.c.rolls == 0
            await connection.execute(delete(tallies).where(*emptied))


def _is_post_by(table: Table, row: Any, user_id: int) -> bool:
    return table is posts and bool(row["user_id"] == user_id)


def _scrubbed(data: str, user_id: int, *, their_post: bool) -> str:
    record = _without(json.loads(data), user_id) | ({"portrait": None} if their_post else {})
    return json.dumps(record, ensure_ascii=False, separators=(",", ":"))


def _without(value: Any, user_id: int) -> Any:
    if isinstance(value, dict):
        kept = {name: _without(part, user_id) for name, part in value.items() if name != str(user_id)}
        return kept | _ORPHANED if value.get("owner_id") == user_id else kept
    if isinstance(value, list):
        return [_without(item, user_id) for item in value if item != user_id]
    if isinstance(value, str) and str(user_id) in value:
        # A mention in a note, or a card that waits in the outbox.
        return re.sub(f"<@!?{user_id}>", "someone", value).replace(str(user_id), "0")
    return None if value == user_id else value
