"""Reading the roll log, and correcting an entry in it."""

from collections.abc import AsyncIterator
from dataclasses import dataclass, replace

from sqlalchemy import ColumnElement, bindparam, func, literal_column, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.archives import batches
from bot.store.codec import decode, encode
from bot.store.database import AnyRow, Database, Prepared, Write
from bot.store.links import Links
from bot.store.records import LoggedRoll
from bot.store.tables import rolls
from rules.audience import Visibility

LAST_NUMBER = 2**53

_ENTRIES = select(rolls.c.campaign_id, rolls.c.message_id, rolls.c.data)
_CORRECT = Prepared(
    update(rolls)
    .where(rolls.c.campaign_id == bindparam("campaign"), rolls.c.number == bindparam("roll"))
    .values(subject=bindparam("new_subject"), data=bindparam("new_data"))
)


@dataclass(frozen=True, slots=True)
class Sight:
    """Whose eyes a query stands in for. It narrows the search; the gate still has the last word."""

    campaign_id: int
    user_id: int | None
    is_gm: bool


@dataclass(frozen=True, slots=True)
class Filter:
    character_id: int | None = None
    kind: str | None = None
    visibility: Visibility | None = None
    # Rolls that name this user anywhere.
    user_id: int | None = None


def _conditions(sight: Sight, wanted: Filter) -> list[ColumnElement[bool]]:
    conditions = [rolls.c.campaign_id == sight.campaign_id]
    if not sight.is_gm:
        own = (rolls.c.visibility == Visibility.PRIVATE.value) & (rolls.c.roller_id == (sight.user_id or 0))
        conditions.append((rolls.c.visibility == Visibility.TABLE.value) | own)
    if wanted.user_id:
        conditions.append(func.instr(rolls.c.data, str(wanted.user_id)) > 0)
    # SQLite uses a partial index only for a query that repeats its condition word for word.
    if wanted.kind not in (None, "check"):
        conditions.append(rolls.c.kind != literal_column("'check'"))
    if wanted.visibility not in (None, Visibility.TABLE):
        conditions.append(rolls.c.visibility != literal_column("'table'"))
    asked = {"character_id": wanted.character_id, "kind": wanted.kind, "visibility": wanted.visibility}
    return conditions + [rolls.c[column] == value for column, value in asked.items() if value is not None]


def entry_of(row: AnyRow, links: Links) -> LoggedRoll:
    roll = decode(LoggedRoll, row.data)
    message_id = links.unsaved.get((row.campaign_id, roll.number), row.message_id)
    return roll if message_id == roll.message_id else replace(roll, message_id=message_id)


async def find(database: Database, links: Links, campaign_id: int, number: int) -> LoggedRoll | None:
    rows = await database.read(_ENTRIES.where(rolls.c.campaign_id == campaign_id, rolls.c.number == number))
    return entry_of(rows[0], links) if rows else None


async def page(
    database: Database, links: Links, sight: Sight, wanted: Filter, start: int, count: int, *, backwards: bool
) -> list[LoggedRoll]:
    """Up to `count` rolls from number `start` on, nearest first."""
    beyond = rolls.c.number <= start if backwards else rolls.c.number >= start
    order = rolls.c.number.desc() if backwards else rolls.c.number.asc()
    query = _ENTRIES.where(*_conditions(sight, wanted), beyond).order_by(order).limit(count)
    return [entry_of(row, links) for row in await database.read(query)]


async def stream(
    snapshot: AsyncConnection, links: Links, sight: Sight, wanted: Filter, first: int = 1, last: int = LAST_NUMBER
) -> AsyncIterator[list[LoggedRoll]]:
    query = _ENTRIES.where(*_conditions(sight, wanted), rolls.c.number.between(first, last)).order_by(rolls.c.number)
    async for batch in batches(snapshot, query):
        yield [entry_of(row, links) for row in batch]


def correct(campaign_id: int, roll: LoggedRoll) -> Write:
    data = encode(replace(roll, message_id=None))
    return _CORRECT(campaign=campaign_id, roll=roll.number, new_subject=roll.subject, new_data=data)
