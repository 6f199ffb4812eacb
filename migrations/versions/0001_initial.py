"""The first schema."""

from alembic import op
from sqlalchemy import Column, Float, ForeignKey, Integer, Text, text

revision = "0001"
down_revision = None

# A row for each roll of two six-sided dice, or of three with an edge. Defaults are absent from the JSON.
_TALLY_MARKS = """
CREATE VIEW tally_marks AS SELECT
    campaign_id, number,
    coalesce(character_id, 0) AS character_id,
    CASE WHEN json_extract(data, '$.concealed') THEN -1
         WHEN visibility = 'table' THEN 0
         WHEN visibility = 'private' THEN coalesce(roller_id, -1)
         ELSE -1 END AS reader_id,
    instr(json_extract(data, '$.roll.modifiers'), '"concealed":true') > 0 AS veiled,
    coalesce(json_extract(data, '$.roll.edge'), 'none') AS edge,
    json_extract(data, '$.roll.throws[0].value') AS pips,
    1 AS rolls,
    json_extract(data, '$.roll.chance') IS NOT NULL AS checks,
    json_extract(data, '$.roll.chance') IS NOT NULL AND json_extract(data, '$.roll.success') IS 1 AS successes,
    coalesce(json_extract(data, '$.roll.chance'), 0) AS chances
FROM rolls
WHERE json_array_length(data, '$.roll.throws') = 1
    AND json_extract(data, '$.roll.throws[0].sides') IS NULL
    AND (json_extract(data, '$.roll.edge') IS NOT NULL
        OR json_array_length(data, '$.roll.throws[0].faces') = 2
        AND json_extract(data, '$.roll.throws[0].value')
            = json_extract(data, '$.roll.throws[0].faces[0]') + json_extract(data, '$.roll.throws[0].faces[1]'))
"""
_TALLY_TRIGGER = """
CREATE TRIGGER {name} {when} ON rolls BEGIN
    INSERT INTO tallies
    SELECT campaign_id, character_id, reader_id, veiled, edge, pips,
        {sign}rolls, {sign}checks, {sign}successes, {sign}chances
    FROM tally_marks WHERE campaign_id = {row}.campaign_id AND number = {row}.number
    ON CONFLICT (campaign_id, character_id, reader_id, veiled, edge, pips) DO UPDATE SET
        rolls = rolls + excluded.rolls, checks = checks + excluded.checks,
        successes = successes + excluded.successes, chances = chances + excluded.chances;
END
"""


def _campaign_id(*, primary_key: bool = False) -> Column[int]:
    owner = ForeignKey("campaigns.id", ondelete="CASCADE")
    return Column("campaign_id", Integer, owner, primary_key=primary_key, nullable=False)


def _create_tallies() -> None:
    op.create_table(
        "tallies",
        _campaign_id(primary_key=True),
        Column("character_id", Integer, primary_key=True),
        Column("reader_id", Integer, primary_key=True),
        Column("veiled", Integer, primary_key=True),
        Column("edge", Text, primary_key=True),
        Column("pips", Integer, primary_key=True),
        Column("rolls", Integer, nullable=False),
        Column("checks", Integer, nullable=False),
        Column("successes", Integer, nullable=False),
        Column("chances", Float, nullable=False),
        sqlite_with_rowid=False,
    )
    run = op.get_bind().exec_driver_sql
    run(_TALLY_MARKS)
    run(_TALLY_TRIGGER.format(name="tally_new", when="AFTER INSERT", sign="+", row="NEW"))
    run(_TALLY_TRIGGER.format(name="untally_changed", when="BEFORE UPDATE OF data", sign="-", row="OLD"))
    run(_TALLY_TRIGGER.format(name="tally_changed", when="AFTER UPDATE OF data", sign="+", row="NEW"))


def upgrade() -> None:
    op.create_table(
        "campaigns",
        Column("id", Integer, primary_key=True),
        Column("guild_id", Integer, nullable=False),
        Column("last_flow", Integer, nullable=False),
        Column("deleted_at", Integer),
        Column("former_places", Text),
        Column("data", Text, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_index("campaigns_by_guild", "campaigns", ["guild_id"])
    op.create_table(
        "departures",
        Column("guild_id", Integer, primary_key=True, autoincrement=False),
        Column("at", Integer, nullable=False),
    )
    op.create_table(
        "places",
        Column("channel_id", Integer, primary_key=True, autoincrement=False),
        _campaign_id(),
    )
    op.create_index("places_by_campaign", "places", ["campaign_id"])
    op.create_table(
        "characters",
        _campaign_id(primary_key=True),
        Column("id", Integer, primary_key=True),
        Column("data", Text, nullable=False),
    )
    op.create_table(
        "flows",
        _campaign_id(primary_key=True),
        Column("id", Integer, primary_key=True),
        Column("due_at", Integer),
        Column("data", Text, nullable=False),
    )
    op.create_index("flows_by_due", "flows", ["due_at"])
    op.create_table(
        "rolls",
        _campaign_id(primary_key=True),
        Column("number", Integer, primary_key=True),
        Column("at", Integer, nullable=False),
        Column("kind", Text, nullable=False),
        Column("character_id", Integer),
        Column("roller_id", Integer),
        Column("visibility", Text, nullable=False),
        Column("subject", Text, nullable=False),
        Column("message_id", Integer),
        Column("data", Text, nullable=False),
    )
    op.create_index("rolls_by_character", "rolls", ["campaign_id", "character_id", "number"])
    for column, usual in (("kind", "check"), ("visibility", "table")):
        unusual = text(f"{column} != '{usual}'")
        op.create_index(f"rolls_by_{column}", "rolls", ["campaign_id", column, "number"], sqlite_where=unusual)
    _create_tallies()
    op.create_table(
        "changes",
        Column("id", Integer, primary_key=True),
        _campaign_id(),
        Column("key", Text, nullable=False),
        Column("character_id", Integer),
        Column("user_id", Integer),
        Column("audience", Text, nullable=False),
        Column("data", Text, nullable=False),
    )
    op.create_index("changes_by_character", "changes", ["campaign_id", "character_id"])
    op.create_table(
        "drafts",
        Column("key", Text, primary_key=True),
        _campaign_id(),
        Column("user_id", Integer, nullable=False),
        Column("at", Integer, nullable=False),
        Column("data", Text, nullable=False),
    )
    op.create_index("drafts_by_campaign", "drafts", ["campaign_id"])
    op.create_table(
        "posts",
        Column("message_id", Integer, primary_key=True, autoincrement=False),
        _campaign_id(),
        Column("user_id", Integer),
        Column("data", Text, nullable=False),
    )
    op.create_index("posts_by_campaign", "posts", ["campaign_id"])
    op.create_table(
        "outbox",
        Column("id", Integer, primary_key=True),
        _campaign_id(),
        Column("user_id", Integer),
        Column("flow_id", Integer),
        Column("message_id", Integer),
        Column("attempts", Integer, nullable=False),
        Column("due_at", Integer),
        Column("data", Text, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_index("outbox_by_due", "outbox", ["due_at"])
    op.create_index("outbox_by_campaign", "outbox", ["campaign_id"])
