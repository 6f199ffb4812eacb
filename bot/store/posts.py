"""Who wrote each post in character. Its words are kept by Discord alone."""

from dataclasses import dataclass

from sqlalchemy import bindparam, delete, insert, null, select, update

from bot.store.codec import decode
from bot.store.database import Database, Prepared
from bot.store.tables import posts, rolls


@dataclass(frozen=True, slots=True)
class Post:
    name: str
    portrait: str | None = None
    # None for a post that went as the bot's own card.
    webhook_id: int | None = None
    rolls: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Posted:
    message_id: int
    campaign_id: int
    author_id: int | None
    post: Post


_THIS_POST = posts.c.message_id == bindparam("message_id")
_FIND = select(posts).where(_THIS_POST)
_LINKED_ROLL = (
    rolls.c.campaign_id == bindparam("campaign"),
    rolls.c.number == bindparam("roll"),
    rolls.c.message_id == bindparam("message"),
)

add = Prepared(insert(posts))
remove = Prepared(delete(posts).where(_THIS_POST))
unlink_roll = Prepared(update(rolls).where(*_LINKED_ROLL).values(message_id=null()))


async def find(database: Database, message_id: int) -> Posted | None:
    rows = await database.read(_FIND, {"message_id": message_id})
    return Posted(message_id, rows[0].campaign_id, rows[0].user_id, decode(Post, rows[0].data)) if rows else None
