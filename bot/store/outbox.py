"""Queries on the outbox. A row is written with the change that it tells of, and deleted once it is delivered.

Rows go in order within a queue. A campaign has one queue for its channels, one for its GMs, and one for each user.
"""

from collections.abc import Collection, Sequence

from sqlalchemy import bindparam, delete, func, select, update

from bot.store.database import AnyRow, Database, Write, insert_row
from bot.store.tables import campaigns, outbox

_THIS = outbox.c.id == bindparam("row")
_IS_REFRESH = func.json_extract(outbox.c.data, "$.refresh") == 1
_REFRESHES = (outbox.c.campaign_id == bindparam("campaign")) & (outbox.c.flow_id == bindparam("flow")) & _IS_REFRESH
ADD, _REMOVE = insert_row(outbox, leave_out=["id"]), delete(outbox).where(_THIS)
_DROP_REFRESHES = delete(outbox).where(_REFRESHES)
_AIM_REFRESHES = update(outbox).where(_REFRESHES).values(message_id=bindparam("message"))
_FIRST_IN_QUEUE = (
    select(func.min(outbox.c.id))
    .join(campaigns)
    .where(outbox.c.due_at.is_not(None), campaigns.c.deleted_at.is_(None), ~campaigns.c.restored)
    .group_by(outbox.c.campaign_id, outbox.c.user_id)
)
_HEADS = (
    select(outbox)
    .where(outbox.c.id.in_(_FIRST_IN_QUEUE), outbox.c.id.not_in(bindparam("sending", expanding=True)))
    .where(outbox.c.campaign_id.not_in(bindparam("busy", expanding=True)) | (func.ifnull(outbox.c.user_id, 0) == 0))
    .order_by(outbox.c.due_at, outbox.c.id)
    .limit(bindparam("limit"))
)


def remove(row_id: int) -> Write:
    return Write(_REMOVE, {"row": row_id})


def postpone(row_id: int, until: int | None) -> Write:
    """With None, hold the row until its reader acknowledges it."""
    return Write(update(outbox).where(_THIS).values(due_at=until, attempts=outbox.c.attempts + 1), {"row": row_id})


def drop_refreshes(campaign_id: int, flow_id: int) -> Write:
    return Write(_DROP_REFRESHES, {"campaign": campaign_id, "flow": flow_id})


def aim_refreshes(campaign_id: int, flow_id: int, message_id: int) -> Write:
    """Tell the waiting refreshes of a flow's card which message that card is."""
    return Write(_AIM_REFRESHES, {"campaign": campaign_id, "flow": flow_id, "message": message_id})


def drop_flow_cards(campaign_id: int, flow_id: int | None = None) -> Write:
    """Drop the unsent cards of one flow, or of all."""
    which = outbox.c.flow_id == flow_id if flow_id else outbox.c.flow_id.is_not(None)
    return Write(delete(outbox).where(outbox.c.campaign_id == campaign_id, which), {})


async def heads(database: Database, sending: Collection[int], busy: Collection[int], limit: int) -> Sequence[AnyRow]:
    """The first row of each queue, soonest first, less the rows being sent and the DMs of the `busy` campaigns."""
    return await database.read(_HEADS, {"sending": list(sending), "busy": list(busy), "limit": limit})


async def held(database: Database, campaign_id: int, user_id: int) -> Sequence[AnyRow]:
    query = select(outbox).filter_by(campaign_id=campaign_id, user_id=user_id, due_at=None)
    return await database.read(query.order_by(outbox.c.id))
