"""Starting a campaign, showing it, and saying where it is played and who runs it."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace

from bot.core import cast, gms
from bot.core.asker import Asker
from bot.core.codec import Invalid, encode_checked, parse
from bot.core.durations import DAY
from bot.core.flows import people, resuming
from bot.core.game import PLACES_LOCK, Game, NoCampaign
from bot.core.history import Event
from bot.core.model import GMS, Setup
from bot.core.play import Play
from bot.core.sheets import OVERVIEW_SECTIONS, sheet_of
from bot.core.views import Channel, Notice, User, notice
from bot.features.campaigns.views import Overview
from bot.store import campaigns
from bot.store.database import Database
from rules.bounds import NAME, Count
from rules.names import exact_key, pick
from rules.refusal import Refusal, listing, plural

PER_SERVER = Count(100)
PLACES = Count(50)
GM_ABSENCE = 30 * DAY
AT_A_GLANCE = 12


class GmAppointed(Event, kind="gm-appointed", says="Appointed a GM", undoable=False):
    """It is not undone, since it rests on what Discord said at the time."""


async def on_server(database: Database, guild_id: int | None) -> dict[int, Setup]:
    """The setups of a server's campaigns, by id. A damaged one is left out, so that it holds up no other."""
    setups = {}
    for campaign_id, data in await campaigns.on_server(database, guild_id or -1):
        with suppress(Invalid):
            setups[campaign_id] = parse(Setup, data)
    return setups


async def require_new_name(
    database: Database, guild_id: int | None, name: str, advice: str, campaign_id: int = 0
) -> None:
    """Refuse a name that another campaign on the server has, or one campaign too many."""
    others = [setup for other_id, setup in (await on_server(database, guild_id)).items() if other_id != campaign_id]
    PER_SERVER.require_room(len(others), "campaigns on a server")
    if any(exact_key(setup.name) == exact_key(name) for setup in others):
        raise Refusal(f"This server has a campaign called {name}. {advice}")


def require_free_place(game: Game, asker: Asker) -> int:
    """Refuse unless the asker may start a campaign here, and return the server's id. Call with `PLACES_LOCK`."""
    if asker.guild_id is None or not asker.manages_channel:
        raise Refusal("Starting a campaign takes the Manage Channels permission there. Ask someone who has it.")
    if asker.channel_id in game.places:
        raise Refusal("A campaign is already played there; /campaign show describes it. Pick another channel.")
    return asker.guild_id


async def create(game: Game, asker: Asker, name: str, rules: str, gm_id: int) -> Notice:
    name, place_id = NAME.name(name, "A campaign's name"), asker.channel_id
    async with game.lock(PLACES_LOCK):
        guild_id = require_free_place(game, asker)
        await require_new_name(game.database, guild_id, name, "Its GM can bring it here with /campaign channel.")
        setup = Setup(name, rules, (gm_id,), game.now())
        async with game.database.transaction() as connection:
            campaign_id = await campaigns.create(connection, guild_id, encode_checked(setup))
            await connection.execute(*campaigns.add_place(campaign_id, place_id))
        game.places[place_id] = campaign_id
    return notice(
        f"{name} is ready",
        (f"{rules} rules, in ", Channel(place_id), " and everything under it, with ", User(gm_id), " as GM."),
        "Next: each player enters a character with /character create, then rolls with /check.",
        "The GM adds NPCs the same way, and asks for rolls with /request. /help has the rest.",
    )


def overview(play: Play) -> Overview:
    viewer, members = play.viewer, cast.party(play)
    npcs = [c.name for c in viewer.characters() if c.owner_id is None and not c.retired]
    return Overview(
        name=play.setup.name,
        rules=play.rules.name,
        gm_ids=play.setup.gm_ids,
        places=tuple(sorted(play.campaign.places)),
        party=tuple(sheet_of(play, viewer, character) for character in members[:AT_A_GLANCE]),
        npcs=tuple(npcs[-AT_A_GLANCE:]),
        not_shown=max(0, len(members) - AT_A_GLANCE) + max(0, len(npcs) - AT_A_GLANCE),
        sections=tuple(filter(None, (section(play) for section in OVERVIEW_SECTIONS))),
        rolls=play.campaign.last_roll,
        waiting=sum(play.is_gm or not flow.secret for flow in people.known_flows(play)),
        for_gm=play.is_gm,
        gm_channel_id=play.setup.settings.gm_channel_id if play.is_gm else None,
    )


