"""Records by kind and id, typed events, and places with readers."""

from sqlite3 import Connection
from typing import cast

from alembic import op
from sqlalchemy import Boolean, Column, Float, ForeignKey, Integer, Text, text

from migrations.upgrade_0002.database import convert

revision = "0002"
down_revision = "0001"


def _campaign_id(*, primary_key: bool = False) -> Column[int]:
    owner = ForeignKey("campaigns.id", ondelete="CASCADE")
    return Column("campaign_id", Integer, owner, primary_key=primary_key, nullable=False)


def upgrade() -> None:
    for trigger in ("tally_new", "untally_changed", "tally_changed"):
        op.execute(f"DROP TRIGGER {trigger}")
    op.execute("DROP VIEW tally_marks")
    op.add_column("campaigns", Column("generation", Text, nullable=False, server_default=""))
    op.add_column("campaigns", Column("restored", Boolean, nullable=False, server_default=text("0")))
    op.add_column("rolls", Column("channel_id", Integer, nullable=False, server_default=text("0")))
    op.add_column("rolls", Column("player_id", Integer))
    op.create_table(
        "records",
        Column("position", Integer, primary_key=True),
        _campaign_id(),
        Column("kind", Text, nullable=False),
        Column("id", Integer, nullable=False),
        Column("data", Text, nullable=False),
    )
    op.create_index("records_by_id", "records", ["campaign_id", "kind", "id"], unique=True)
    op.create_table(
        "dice_counts",
        _campaign_id(primary_key=True),
        Column("character_id", Integer, primary_key=True),
        Column("channel_id", Integer, primary_key=True),
        Column("roller_id", Integer, primary_key=True),
        Column("player_id", Integer, primary_key=True),
        Column("visibility", Text, primary_key=True),
        Column("secret_odds", Boolean, primary_key=True),
        Column("edge", Text, primary_key=True),
        Column("pips", Integer, primary_key=True),
        Column("rolls", Integer, nullable=False),
        Column("checks", Integer, nullable=False),
        Column("successes", Integer, nullable=False),
        Column("chances", Float, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "events",
        Column("id", Integer, primary_key=True),
        _campaign_id(),
        Column("key", Text, nullable=False),
        Column("kind", Text, nullable=False),
        Column("character_id", Integer),
        Column("participant_id", Integer),
        Column("user_id", Integer),
        Column("audience", Text, nullable=False),
        Column("undoes", Text),
        Column("roll", Integer),
        Column("data", Text, nullable=False),
    )
    op.create_index("events_by_character", "events", ["campaign_id", "character_id"])
    op.create_index("events_by_roll", "events", ["campaign_id", "roll"], sqlite_where=text("roll IS NOT NULL"))
    op.drop_table("tallies")
    convert(cast(Connection, op.get_bind().connection.driver_connection))
    op.drop_table("characters")
    op.drop_table("changes")
