"""Queries on drafts, which hold what a button or form must remember and cannot fit in its id."""

from sqlalchemy import bindparam, delete, func, select

from bot.store.database import Database, Write, insert_row
from bot.store.tables import drafts

_IN_CAMPAIGN, _THIS = drafts.c.campaign_id == bindparam("campaign_id"), drafts.c.key == bindparam("key")
_FIND = select(drafts.c.data).where(_THIS, _IN_CAMPAIGN, drafts.c.user_id == bindparam("user_id"))
_ADD, _REMOVE = insert_row(drafts), delete(drafts).where(_THIS)
_EXPIRE = delete(drafts).where(drafts.c.at <= bindparam("until"))
_OLDEST = select(func.min(drafts.c.at).label("at"))


def add(campaign_id: int, user_id: int, key: str, at: int, data: str) -> Write:
    return Write(_ADD, {"key": key, "campaign_id": campaign_id, "user_id": user_id, "at": at, "data": data})


def remove(key: str) -> Write:
    return Write(_REMOVE, {"key": key})


def expire(until: int) -> Write:
    return Write(_EXPIRE, {"until": until})


async def oldest(database: Database) -> int | None:
    """When the oldest draft was made."""
    at: int | None = (await database.read(_OLDEST))[0].at
    return at


async def find(database: Database, campaign_id: int, user_id: int, key: str) -> str | None:
    rows = await database.read(_FIND, {"key": key, "campaign_id": campaign_id, "user_id": user_id})
    return rows[0].data if rows else None
