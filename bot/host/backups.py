"""When backups are made, how long they are kept, and how one is restored."""

import asyncio
import logging
import shutil
import sqlite3
import time
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.host.folder import DataFolder
from bot.host.problem import Problem
from bot.host.snapshots import PARTIAL, Damaged, detecting_damage, read_only, snapshot, verify_backup
from bot.store import schema

log = logging.getLogger(__name__)

# Not imported from the store, which a health check would then have to load.
HOUR, DAY = 3600, 86400
_DATE, _MOMENT = "%Y-%m-%d", "%Y-%m-%d-%H%M%S"


def list_backups(folder: DataFolder) -> list[Path]:
    """Newest first."""
    return sorted(folder.backups.glob("*.db"), key=lambda path: path.stat().st_mtime, reverse=True)


def back_up(folder: DataFolder, target: Path | None = None) -> Path:
    """A backup that the host asked for. It is never rotated away, and overwrites nothing."""
    if not folder.database.exists():
        raise Problem(f"There is no database in {folder.path}.\nRun this where the bot runs, or set DATA_DIR.")
    if target is None or target.is_dir():
        target = _unused(target or _shelf(folder), "manual")
    if target.exists():
        raise Problem(f"{target} already exists.\nChoose another name, or remove that file first.")
    if not target.parent.is_dir():
        raise Problem(f"There is no folder {target.parent}.\nCreate it first, or choose another place.")
    snapshot(folder.database, target)
    return target


def back_up_before_upgrade(folder: DataFolder, revision: str) -> Path:
    # One name a day, so that an upgrade that fails at every restart cannot fill the disk.
    target = _shelf(folder) / f"before-upgrade-{_stamp(_DATE, time.time())}-schema-{revision}.db"
    snapshot(folder.database, target)
    return target


def back_up_daily(folder: DataFolder, keep: int, now: float) -> float:
    """Makes today's backup unless it is there. Returns when to call again."""
    target = folder.backups / f"daily-{_stamp(_DATE, now)}.db"
    try:
        if not target.exists():
            _shelf(folder)
            snapshot(folder.database, target)
            _rotate(folder, keep, now)
            log.info("Backed up to %s", target)
    except (Problem, OSError, sqlite3.Error) as error:
        log.error("Today's backup failed, and will be tried again in an hour. %s", error)
        return now + HOUR
    return (now // DAY + 1) * DAY


async def daily_step(folder: DataFolder, keep: int) -> float:
    return await asyncio.to_thread(back_up_daily, folder, keep, time.time())


def _rotate(folder: DataFolder, keep: int, now: float) -> None:
    """Counts days on which the bot ran, so a long pause does not cost the older backups."""
    dailies = sorted(folder.backups.glob("daily-*.db"), reverse=True)
    if len(dailies) > keep:
        # What people have deleted must not live on in the other automatic copies either.
        oldest_kept = dailies[keep - 1].stat().st_mtime
        others = [*folder.backups.glob("before-upgrade-*"), *folder.backups.glob("replaced-*")]
        for path in dailies[keep:] + [path for path in others if path.stat().st_mtime < oldest_kept]:
            path.unlink()
    for abandoned in [*folder.backups.glob(f"*{PARTIAL}"), *folder.path.glob(f"*{PARTIAL}")]:
        if abandoned.stat().st_mtime < now - HOUR:
            shutil.rmtree(abandoned)


def restore(folder: DataFolder, backup: Path) -> Path | None:
    """Returns where the database that it replaced is kept."""
    if not backup.exists() and (folder.backups / backup).exists():
        backup = folder.backups / backup
    if not backup.is_file():
        raise Problem(f"There is no file {backup}.\n`xboat restore` alone lists the backups in {folder.backups}.")
    folder.prepare()
    with folder.locked(), TemporaryDirectory(suffix=PARTIAL, dir=folder.path) as workspace:
        verify_backup(backup)
        schema.needs_migration(backup)
        incoming = Path(workspace, "incoming.db")
        snapshot(backup, incoming)
        kept = _keep_current(folder) if folder.database.exists() else None
        with closing(sqlite3.connect(incoming)) as database:
            database.execute("PRAGMA journal_mode = WAL")
        if kept:
            _carry_counters(kept, incoming)
        # SQLite would replay the old database's log into the new one.
        for leftover in ("-wal", "-shm"):
            Path(f"{folder.database}{leftover}").unlink(missing_ok=True)
        incoming.replace(folder.database)
    return kept


def _keep_current(folder: DataFolder) -> Path:
    kept = _unused(_shelf(folder), "replaced")
    try:
        snapshot(folder.database, kept)
    except Damaged:
        # Byte for byte, since an expert may yet get something out of it.
        shutil.copyfile(folder.database, kept)
        with suppress(FileNotFoundError):
            shutil.copyfile(f"{folder.database}-wal", f"{kept}-wal")
    return kept


def _carry_counters(replaced: Path, restored: Path) -> None:
    """Buttons and nonces made since the backup are still out on Discord, so their ids must not be given out again."""
    try:
        with detecting_damage(replaced), read_only(replaced) as database:
            counters = database.execute("SELECT name, seq FROM sqlite_sequence").fetchall()
            flows = database.execute("SELECT last_flow, id FROM campaigns").fetchall()
    except Damaged:
        return
    with closing(sqlite3.connect(restored)) as database, database:
        counters += database.execute("SELECT name, seq FROM sqlite_sequence").fetchall()
        database.execute("DELETE FROM sqlite_sequence")
        database.executemany("INSERT INTO sqlite_sequence VALUES (?, ?)", dict(sorted(counters)).items())
        database.executemany("UPDATE campaigns SET last_flow = max(last_flow, ?) WHERE id = ?", flows)


def _shelf(folder: DataFolder) -> Path:
    folder.backups.mkdir(exist_ok=True)
    return folder.backups


def _unused(directory: Path, kind: str) -> Path:
    moment = time.time()
    while (path := directory / f"{kind}-{_stamp(_MOMENT, moment)}.db").exists():
        moment += 1
    return path


def _stamp(pattern: str, moment: float) -> str:
    return time.strftime(pattern, time.gmtime(moment))
