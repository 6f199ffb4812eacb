"""The first schema."""

from alembic import op
from sqlalchemy import Column, ForeignKey, Integer, Text

revision = "0001"
down_revision = None


def _campaign_id(*, primary_key: bool = False) -> Column[int]:
    owner = ForeignKey("campaigns.id", ondelete="CASCADE")
    return Column("campaign_id", Integer, owner, primary_key=primary_key, nullable=False)


def upgrade() -> None:
    op.create_table(
        "campaigns",
        Column("id", Integer, primary_key=True),
        Column("guild_id", Integer, nullable=False),
        Column("last_flow", Integer, nullable=False),
        Column("deleted_at", Integer),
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
        Column("sealed_by", Integer),
        Column("subject", Text, nullable=False),
        Column("message_id", Integer),
        Column("data", Text, nullable=False),
    )
    op.create_index("rolls_by_character", "rolls", ["campaign_id", "character_id", "number"])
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
