"""Looking into, and tampering with, a database file."""

import shutil
import sqlite3
from contextlib import closing
from importlib.resources import files

from bot.store.schema import known_revisions


def run(path, sql):
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        return database.execute(sql).fetchall()


def dump(path):
    """Sorted, since a backup stores views and triggers in another order."""
    with closing(sqlite3.connect(path)) as database:
        return sorted(database.iterdump())


def add_revision_to(directory, *statements):
    """Copies the migrations package there, with a revision 9000 that runs these statements."""
    scripts = shutil.copytree(files("migrations"), directory / "migrations")
    head = f"from alembic import op\nrevision = '9000'\ndown_revision = {known_revisions()[-1]!r}\n"
    body = "".join(f"    {statement}\n" for statement in statements)
    (scripts / "versions/9000_next.py").write_text(f"{head}def upgrade():\n{body}")
