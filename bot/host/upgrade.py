"""Gets the database ready for a start. Run as a module, it migrates the file that it is given."""

import logging
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bot.host.backups import back_up_before_upgrade, list_backups
from bot.host.folder import DataFolder
from bot.host.problem import Problem
from bot.host.snapshots import detecting_damage, mark_if_restored
from bot.store import schema

log = logging.getLogger(__name__)


def current_revision(folder: DataFolder) -> str | None:
    """Returns the schema revision, or None before the first start. Raises if the bot must not start on it."""
    with detecting_damage(folder.database):
        revision = schema.stored_revision(folder.database)
    # Starting empty would rotate the real backups away.
    if revision is None and (backups := list_backups(folder)):
        raise Problem(
            f"{folder.database} is missing or empty, but there are backups of it.\n"
            f"Run `xboat restore {backups[0].name}`, or move {folder.backups} away to start with no campaigns."
        )
    return revision


@contextmanager
def upgrading(folder: DataFolder) -> Iterator[None]:
    """Migrates while the block runs, in a process of its own, so that Alembic never takes up the bot's memory."""
    mark_if_restored(folder.database)
    revision = current_revision(folder)
    if not schema.needs_migration(folder.database):
        yield
        return
    if revision is not None:
        log.info("Upgrading the database. It is backed up in %s", back_up_before_upgrade(folder, revision))
    command = [sys.executable, "-P", "-m", __name__, str(folder.database)]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as migration:
        yield
        _, errors = migration.communicate()
    if migration.returncode:
        raise Problem(f"{errors.strip()}\nRun `xboat doctor`, or install the version of Xboat that you had before.")


if __name__ == "__main__":
    try:
        schema.migrate(Path(sys.argv[1]))
    except schema.SchemaError as error:
        sys.exit(str(error))
