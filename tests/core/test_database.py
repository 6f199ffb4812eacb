import sqlite3

import pytest
from sqlalchemy import select

from bot.store.database import Database, Write, insert_row
from bot.store.tables import departures

ADD = insert_row(departures)


@pytest.mark.parametrize(
    ("second", "error"),
    [({"guild_id": 2, "time": 0}, sqlite3.ProgrammingError), ({"guild_id": 1, "at": 0}, sqlite3.IntegrityError)],
    ids=["a misspelt parameter", "a duplicate key"],
)
async def test_a_write_that_fails_takes_the_others_with_it_and_spoils_no_later_commit(database, second, error):
    store = Database(database)
    await store.open()
    try:
        with pytest.raises(error):
            await store.commit(Write(ADD, {"guild_id": 1, "at": 0}), Write(ADD, second))
        await store.commit(Write(ADD, {"guild_id": 3, "at": 0}))
        assert await store.read(select(departures)) == [(3, 0)]
    finally:
        await store.close()
