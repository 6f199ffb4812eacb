"""The paths in the data folder, its lock, and the check for free disk space."""

import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from bot.host.problem import Problem

# Room for the write-ahead log and some months of rolls.
SPARE_BYTES = 20 * 2**20


class DataFolder:
    def __init__(self, path: Path) -> None:
        self.path = path.expanduser().absolute()
        self.database = self.path / "xboat.db"
        self.backups = self.path / "backups"
        self.health_port = self.path / "health.port"
        self._lock = self.path / "xboat.lock"

    def prepare(self) -> None:
        """Creates the folder, and checks that this user can write to everything in it."""
        try:
            # GMs' secrets are in here, so other users of the machine are kept out.
            self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=self.path).close()
        except OSError as error:
            raise Problem(
                f"Xboat cannot write in {self.path}: {error.strerror}.\n"
                "Give that folder to the user who runs Xboat (10001 in Docker), or set DATA_DIR to another."
            ) from error
        # SQLite would open such a database without complaint, and then refuse every roll.
        for path in (*self.path.glob(f"{self.database.name}*"), self.backups, self.health_port, self._lock):
            if path.exists() and not os.access(path, os.R_OK | os.W_OK):
                raise Problem(
                    f"Xboat cannot write to {path}.\nGive it to the user who runs Xboat (10001 in Docker), with chown."
                )

    @contextmanager
    def locked(self, timeout: float = 1) -> Iterator[None]:
        """Keeps other Xboat processes out of the folder, or raises Problem."""
        # SQLite's file lock works on every system, and ends with the process, however that ends.
        with closing(sqlite3.connect(self._lock, timeout=timeout, isolation_level=None)) as lock:
            try:
                lock.execute("PRAGMA journal_mode = OFF")
                lock.execute("BEGIN EXCLUSIVE")
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                    raise
                raise Problem(
                    f"Xboat is already running on {self.path}.\n"
                    "Stop it first: Ctrl-C where it runs, or `docker compose stop`."
                ) from None
            yield

    def in_use(self) -> bool:
        if not self._lock.exists():
            return False
        try:
            with self.locked(timeout=0):
                return False
        except Problem:
            return True


def require_free_space(folder: Path, size: int = 0) -> int:
    """Raises Problem unless the disk can take `size` more bytes. Returns the bytes free."""
    free = shutil.disk_usage(folder).free
    if free < size + SPARE_BYTES:
        raise Problem(
            f"The disk that holds {folder} has {megabytes(free)} free, and {megabytes(size + SPARE_BYTES)} is needed.\n"
            "Free some space on it, or keep fewer backups with DAILY_BACKUPS."
        )
    return free


def megabytes(size: int) -> str:
    return f"{size / 2**20:,.1f} MB"
