"""Copies of a database that are whole, verified and on disk before they get their name."""

import os
import sqlite3
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from bot.host.folder import require_free_space
from bot.host.problem import Problem

PARTIAL = ".partial"

# From SQLite's file format: the header's length, its mark of a write-ahead log, and the field left to applications.
_HEADER, _JOURNAL, _WAL, _USER_VERSION = 100, 18, 2, slice(60, 64)


class Damaged(Problem):
    def __init__(self, path: Path, cause: object) -> None:
        super().__init__(
            f"{path} is damaged, or is not an Xboat database ({cause}).\n"
            "Run `xboat restore FILE` with the newest sound backup. `xboat doctor` names it."
        )


@contextmanager
def detecting_damage(path: Path) -> Iterator[None]:
    """Raises Damaged for an error that lies in the file. A full disk or a missing permission passes through."""
    try:
        yield
    except sqlite3.DatabaseError as error:
        if isinstance(error, sqlite3.OperationalError) and getattr(error, "sqlite_errorname", "") != "SQLITE_ERROR":
            raise
        raise Damaged(path, error) from error
    except UnicodeDecodeError as error:
        # SQLite's own message quotes the damaged bytes.
        raise Damaged(path, "its schema cannot be read") from error


def read_only(path: Path) -> closing[sqlite3.Connection]:
    """Such a connection never checkpoints, so the running bot stays the only writer."""
    return closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True, isolation_level=None))


def verify(path: Path) -> None:
    """Raises Damaged unless every page, index and reference is sound."""
    with detecting_damage(path), read_only(path) as database:
        database.execute("SELECT version_num FROM alembic_version, campaigns LIMIT 1").fetchall()
        (finding,) = database.execute("PRAGMA integrity_check(1)").fetchone()
        orphans = database.execute("PRAGMA foreign_key_check").fetchone()
    if finding != "ok" or orphans:
        raise Damaged(path, "its tables do not hold together")


def verify_backup(path: Path) -> None:
    """SQLite cannot tell that a stored text has changed, so a snapshot also carries a checksum."""
    with path.open("rb") as file:
        header = file.read(_HEADER).ljust(_HEADER, b"\0")
    # A database that a bot has run on is in WAL mode, and has rightly changed since it was sealed.
    sealed = header[_JOURNAL] != _WAL and any(header[_USER_VERSION])
    if sealed and header[_USER_VERSION] != _checksum(path):
        raise Damaged(path, "it has changed since it was made")
    verify(path)


def snapshot(source: Path, target: Path) -> None:
    """Safe while the bot writes to `source`. Deleted rows are left behind."""
    require_free_space(target.parent, source.stat().st_size)
    with tempfile.TemporaryDirectory(suffix=PARTIAL, dir=target.parent) as workspace:
        copy = Path(workspace, target.name)
        with detecting_damage(source), read_only(source) as database:
            database.execute("VACUUM INTO ?", (str(copy),))
        try:
            verify(copy)
        except Damaged as error:
            raise Damaged(source, "a copy of it failed its check") from error
        checksum = _checksum(copy)
        with copy.open("r+b") as file:
            file.seek(_USER_VERSION.start)
            file.write(checksum)
            file.flush()
            os.fsync(file.fileno())
        copy.replace(target)


def _checksum(path: Path) -> bytes:
    checksum = 0
    with path.open("rb") as file:
        file.seek(_HEADER)
        while block := file.read(2**20):
            checksum = zlib.crc32(block, checksum)
    return checksum.to_bytes(4)
