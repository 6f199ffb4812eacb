"""Who changed what, and when."""

from dataclasses import dataclass

from sqlalchemy import ScalarSelect, Select, func, select

from bot.store.codec import decode
from bot.store.database import Database
from bot.store.state import Character
from bot.store.tables import changes
from rules.audience import Audience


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
        return await self._read(self._all().offset(skip).limit(count))

    async def find(self, key: str) -> Change | None:
        return next(iter(await self._read(self._all().where(changes.c.key == key).limit(1))), None)

    async def since(self, key: str) -> list[Change]:
        """Those after it, newest first."""
        return await self._read(self._all().where(changes.c.id > self._id_of(key)))

    async def undone_since(self, key: str) -> set[str]:
        undoes = func.json_extract(changes.c.data, "$.undoes")
        query = self._all().with_only_columns(undoes).where(changes.c.id > self._id_of(key), undoes.is_not(None))
        return {row[0] for row in await self.database.read(query)}

    def _all(self) -> Select[str]:
        readable = [audience.value for audience in Audience if audience.reaches(self.clearance)]
        return (
            select(changes.c.data)
            .where(changes.c.campaign_id == self.campaign_id, changes.c.character_id == self.character_id)
            .where(changes.c.audience.in_(readable))
            .order_by(changes.c.id.desc())
        )

    def _id_of(self, key: str) -> ScalarSelect[int]:
        found = self._all().with_only_columns(changes.c.id).where(changes.c.key == key)
        return found.limit(1).correlate(None).scalar_subquery()

    async def _read(self, query: Select[str]) -> list[Change]:
        return [decode(Change, row.data) for row in await self.database.read(query)]
