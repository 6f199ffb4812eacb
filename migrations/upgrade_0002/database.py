"""Converts every row of a database in which the old tables and the new stand side by side.

A damaged row is carried over as it is, so that it stops no other campaign and `xboat doctor` can name it.
"""

import json
from collections.abc import Iterator
from contextlib import suppress
from sqlite3 import Connection, IntegrityError
from typing import Any

from migrations.upgrade_0002.campaign import CampaignUpgrade
from migrations.upgrade_0002.rolls import dice_count
from migrations.upgrade_0002.values import MALFORMED, Json, tidied, whole

# Data is read and written as bytes, since damaged text need not be UTF-8.
_ADD_RECORD = "INSERT INTO records (campaign_id, kind, id, data) VALUES (?, ?, ?, CAST(? AS TEXT))"
_SET_ROLL = "UPDATE rolls SET channel_id = ?, player_id = ?, data = CAST(? AS TEXT) WHERE rowid = ?"
_COUNT = """
INSERT INTO dice_counts VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET
    rolls = rolls + excluded.rolls, checks = checks + excluded.checks,
    successes = successes + excluded.successes, chances = chances + excluded.chances
"""
_ADD_EVENT = """
INSERT INTO events (id, campaign_id, key, character_id, user_id, kind, audience, undoes, data)
SELECT id, campaign_id, key, character_id, user_id, ?, ?, ?, CAST(? AS TEXT) FROM changes WHERE id = ?
"""
_ENCODER = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), allow_nan=False)


def convert(database: Connection) -> None:
    for campaign_id, setup in database.execute("SELECT id, CAST(data AS BLOB) FROM campaigns").fetchall():
        _CampaignRows(database, campaign_id).convert(setup)


class _CampaignRows:
    def __init__(self, database: Connection, campaign_id: int) -> None:
        self._database, self._id, self._upgrade = database, campaign_id, CampaignUpgrade()

    def convert(self, stored_setup: bytes) -> None:
        with suppress(*MALFORMED):
            setup, records = self._upgrade.setup(_loaded(stored_setup))
            self._add_records(records)
            self._set_data("campaigns", self._id, setup)
        for _, data, _ in self._rows("flows", "id"):
            with suppress(*MALFORMED):
                self._upgrade.note_flow(_loaded(data))
        self._rolls()
        self._events()
        self._characters()
        for row_id, data, _ in self._rows("flows", "id"):
            with suppress(*MALFORMED):
                self._set_data("flows", row_id, self._upgrade.flow(_loaded(data)))
        for record in self._upgrade.other_records():
            # A damaged turn may hold another's id.
            with suppress(*MALFORMED, IntegrityError):
                self._add_records([record])
        for row_id, data, user_id in self._rows("drafts", "user_id"):
            with suppress(*MALFORMED):
                self._set_data("drafts", row_id, self._upgrade.draft(_loaded(data), user_id))
        for row_id, data, flow_id in self._rows("outbox", "flow_id"):
            with suppress(*MALFORMED):
                self._set_data("outbox", row_id, _loaded(data) | {"replaces": self._upgrade.topic(flow_id)})
        for row_id, data, _ in self._rows("posts", "message_id"):
            with suppress(*MALFORMED):
                self._set_data("posts", row_id, tidied(_loaded(data)))

    def _rolls(self) -> None:
        for row_id, data, _ in self._rows("rolls", "number"):
            with suppress(*MALFORMED):
                roll = self._upgrade.roll(_loaded(data))
                player_id = whole(roll.get("player_id") or 0) or None
                self._database.execute(_SET_ROLL, (roll["channel_id"], player_id, _dumped(roll), row_id))
                if counted := dice_count(roll):
                    self._database.execute(_COUNT, (self._id, *counted))

    def _events(self) -> None:
        for row_id, data, _ in self._rows("changes", "character_id"):
            try:
                entry = self._upgrade.event(_loaded(data))
                undoes = str(entry["undoes"]) if entry.get("undoes") else None
                values = entry["event"]["kind"], str(entry["audience"]), undoes, _dumped(entry)
            except MALFORMED:
                values = "described", "gm", None, data
            self._database.execute(_ADD_EVENT, (*values, row_id))

    def _characters(self) -> None:
        for _, data, character_id in self._rows("characters", "id"):
            try:
                if (old := _loaded(data))["id"] != character_id:
                    raise ValueError("another character's id")
                self._add_records(self._upgrade.character(old))
            except MALFORMED:
                self._database.execute(_ADD_RECORD, (self._id, "character", character_id, data))

    def _rows(self, table: str, column: str) -> Iterator[Any]:
        """The row id, the data and the column of each of the campaign's rows, in the order of that column."""
        query = (
            f"SELECT rowid, CAST(data AS BLOB), {column} FROM {table} WHERE campaign_id = ? ORDER BY {column}, rowid"
        )
        return self._database.execute(query, (self._id,))

    def _set_data(self, table: str, row_id: int, data: Json) -> None:
        self._database.execute(f"UPDATE {table} SET data = CAST(? AS TEXT) WHERE rowid = ?", (_dumped(data), row_id))

    def _add_records(self, records: list[Json]) -> None:
        """Add all of them, or raise before any is added."""
        rows = {
            (record["kind"], whole(record["id"])): _dumped({name: record[name] for name in record if name != "kind"})
            for record in records
        }
        self._database.executemany(_ADD_RECORD, [(self._id, *key, data) for key, data in rows.items()])


def _loaded(data: bytes) -> Any:
    return json.loads(data.decode())


def _dumped(value: Json) -> bytes:
    return _ENCODER.encode(value).encode()
