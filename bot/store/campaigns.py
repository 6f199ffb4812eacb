"""Finding, creating and loading campaigns."""

from sqlalchemy import Integer, bindparam, func, insert, select

from bot.store.codec import decode, encode
from bot.store.database import Database
from bot.store.flows import Flow
from bot.store.state import DAY, Campaign, Character, Setup, Try
from bot.store.tables import campaigns, characters, flows, outbox, places, rolls
from rules.audience import Visibility

# Bounds the load after a freak day; only the marking of repeats depends on it.
_RECENT_ROLLS = 2000

_ID = bindparam("id", type_=Integer)
_LAST_ROLL = select(func.coalesce(func.max(rolls.c.number), 0)).where(rolls.c.campaign_id == _ID).scalar_subquery()
_PLACES = select(func.group_concat(places.c.channel_id)).where(places.c.campaign_id == _ID).scalar_subquery()
_HELD = select(func.group_concat(outbox.c.user_id)).where(outbox.c.campaign_id == _ID, outbox.c.due_at.is_(None))
_CAMPAIGN = select(
    campaigns.c.guild_id, campaigns.c.last_flow, campaigns.c.data, _LAST_ROLL, _PLACES, _HELD.scalar_subquery()
).where(campaigns.c.id == _ID, campaigns.c.deleted_at.is_(None))
_CHARACTERS = select(characters.c.data).where(characters.c.campaign_id == _ID).order_by(characters.c.id)
_FLOWS = select(flows.c.data).where(flows.c.campaign_id == _ID).order_by(flows.c.id)
# Found from the newest roll backwards, so no older one is read.
_LAST_STALE = (
    select(func.coalesce(func.max(rolls.c.number), bindparam("after")))
    .where(rolls.c.campaign_id == _ID, rolls.c.number > bindparam("after"), rolls.c.at <= bindparam("since"))
    .correlate(None)
)
_TRIES = (
    select(rolls.c.character_id, rolls.c.subject, rolls.c.number, rolls.c.at, rolls.c.visibility)
    .where(rolls.c.campaign_id == _ID, rolls.c.number > _LAST_STALE.scalar_subquery(), rolls.c.subject != "")
    .order_by(rolls.c.number)
)
_NAMES = select(campaigns.c.id, func.json_extract(campaigns.c.data, "$.name")).where(
    campaigns.c.guild_id == bindparam("guild"), campaigns.c.deleted_at.is_(None)
)
_GM = func.json_each(campaigns.c.data, "$.gm_ids").table_valued("value").c.value
_NAMES_RUN_BY = _NAMES.where(select(_GM).where(bindparam("gm") == _GM).exists())


async def load_places(database: Database) -> dict[int, int]:
    """Each channel, thread, forum or category that a campaign covers, with that campaign."""
    return {row[0]: row[1] for row in await database.read(select(places.c.channel_id, places.c.campaign_id))}


async def campaign_names(database: Database, guild_id: int, gm_id: int | None = None) -> dict[int, str]:
    rows = await database.read(_NAMES if gm_id is None else _NAMES_RUN_BY, {"guild": guild_id, "gm": gm_id})
    return {row[0]: row[1] for row in rows}


async def insert_campaign(database: Database, guild_id: int, place_id: int, setup: Setup) -> int:
    async with database.transaction() as connection:
        row = insert(campaigns).values(guild_id=guild_id, last_flow=0, data=encode(setup)).returning(campaigns.c.id)
        campaign_id: int = (await connection.execute(row)).scalar_one()
        await connection.execute(insert(places).values(channel_id=place_id, campaign_id=campaign_id))
    return campaign_id


async def load_campaign(database: Database, campaign_id: int, now: int) -> Campaign | None:
    """Call with the campaign locked, so that the reads agree."""
    key = {"id": campaign_id}
    found = await database.read(_CAMPAIGN, key)
    if not found:
        return None
    guild_id, last_flow, setup, last_roll, place_ids, held_for = found[0]
    cast = [decode(Character, row.data) for row in await database.read(_CHARACTERS, key)]
    waiting = [decode(Flow, row.data) for row in await database.read(_FLOWS, key)] if last_flow else []
    campaign = Campaign(
        id=campaign_id,
        guild_id=guild_id,
        setup=decode(Setup, setup),
        places=_ids(place_ids),
        characters={character.id: character for character in cast},
        flows={flow.id: flow for flow in waiting},
        last_roll=last_roll,
        last_flow=last_flow,
        held_for=_ids(held_for),
        loaded_at_roll=last_roll,
        tries={},
    )
    recent = key | {"after": last_roll - _RECENT_ROLLS, "since": now - DAY}
    for character_id, subject, number, at, visibility in await database.read(_TRIES, recent):
        campaign.note_try(character_id, subject, Try(number, at, Visibility(visibility)))
    return campaign


def _ids(joined: str | None) -> frozenset[int]:
    return frozenset(map(int, joined.split(","))) if joined else frozenset()
