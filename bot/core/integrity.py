"""Finds stored records that can no longer be read."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from pydantic import ValidationError

from bot.store import tables
from bot.store.codec import decode
from bot.store.flows import Flow
from bot.store.history import Change
from bot.store.records import LoggedRoll
from bot.store.state import Character, Setup

_MOST_PER_CAMPAIGN = 3
_RECORDS = (
    ("campaign", tables.campaigns.c.id, Setup),
    ("character", tables.characters.c.id, Character),
    ("flow", tables.flows.c.id, Flow),
    ("roll", tables.rolls.c.number, LoggedRoll),
    ("change", tables.changes.c.id, Change),
)


@dataclass(frozen=True, slots=True)
class Damage:
    campaign_id: int
    campaign: str
    # Such as "character 2" or "roll 17".
    record: str
    cause: str


def find_damage(path: Path, campaign_id: int | None = None) -> list[Damage]:
    """Returns the first few unreadable records of each campaign, or of one. The schema must be the current one."""
    query = (
        "SELECT id, iif(json_valid(data), json_extract(data, '$.name'), '') FROM campaigns WHERE id = coalesce(?, id)"
    )
    with closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True)) as database:
        # Damaged text need not be UTF-8.
        database.text_factory = bytes
        return [
            Damage(id, (name or b"?").decode(errors="replace"), record, cause)
            for id, name in database.execute(query, (campaign_id,)).fetchall()
            for record, cause in islice(_unreadable(database, id), _MOST_PER_CAMPAIGN)
        ]


def _unreadable(database: sqlite3.Connection, campaign_id: int) -> Iterator[tuple[str, str]]:
    for noun, key, kind in _RECORDS:
        owner = "campaign_id" if "campaign_id" in key.table.c else "id"
        for id, data in database.execute(f"SELECT {key}, data FROM {key.table} WHERE {owner} = ?", (campaign_id,)):
            try:
                decode(kind, data)
            except ValidationError as error:
                yield f"{noun} {id}", error.errors()[0]["msg"]
