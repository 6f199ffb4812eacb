"""The SQLite file: one connection writes, and readers have their own."""

import asyncio
from collections.abc import AsyncIterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

import aiosqlite
from sqlalchemy import URL, ClauseElement, Engine, Executable, Row, create_engine, event, select
from sqlalchemy.dialects import sqlite
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from bot.store.tables import campaigns

AnyRow: TypeAlias = Row[*tuple[Any, ...]]

_READERS = 4
_NAMED = sqlite.dialect(paramstyle="named")


class Write(NamedTuple):
    sql: str
    values: Mapping[str, object]


class Prepared:
    """A statement compiled once. Running it on the driver takes one trip to SQLite's thread, not three."""

    def __init__(self, statement: ClauseElement) -> None:
        self._compiled = statement.compile(dialect=_NAMED)
        self._sql = str(self._compiled)
        self._constants = dict(self._compiled.params or {})

    def __call__(self, **values: object) -> Write:
        return Write(self._sql, self._constants | values)


def _settings(connections: int) -> dict[str, Any]:
    # The driver's own transactions begin too late to be safe, so each is begun by hand.
    transactions = {"isolation_level": "AUTOCOMMIT", "skip_autocommit_rollback": True}
    return transactions | {"hide_parameters": True, "pool_size": connections, "max_overflow": 0, "pool_use_lifo": True}


def _configured(engine: Engine, *pragmas: str) -> Engine:
    @event.listens_for(engine, "connect")
    def configure(connection: Any, _: object) -> None:
        for pragma in pragmas:
            connection.execute(f"PRAGMA {pragma}")

    return engine


def _engine(path: Path, connections: int, *pragmas: str) -> AsyncEngine:
    engine = create_async_engine(URL.create("sqlite+aiosqlite", database=str(path)), **_settings(connections))
    _configured(engine.sync_engine, *pragmas)
    return engine


class Database:
    _writer: AsyncConnection
    _driver: aiosqlite.Connection

    def __init__(self, path: Path) -> None:
        # FULL syncs every commit, so a roll that was shown survives a power cut.
        self._writing = _engine(path, 1, "journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON")
        reading = create_engine(URL.create("sqlite", database=str(path)), **_settings(_READERS))
        self._reading = _configured(reading, "query_only=ON")
        self._readers = ThreadPoolExecutor(_READERS, "reader")
        self._snapshots = _engine(path, 2, "query_only=ON")
        self._turn = asyncio.Lock()

    async def open(self) -> None:
        self._writer = await self._writing.connect()
        driver = (await self._writer.get_raw_connection()).driver_connection
        assert isinstance(driver, aiosqlite.Connection)
        self._driver = driver

    async def close(self) -> None:
        await asyncio.to_thread(self._readers.shutdown)
        self._reading.dispose()
        await self._snapshots.dispose()
        async with self._turn:
            await self._writer.close()
            await self._writing.dispose()

    async def ping(self) -> None:
        await self.read(select(campaigns.c.id).limit(1))

    async def write(self, *writes: Write) -> None:
        """All or nothing, and on disk when it returns."""
        if len(writes) == 1:
            # One statement is its own transaction.
            async with self._turn:
                await self._driver.execute_fetchall(*writes[0])
        elif writes:
            async with self.transaction():
                for write in writes:
                    await self._driver.execute_fetchall(*write)

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[AsyncConnection]:
        """Every table's writes wait for this one, so keep it short and never wait on Discord inside."""
        async with self._turn:
            try:
                await self._driver.execute_fetchall("BEGIN IMMEDIATE")
                yield self._writer
                await self._driver.commit()
            except BaseException:
                await self._driver.rollback()
                raise

    async def read(self, query: Executable, values: Mapping[str, object] | None = None) -> Sequence[AnyRow]:
        """In one trip to a reader's thread, where the async driver would make four."""

        def fetch() -> Sequence[AnyRow]:
            with self._reading.connect() as connection:
                return connection.execute(query, values).all()

        return await asyncio.get_running_loop().run_in_executor(self._readers, fetch)

    @asynccontextmanager
    async def snapshot(self) -> AsyncIterator[AsyncConnection]:
        """A long read of one moment's data, on connections that quick reads do not wait for."""
        async with self._snapshots.connect() as connection:
            await connection.exec_driver_sql("BEGIN")
            try:
                yield connection
            finally:
                await connection.exec_driver_sql("ROLLBACK")
