"""Who changed what, and when."""

from dataclasses import dataclass

from sqlalchemy import Select, bindparam, func, select

from bot.store.codec import decode
from bot.store.database import Database
from bot.store.state import Character
from bot.store.tables import changes
from rules.audience import Audience

_ALL = (
    select(changes.c.data)
    .where(changes.c.campaign_id == bindparam("campaign"), changes.c.character_id.is_(bindparam("character")))
    .where(changes.c.audience.in_(bindparam("readable", expanding=True)))
    .order_by(changes.c.id.desc())
)
_PAGE = _ALL.offset(bindparam("skip")).limit(bindparam("count"))
_KEYED = _ALL.where(changes.c.key == bindparam("key")).limit(1)
_SINCE = _ALL.where(changes.c.id > _KEYED.with_only_columns(changes.c.id).correlate(None).scalar_subquery())
_UNDOES = func.json_extract(changes.c.data, "$.undoes")
_UNDONE_SINCE = _SINCE.with_only_columns(_UNDOES).where(_UNDOES.is_not(None))


@dataclass(frozen=True, slots=True)
class Change:
    # Random, since a gap in serial numbers would betray a secret change.
    key: str
    at: int
    user_id: int | None
    # Holds nothing beyond `audience`. `before` and `after` hold everything.
    summary: str
    audience: Audience
    before: Character | None = None
    # None for a change to the campaign itself.
    after: Character | None = None
    # The key of the change that this one took back.
    undoes: str | None = None


@dataclass(frozen=True, slots=True)
class History:
    """One character's changes, or with None the campaign's own, as far as `clearance` may read them."""

    database: Database
    campaign_id: int
    character_id: int | None
    clearance: Audience

    async def newest(self, skip: int, count: int) -> list[Change]:
        return await self._changes(_PAGE, skip=skip, count=count)

    async def find(self, key: str) -> Change | None:
        return next(iter(await self._changes(_KEYED, key=key)), None)

    async def since(self, key: str) -> list[Change]:
        """Those after it, newest first."""
        return await self._changes(_SINCE, key=key)

    async def undone_since(self, key: str) -> set[str]:
        return set(await self._read(_UNDONE_SINCE, key=key))

    async def _changes(self, query: Select[str], **values: object) -> list[Change]:
        return [decode(Change, data) for data in await self._read(query, **values)]

    async def _read(self, query: Select[str], **values: object) -> list[str]:
        readable = [audience.value for audience in Audience if audience.reaches(self.clearance)]
        whose = {"campaign": self.campaign_id, "character": self.character_id, "readable": readable}
        return [row[0] for row in await self.database.read(query, whose | values)]
