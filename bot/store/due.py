"""Which flows have a reminder or a deadline next, across all campaigns."""

from typing import NamedTuple

from sqlalchemy import bindparam, select, update

from bot.store.database import Database, Prepared
from bot.store.tables import campaigns, flows

_NEXT = (
    select(flows.c.campaign_id, flows.c.id, flows.c.due_at)
    .join(campaigns)
    .where(flows.c.due_at.is_not(None), campaigns.c.deleted_at.is_(None))
    .order_by(flows.c.due_at)
)
_THIS = (flows.c.campaign_id == bindparam("campaign")) & (flows.c.id == bindparam("flow"))

postpone = Prepared(update(flows).where(_THIS).values(due_at=bindparam("until")))


class Due(NamedTuple):
    campaign_id: int
    flow_id: int
    at: int


async def next_due(database: Database, limit: int) -> list[Due]:
    return [Due(*row) for row in await database.read(_NEXT.limit(limit))]
