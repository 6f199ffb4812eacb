"""A person's own data, on every server: a copy of it, or its erasure."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from pydantic_core import to_jsonable_python

from bot.services.asker import the_bot
from bot.services.flows.engine import release_retired
from bot.services.game import Game, NoCampaign
from bot.services.gate import Viewer
from bot.services.log.files import record_of
from bot.services.log.pages import sight
from bot.services.notices import Notice, notice
from bot.services.packing import Packer, Parcel, as_json, iso
from bot.store import archives, log, privacy
from bot.store.archives import BATCH, Snapshot
from bot.store.history import Change
from bot.store.log import Filter
from bot.store.records import LoggedRoll
from bot.store.state import Character, Player
from rules.audience import Audience
from rules.refusal import listing, plural

FORGET = "forget"


@dataclass(frozen=True, slots=True)
class ForgetQuestion:
    asked_at: int


async def export(game: Game, user_id: int, limit: int) -> Parcel:
    packer = Packer(limit, "Use /log export in each campaign instead, or ask whoever hosts the bot.")
    packer.write(f'{{"user_id": "{user_id}", "exported_at": "{iso(game.now())}", ')
    packer.start_list("campaigns")
    async with game.database.snapshot() as snapshot:
        campaign_ids = await privacy.campaigns_naming(snapshot, user_id)
        for position, campaign_id in enumerate(campaign_ids):
            packer.write(",\n" if position else "\n")
            await _write_campaign(game, snapshot, packer, campaign_id, user_id)
    packer.end_list("}")
    told = notice(
        "Your data",
        f"Your characters, rolls, edits and posts in {plural(len(campaign_ids), 'campaign')}, on every server.",
        "What a GM keeps from you in the game, such as a blind roll, is not in it. /privacy forget erases your id.",
    )
    return packer.parcel(told, "my xboat data", "json")


async def _write_campaign(game: Game, snapshot: Snapshot, packer: Packer, campaign_id: int, user_id: int) -> None:
    campaign = await archives.state(snapshot, campaign_id)
    viewer = Viewer(campaign, user_id, user_id in campaign.setup.gm_ids)
    away_until = campaign.setup.players.get(user_id, Player()).away_until
    head = {
        "name": campaign.setup.name,
        "server_id": str(campaign.guild_id),
        "gm": viewer.is_gm,
        "away_until": iso(away_until) if away_until else None,
        "characters": [_character(viewer, c) for c in campaign.characters.values() if c.owner_id == user_id],
    }
    packer.write(as_json(head).removesuffix("}") + ",\n")
    packer.start_list("rolls")
    async for rolls in log.stream(snapshot, game.surroundings.links, sight(viewer), Filter(user_id=user_id)):
        packer.add_items(
            as_json(record_of(view)) for roll in rolls if _is_theirs(roll, user_id) and (view := viewer.roll(roll))
        )
    packer.end_list(",")
    packer.start_list("changes")
    async for changes in archives.history(snapshot, campaign_id, by_id=user_id):
        packer.add_items(map(as_json, _changes(viewer, changes)))
    packer.end_list(",")
    packer.start_list("posts")
    async for posts in privacy.posts_by(snapshot, campaign_id, user_id):
        packer.add_items(as_json({"message_id": str(one.message_id), "as": one.post.name}) for one in posts)
    packer.end_list("}")


def _is_theirs(roll: LoggedRoll, user_id: int) -> bool:
    return user_id in (roll.roller_id, roll.player_id, *(amendment.gm_id for amendment in roll.amendments))


def _character(viewer: Viewer, character: Character) -> Any:
    own = {name: getattr(character, name) for name in ("name", "sheet", "portrait", "retired", "wealth")}
    return to_jsonable_python(own | {"talents": viewer.talents(character), "psi": viewer.psi(character)})


def _changes(viewer: Viewer, changes: list[Change]) -> Iterator[dict[str, object]]:
    for change in changes:
        character = viewer.campaign.characters.get(change.after.id) if change.after else None
        if character:
            seen = viewer.knows(character) and viewer.sees(change.audience, character)
        else:
            seen = viewer.is_gm or change.audience is Audience.TABLE
        if seen:
            yield {"at": iso(change.at), "character": character.name if character else None, "change": change.summary}


async def forget(game: Game, user_id: int) -> Notice:
    """In small steps, each of which leaves the campaign playable. Cut short, it is finished by running it again."""
    touched: set[int] = set()
    for table in privacy.TABLES:
        for campaign_id, keys in (await privacy.rows_naming(game.database, table, user_id)).items():
            if campaign_id not in touched:
                touched.add(campaign_id)
                await _tell_gms(game, campaign_id, user_id)
            for start in range(0, len(keys), BATCH):
                async with game.lock(campaign_id):
                    await privacy.scrub(game.database, table, campaign_id, keys[start : start + BATCH], user_id)
                    if table in privacy.CACHED:
                        game.evict(campaign_id)
    for campaign_id in touched:
        with suppress(NoCampaign):
            async with game.play(the_bot(campaign_id)) as play:
                release_retired(play)
    if not touched:
        return notice("Nothing to erase", "No campaign holds your id.")
    return notice(
        "You have been forgotten",
        f"Your id is gone from {plural(len(touched), 'campaign')}. Their logs are whole, and no longer name you.",
        "Messages that are already in Discord stay there. Using the bot again starts a new record.",
    )


async def _tell_gms(game: Game, campaign_id: int, user_id: int) -> None:
    with suppress(NoCampaign):
        async with game.play(the_bot(campaign_id)) as play:
            names = [c.name for c in play.campaign.characters.values() if c.owner_id == user_id and not c.retired]
            if names:
                retired = f"Now retired, and nobody's: {listing(names, 'and')}."
                next_step = "/character restore and /character transfer give a character to another player."
                play.tell_gms(notice("A player has had their data erased", retired, next_step))
