"""Letters that the bot owes Discord. Each is written with the change that it tells of, and deleted once delivered."""

from dataclasses import dataclass

from sqlalchemy import bindparam, delete, func, insert, select, update

from bot.store.codec import decode, encode
from bot.store.database import AnyRow, Database, Prepared, Write
from bot.store.records import Letter, Route
from bot.store.tables import campaigns, outbox

_THE_GMS = 0

_THIS = outbox.c.id == bindparam("letter_id")
_SAME_FLOW = (outbox.c.campaign_id == bindparam("campaign")) & (outbox.c.flow_id == bindparam("flow"))
_IS_REFRESH = func.json_extract(outbox.c.data, "$.refresh") == 1

_ADD = Prepared(insert(outbox))
remove = Prepared(delete(outbox).where(_THIS))
postpone = Prepared(update(outbox).where(_THIS).values(due_at=bindparam("until"), attempts=outbox.c.attempts + 1))
drop_refreshes = Prepared(delete(outbox).where(_SAME_FLOW, _IS_REFRESH))
aim_refreshes = Prepared(update(outbox).where(_SAME_FLOW, _IS_REFRESH).values(message_id=bindparam("message")))

_QUEUES = (
    select(func.min(outbox.c.id)).join(campaigns).where(outbox.c.due_at.is_not(None), campaigns.c.deleted_at.is_(None))
)
_HEADS = select(outbox).where(outbox.c.id.in_(_QUEUES.group_by(outbox.c.campaign_id, outbox.c.user_id)))


@dataclass(frozen=True, slots=True)
class Queued:
    id: int
    campaign_id: int
    user_id: int | None
    flow_id: int | None
    message_id: int | None
    attempts: int
    due_at: int
    letter: Letter

    @property
    def queue(self) -> tuple[int, int | None]:
        """Letters in one queue go in order: a campaign has one for its channels, one for its GMs, and one a reader."""
        return self.campaign_id, self.user_id


def add(campaign_id: int, letter: Letter, now: int, flow_id: int | None, message_id: int | None) -> Write:
    return _ADD(
        id=None,
        campaign_id=campaign_id,
        user_id={Route.USER: letter.to, Route.GMS: _THE_GMS}.get(letter.route),
        flow_id=flow_id,
        message_id=message_id,
        attempts=0,
        due_at=now,
        data=encode(letter),
    )


async def heads(database: Database, limit: int) -> list[Queued]:
    """The first letter of each queue, soonest first."""
    return [_queued(row) for row in await database.read(_HEADS.order_by(outbox.c.due_at, outbox.c.id).limit(limit))]


async def held(database: Database, campaign_id: int, user_id: int, limit: int) -> list[Queued]:
    mine = (outbox.c.campaign_id == campaign_id, outbox.c.user_id == user_id, outbox.c.due_at.is_(None))
    return [_queued(row) for row in await database.read(select(outbox).where(*mine).order_by(outbox.c.id).limit(limit))]


def _queued(row: AnyRow) -> Queued:
    letter = decode(Letter, row.data)
    return Queued(
        row.id, row.campaign_id, row.user_id, row.flow_id, row.message_id, row.attempts, row.due_at or 0, letter
    )
