"""Starting a campaign, and saying where it is played and who runs it."""

from collections.abc import Collection
from dataclasses import replace

from bot.services import limits
from bot.services.asker import Asker
from bot.services.game import Game, NoCampaign
from bot.services.notices import Channel, Notice, User, notice
from bot.services.play import Play
from bot.store.campaigns import campaign_names, insert_campaign
from bot.store.state import DAY, HOUR, Setup
from rules.names import exact_key, pick
from rules.refusal import Refusal, listing

GM_ABSENCE = 30 * DAY
# Held while a place changes hands, since that involves more than one campaign.
PLACES_LOCK = "places"


async def require_room(game: Game, asker: Asker, name: str) -> int:
    """That the asker may start a campaign of this name here. Call with `PLACES_LOCK`; gives the server's id."""
    if asker.guild_id is None or not asker.manages_channel:
        raise Refusal("Starting a campaign takes the Manage Channels permission there. Ask someone who has it.")
    if asker.channel_id in game.places:
        raise Refusal("A campaign is already played there; /campaign show describes it. Pick another channel.")
    names = await campaign_names(game.database, asker.guild_id)
    limits.room_for_one_more(len(names), limits.CAMPAIGNS_PER_SERVER, "campaigns on a server")
    require_new_name(name, names.values())
    return asker.guild_id


def require_new_name(name: str, taken: Collection[str]) -> None:
    if exact_key(name) in map(exact_key, taken):
        raise Refusal(f"This server has a campaign called {name}. Its GM can bring it here with /campaign channel.")


async def create(game: Game, asker: Asker, name: str, rules: str, gm_id: int) -> Notice:
    name, place_id = limits.name(name, "A campaign's name"), asker.channel_id
    async with game.lock(PLACES_LOCK):
        guild_id = await require_room(game, asker, name)
        setup = Setup(name, rules, (gm_id,), game.now())
        game.places[place_id] = await insert_campaign(game.database, guild_id, place_id, setup)
    return notice(
        f"{name} is ready",
        (f"{rules} rules, in ", Channel(place_id), " and everything under it, with ", User(gm_id), " as GM."),
        "Next: each player enters a character with /character create, then rolls with /check.",
        "The GM adds NPCs the same way, and asks for rolls with /request. /help has the rest.",
    )


async def run_by(game: Game, asker: Asker) -> dict[str, Asker]:
    """The campaigns on this server that the asker is a GM of, each with an asker who stands in it."""
    names = await campaign_names(game.database, asker.guild_id or 0, gm_id=asker.user_id)
    return {name: replace(asker, campaign_id=campaign_id) for campaign_id, name in names.items()}


async def choose(game: Game, asker: Asker, name: str | None) -> Asker:
    """For a GM who may be standing outside their campaign."""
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


def add_place(play: Play, place_id: int, *, manages_it: bool) -> Notice:
    play.require_gm("change where a campaign is played")
    if not manages_it:
        raise Refusal("Adding a place takes the Manage Channels permission there. Ask someone who has it.")
    if place_id in play.campaign.places:
        raise Refusal(f"{play.setup.name} is already played there.")
    if place_id in play.surroundings.places:
        raise Refusal("Another campaign is played there. Its GM can let go of the place with /campaign channel.")
    limits.room_for_one_more(len(play.campaign.places), limits.PLACES, "places in a campaign")
    play.add_place(place_id)
    return notice(play.setup.name, ("Now also played in ", Channel(place_id), " and everything under it."))


def remove_place(play: Play, place_id: int) -> Notice:
    play.require_gm("change where a campaign is played")
    if place_id not in play.campaign.places:
        raise Refusal(f"That is not one of the places of {play.setup.name}. /campaign show lists them.")
    if len(play.campaign.places) == 1:
        raise Refusal("That is the campaign's only place. Add another first, or end it with /campaign delete.")
    play.remove_place(place_id)
    return notice(play.setup.name, ("No longer played in ", Channel(place_id), "."))


def gms_to_look_for(play: Play) -> tuple[int, ...]:
    """Whose presence on the server decides whether this asker may appoint a GM."""
    return play.setup.gm_ids if play.asker.manages_server and not play.is_gm else ()


def appoint_gm(play: Play, user_id: int, departed: Collection[int]) -> Notice:
    setup = play.setup
    staying = tuple(gm_id for gm_id in setup.gm_ids if gm_id not in departed)
    if not play.is_gm and not (
        play.asker.manages_server and (not staying or play.now - setup.gm_seen_at >= GM_ABSENCE)
    ):
        raise Refusal(
            "Only a GM can appoint a GM. A server manager can step in once every GM has left the server, "
            "or none has used the bot here for 30 days."
        )
    if user_id in setup.gm_ids:
        raise Refusal(f"They are already a GM of {setup.name}.")
    limits.room_for_one_more(len(staying), limits.GMS, "GMs in a campaign")
    was_gm = play.is_gm
    play.change_setup(replace(setup, gm_ids=(*staying, user_id), gm_seen_at=play.now), "Appointed a GM")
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
    others = tuple(gm_id for gm_id in play.setup.gm_ids if gm_id != user_id)
    had_channel = play.setup.settings.gm_channel_id is not None
    settings = replace(play.setup.settings, gm_channel_id=None)
    play.change_setup(replace(play.setup, gm_ids=others, settings=settings), "Removed a GM")
    advice = "They may still read the GM channel, so secrets go by DM until you set it again with /campaign settings."
    return notice(play.setup.name, (User(user_id), " is no longer a GM."), advice * had_channel)


def gm_presence_is_stale(play: Play) -> bool:
    """Noted by the hour, so that a GM's every command is not a write."""
    return play.is_gm and play.now - play.setup.gm_seen_at >= HOUR


def note_gm_presence(play: Play) -> None:
    play.put_setup(replace(play.setup, gm_seen_at=play.now))