async def run_by(game: Game, asker: Asker) -> dict[str, Asker]:
    """The campaigns on this server that the asker is a GM of, by name, each with an asker who stands in it."""
    setups = await on_server(game.database, asker.guild_id)
    own = {setup.name: campaign_id for campaign_id, setup in setups.items() if asker.user_id in setup.gm_ids}
    return {name: replace(asker, campaign_id=campaign_id) for name, campaign_id in own.items()}


async def choose(game: Game, asker: Asker, name: str | None) -> Asker:
    """The campaign that a GM means, who may be standing outside it."""
    mine = await run_by(game, asker)
    if not mine:
        raise Refusal("Only a GM can change where a campaign is played. /campaign create starts one of your own.")
    if name:
        return mine[pick(name, mine, str, "campaign of yours")]
    try:
        here = game.locate(asker)
    except NoCampaign:
        here = None
    candidates = [one for one in mine.values() if one.campaign_id == here] or list(mine.values())
    if len(candidates) > 1:
        raise Refusal(f"Which campaign? Put {listing(list(mine)[:10])} in the campaign option.")
    return candidates[0]


async def add_place(play: Play, place_id: int, *, manages_it: bool) -> Notice:
    play.require_gm("change where a campaign is played")
    if not manages_it:
        raise Refusal("Adding a place takes the Manage Channels permission there. Ask someone who has it.")
    if place_id in play.campaign.places:
        raise Refusal(f"{play.setup.name} is already played there.")
    if place_id in play.dependencies.campaign_of_place:
        raise Refusal("Another campaign is played there. Its GM can let go of the place with /campaign channel.")
    PLACES.require_room(len(play.campaign.places), "places in a campaign")
    play.add_place(place_id)
    added = ("Now also played in ", Channel(place_id), " and everything under it.")
    return notice(play.setup.name, added, await gathered(play))


async def remove_place(play: Play, place_id: int) -> Notice:
    play.require_gm("change where a campaign is played")
    if place_id not in play.campaign.places:
        raise Refusal(f"That is not one of the places of {play.setup.name}. /campaign show lists them.")
    if len(play.campaign.places) == 1:
        raise Refusal("That is the campaign's only place. Add another first, or end it with /campaign delete.")
    play.remove_place(place_id)
    return notice(play.setup.name, ("No longer played in ", Channel(place_id), "."), await gathered(play))


def gms_to_look_for(play: Play) -> tuple[int, ...]:
    """The GMs whose presence on the server decides whether this asker may appoint another."""
    return play.setup.gm_ids if play.asker.manages_server and not play.is_gm else ()


async def gathered(play: Play, *, repost: bool = False) -> str:
    """Move the flows that have lost their place, and return a sentence on any that could not be moved."""
    if not (stranded := await resuming.gather(play, repost=repost)):
        return ""
    return (
        f"{plural(stranded, 'thing')} that the table was waiting for could not move here without showing it to more "
        "players, or for want of room. A request goes on by DM and in /waiting; a fight is paused until /fight resume."
    )


def appoint_gm(play: Play, user_id: int, departed: Collection[int]) -> Notice:
    setup = play.setup
    staying = tuple(gm_id for gm_id in setup.gm_ids if gm_id not in departed)
    abandoned = not staying or play.now - setup.gm_seen_at >= GM_ABSENCE
    if not (play.is_gm or (play.asker.manages_server and abandoned)):
        raise Refusal(
            "Only a GM can appoint a GM. A server manager can step in once every GM has left the server, "
            "or none has used the bot here for 30 days."
        )
    if user_id in setup.gm_ids:
        raise Refusal(f"They are already a GM of {setup.name}.")
    GMS.require_room(len(staying), "GMs in a campaign")
    was_gm = play.is_gm
    gms.remove(play, departed)
    play.change(GmAppointed(), replace(play.setup, gm_ids=(*staying, user_id), gm_seen_at=play.now))
    if was_gm:
        return notice(setup.name, (User(user_id), " is now a GM, and sees every secret."))
    return notice(
        f"{setup.name} has a new GM",
        ("With no GM active, the server manager ", User(play.asker.user_id), " appointed ", User(user_id), "."),
        public=True,
        pings=(*staying, user_id),
    )


def dismiss_gm(play: Play, user_id: int) -> Notice:
    play.require_gm("remove a GM")
    if user_id not in play.setup.gm_ids:
        raise Refusal(f"They are not a GM of {play.setup.name}. /campaign show names the GMs.")
    if len(play.setup.gm_ids) == 1:
        raise Refusal("A campaign needs a GM. Appoint another with /campaign gm first.")
    return notice(play.setup.name, (User(user_id), " is no longer a GM."), gms.remove(play, [user_id]))
