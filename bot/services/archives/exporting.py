"""A whole campaign, as of one moment."""

from bot.services.archives.layout import FORMAT, MAX_UNPACKED, PRECISION, VERSION
from bot.services.gate import Viewer
from bot.services.log.pages import sight
from bot.services.notices import notice
from bot.services.packing import Packer, Parcel, iso
from bot.services.play import Play
from bot.store import archives, log
from bot.store.codec import encode
from bot.store.log import Filter
from rules.refusal import plural

_TOO_LARGE = "Leave out the oldest rolls with the first_roll option, and keep those with /log export."


def require_right(play: Play) -> None:
    play.require_gm("export the whole campaign")


async def export(play: Play, first_roll: int | None, limit: int) -> Parcel:
    require_right(play)
    packer, rolls = Packer(limit, _TOO_LARGE, most_unpacked=MAX_UNPACKED), 0
    async with play.database.snapshot() as snapshot:
        campaign = await archives.state(snapshot, play.campaign.id)
        gms = Viewer(campaign, None, is_gm=True)
        packer.write(
            f'{{"format": "{FORMAT}", "version": {VERSION}, "exported_at": "{iso(play.now)}", '
            f'"server_id": {campaign.guild_id}, "precision": {PRECISION},\n"setup": {encode(campaign.setup)},\n'
        )
        packer.start_list("characters")
        packer.add_items(map(encode, campaign.characters.values()))
        packer.end_list(",")
        packer.start_list("flows")
        packer.add_items(map(encode, campaign.flows.values()))
        packer.end_list(",")
        packer.start_list("rolls")
        async for batch in log.stream(snapshot, play.surroundings.links, sight(gms), Filter(), first_roll or 1):
            seen = [encode(roll) for roll in batch if gms.sees_roll(roll)]
            packer.add_items(seen)
            rolls += len(seen)
        packer.end_list(",")
        packer.start_list("changes")
        async for changes in archives.history(snapshot, campaign.id):
            packer.add_items(map(encode, changes))
        packer.end_list("}")
    told = notice(
        campaign.setup.name,
        f"{plural(len(campaign.characters), 'character')} and {plural(rolls, 'roll')}.",
        "Settings, history and whatever is waiting are in it too.",
        "It holds every secret, so keep it from the players. /campaign import restores it on any server or host.",
    )
    return packer.parcel(told, f"{campaign.setup.name} campaign", "json")
