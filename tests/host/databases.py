"""Looking into, and tampering with, a database file."""

import shutil
import sqlite3
from contextlib import closing
from importlib.resources import files
from pathlib import Path

from bot.store.schema import known_revisions

# Campaign 2 is a copy of campaign 1's cast and history. Campaign 1 gets 300 rolls, and campaign 2 one.
_SECOND_CAMPAIGN = """
UPDATE places SET channel_id = 7;
INSERT INTO campaigns SELECT 2, guild_id, 0, NULL, NULL, json_set(data, '$.name', 'Regina') FROM campaigns;
INSERT INTO places VALUES (8, 2);
INSERT INTO characters SELECT 2, id, data FROM characters;
INSERT INTO changes SELECT NULL, 2, key, character_id, user_id, audience, data FROM changes;
WITH RECURSIVE n(i) AS (SELECT max(number) + 1 FROM rolls UNION SELECT i + 1 FROM n WHERE i < 300)
INSERT INTO rolls SELECT campaign, i, at, kind, character_id, roller_id, visibility, subject, NULL,
    json_set(data, '$.number', i, '$.note', 'roll ' || i)
FROM rolls, (SELECT 1 AS campaign, i FROM n UNION SELECT 2, 1) WHERE number = 2;
PRAGMA journal_mode = WAL;
"""


def create_at_first_schema(path):
    with closing(sqlite3.connect(path)) as database:
        database.executescript((Path(__file__).parents[1] / "releases/0.1.0.sql").read_text(encoding="utf-8"))
        database.executescript(_SECOND_CAMPAIGN)


def damage_roll(path, campaign_id, number):
    run(path, f"UPDATE rolls SET data = '{{}}' WHERE campaign_id = {campaign_id} AND number = {number}")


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
