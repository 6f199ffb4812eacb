"""Creates a database, or brings it up to this version's schema."""

import sqlite3
from contextlib import closing
from importlib.resources import files
from pathlib import Path


class SchemaError(Exception):
    """The database cannot be used by this version, and was left as it was. The text is for the host."""


def known_revisions() -> list[str]:
    """Oldest first. Read from the file names, since importing Alembic would double the time to start."""
    names = (script.name for script in files("migrations.versions").iterdir())
    return sorted(name.partition("_")[0] for name in names if name[0].isdigit())


def stored_revision(path: Path) -> str | None:
    """None where no schema has been made yet."""
    if not path.exists():
        return None
    with closing(sqlite3.connect(path)) as database:
        if not database.execute("SELECT 1 FROM sqlite_master WHERE name = 'alembic_version'").fetchone():
            return None
        return str(database.execute("SELECT max(version_num) FROM alembic_version").fetchone()[0])


def needs_migration(path: Path) -> bool:
    """Raises SchemaError for a database that a newer version wrote."""
    stored, known = stored_revision(path), known_revisions()
    if stored is not None and stored not in known:
        raise SchemaError(
            f"{path} was written by a newer version of Xboat (schema {stored}; this version reads up to {known[-1]}).\n"
            "Install the newer version again, or go back with `xboat restore FILE` to a backup from before the upgrade."
        )
    return stored != known[-1]


def migrate(path: Path) -> None:
    """Applies every missing revision in one transaction: all of them or none."""
    if not needs_migration(path):
        return
    try:
        _upgrade(path)
    except Exception as error:
        raise SchemaError(f"{path} could not be upgraded, and is as it was. The cause: {error}") from error


def _upgrade(path: Path) -> None:
    from alembic import command
    from alembic.config import Config
    from sqlalchemy import NullPool, create_engine

    def connect() -> sqlite3.Connection:
        # The driver would otherwise run each CREATE and ALTER outside the transaction.
        database = sqlite3.connect(path, isolation_level=None)
        database.execute("PRAGMA journal_mode = WAL")
        # As for the bot's own writes: safe from a power cut, and with nothing deleted left in the file.
        database.executescript("PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA secure_delete = ON")
        # Rebuilding a table drops it first, which would cascade to its children.
        database.execute("PRAGMA foreign_keys = OFF")
        return database

    config = Config()
    config.set_main_option("script_location", str(files("migrations")).replace("%", "%%"))
    with create_engine("sqlite://", creator=connect, poolclass=NullPool).begin() as connection:
        connection.exec_driver_sql("BEGIN IMMEDIATE")
        config.attributes["connection"] = connection
        command.upgrade(config, "head")
        if orphan := connection.exec_driver_sql("PRAGMA foreign_key_check").first():
            raise ValueError(f"a row of {orphan[0]} would have lost its row in {orphan[2]}")
