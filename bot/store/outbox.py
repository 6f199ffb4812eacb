"""Queries on the outbox. A row is written with the change that it tells of, and deleted once it is delivered.

Rows go in order within a queue. A campaign has one queue for its channels, one for its GMs, one for each user, and
one for removals, which so hold up no card.
"""

from collections.abc import Collection, Sequence

from sqlalchemy import bindparam, delete, func, select, update

from bot.store.database import AnyRow, Database, Write, insert_row
from bot.store.tables import campaigns, outbox

# In the column `user_id`, which is NULL for the channels' queue.
GMS_QUEUE, REMOVALS_QUEUE = 0, -1

_THIS = outbox.c.id == bindparam("row")
_IS_REFRESH = func.json_extract(outbox.c.data, "$.refresh") == 1
_REFRESHES = (outbox.c.campaign_id == bindparam("campaign")) & (outbox.c.flow_id == bindparam("flow")) & _IS_REFRESH
ADD, _REMOVE = insert_row(outbox, leave_out=["id"]), delete(outbox).where(_THIS)
_DROP_REFRESHES = delete(outbox).where(_REFRESHES)
_FOR_CHANNELS = (outbox.c.campaign_id == bindparam("campaign")) & outbox.c.user_id.is_(None)
_ANY_FOR_CHANNELS = select(outbox.c.id).where(_FOR_CHANNELS).limit(1)
_REMOVE_CARD = delete(outbox).where(_FOR_CHANNELS, outbox.c.data == bindparam("card"))
_OF_CAMPAIGN = delete(outbox).where(outbox.c.campaign_id == bindparam("campaign"))
_DROP_FLOW_CARDS = _OF_CAMPAIGN.where(outbox.c.flow_id == bindparam("flow"))
_DROP_ALL_FLOW_CARDS = _OF_CAMPAIGN.where(outbox.c.flow_id.is_not(None))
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


def remove_card(campaign_id: int, data: str) -> Write:
    """Remove a channel's card by what it holds, where its row's id is not known."""
    return Write(_REMOVE_CARD, {"campaign": campaign_id, "card": data})


def drop_flow_cards(campaign_id: int, flow_id: int) -> Write:
    return Write(_DROP_FLOW_CARDS, {"campaign": campaign_id, "flow": flow_id})


def drop_all_flow_cards(campaign_id: int) -> Write:
    return Write(_DROP_ALL_FLOW_CARDS, {"campaign": campaign_id})


async def has_channel_cards(database: Database, campaign_id: int) -> bool:
    return bool(await database.read(_ANY_FOR_CHANNELS, {"campaign": campaign_id}))


async def heads(database: Database, sending: Collection[int], busy: Collection[int], limit: int) -> Sequence[AnyRow]:
    """The first row of each queue, soonest first, less the rows being sent and the DMs of the `busy` campaigns."""
    return await database.read(_HEADS, {"sending": list(sending), "busy": list(busy), "limit": limit})


async def held(database: Database, campaign_id: int, user_id: int) -> Sequence[AnyRow]:
    query = select(outbox).filter_by(campaign_id=campaign_id, user_id=user_id, due_at=None)
    return await database.read(query.order_by(outbox.c.id))
