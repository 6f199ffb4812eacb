"""What a button needs to remember that will not fit in its id: a pending question, a sheet awaiting Save."""

from sqlalchemy import bindparam, delete, insert, select

from bot.store.database import Database, Prepared
from bot.store.tables import drafts

_IN_CAMPAIGN = drafts.c.campaign_id == bindparam("campaign_id")
_FIND = select(drafts.c.data).where(
    drafts.c.key == bindparam("key"), _IN_CAMPAIGN, drafts.c.user_id == bindparam("user_id")
)

add = Prepared(insert(drafts))
remove = Prepared(delete(drafts).where(drafts.c.key == bindparam("key")))
expire = Prepared(delete(drafts).where(_IN_CAMPAIGN, drafts.c.at < bindparam("before")))


async def find(database: Database, campaign_id: int, user_id: int, key: str) -> str | None:
    rows = await database.read(_FIND, {"key": key, "campaign_id": campaign_id, "user_id": user_id})
    return rows[0].data if rows else None
