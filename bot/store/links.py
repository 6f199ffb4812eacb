"""Which message shows each roll. Saved in batches, so that a roll costs one durable write."""

from sqlalchemy import bindparam, update

from bot.store.database import Database
from bot.store.tables import rolls

_LINK = (
    update(rolls)
    .where(rolls.c.campaign_id == bindparam("campaign"), rolls.c.number == bindparam("roll"))
    .values(message_id=bindparam("message"))
)


class Links:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.unsaved: dict[tuple[int, int], int] = {}

    async def save(self) -> None:
        if batch := dict(self.unsaved):
            rows = [{"campaign": key[0], "roll": key[1], "message": message} for key, message in batch.items()]
            async with self._database.transaction() as connection:
                await connection.execute(_LINK, rows)
            self.unsaved = {key: message for key, message in self.unsaved.items() if batch.get(key) != message}
