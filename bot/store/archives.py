"""Reading a whole campaign at one moment, and writing a new one a little at a time."""

from collections.abc import AsyncIterator, Sequence

from sqlalchemy import Executable, Table, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.codec import decode, encode
from bot.store.database import AnyRow, Database
from bot.store.flows import Flow
from bot.store.history import Change
from bot.store.ledger import change_row, roll_row
from bot.store.records import LoggedRoll
from bot.store.state import Campaign, Character, Setup
from bot.store.tables import campaigns, changes, characters, flows, places, rolls

# The server of a campaign that is still being imported.
NO_SERVER = 0
# Few enough rows that working through them delays nobody else's command noticeably.
BATCH = 25

Record = Character | Flow | LoggedRoll | Change
Snapshot = AsyncConnection


async def batches(snapshot: AsyncConnection, query: Executable) -> AsyncIterator[Sequence[AnyRow]]:
    async with snapshot.stream(query) as rows:
        while batch := await rows.fetchmany(BATCH):
            yield batch


async def state(snapshot: AsyncConnection, campaign_id: int) -> Campaign:
    """Enough of a campaign for the gate to judge by, even if it has been deleted."""
    row = (await snapshot.execute(select(campaigns).where(campaigns.c.id == campaign_id))).one()
    cast = select(characters.c.data).where(characters.c.campaign_id == campaign_id).order_by(characters.c.id)
    waiting = await snapshot.execute(select(flows.c.id, flows.c.data).where(flows.c.campaign_id == campaign_id))
    sheets = [decode(Character, one.data) async for batch in batches(snapshot, cast) for one in batch]
    return Campaign(
        id=campaign_id,
        guild_id=row.guild_id,
        setup=decode(Setup, row.data),
        places=frozenset(),
        characters={character.id: character for character in sheets},
        flows={one.id: decode(Flow, one.data) for one in waiting},
        last_roll=0,
        last_flow=row.last_flow,
        held_for=frozenset(),
        tries={},
    )


async def history(snapshot: AsyncConnection, campaign_id: int, by_id: int | None = None) -> AsyncIterator[list[Change]]:
    query = select(changes.c.data).where(changes.c.campaign_id == campaign_id).order_by(changes.c.id)
    async for batch in batches(snapshot, query.where(changes.c.user_id == by_id) if by_id else query):
        yield [decode(Change, row.data) for row in batch]


async def stage(database: Database, setup: Setup, last_flow: int, deleted_at: int) -> int:
    """A campaign that nobody can reach. It counts as deleted, so the purge clears it up after a crash."""
    row = insert(campaigns).values(guild_id=NO_SERVER, last_flow=last_flow, deleted_at=deleted_at, data=encode(setup))
    async with database.transaction() as connection:
        campaign_id: int = (await connection.execute(row.returning(campaigns.c.id))).scalar_one()
    return campaign_id


async def fill(database: Database, campaign_id: int, records: Sequence[Record]) -> None:
    rows: dict[Table, list[dict[str, object]]] = {
        characters: [
            {"campaign_id": campaign_id, "id": r.id, "data": encode(r)} for r in records if isinstance(r, Character)
        ],
        flows: [
            {"campaign_id": campaign_id, "id": r.id, "due_at": r.due_at, "data": encode(r)}
            for r in records
            if isinstance(r, Flow)
        ],
        rolls: [roll_row(campaign_id, r) for r in records if isinstance(r, LoggedRoll)],
        changes: [change_row(campaign_id, r) for r in records if isinstance(r, Change)],
    }
    async with database.transaction() as connection:
        for table, values in rows.items():
            if values:
                await connection.execute(insert(table), values)


async def unveil(database: Database, campaign_id: int, guild_id: int, place_id: int) -> None:
    async with database.transaction() as connection:
        await connection.execute(
            update(campaigns).where(campaigns.c.id == campaign_id).values(guild_id=guild_id, deleted_at=None)
        )
        await connection.execute(insert(places).values(channel_id=place_id, campaign_id=campaign_id))
