"""The party at a glance."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from bot.services.acting import party
from bot.services.play import Play
from bot.services.sheets import SheetView, sheet_of
from rules.talents import STARTING_TALENTS
from rules.tech import Tech

AT_A_GLANCE = 12


@dataclass(frozen=True, slots=True)
class Overview:
    name: str
    rules: str
    gm_ids: tuple[int, ...]
    places: tuple[int, ...]
    party: tuple[SheetView, ...]
    npcs: tuple[str, ...]
    not_shown: int
    tech: tuple[Tech, ...]
    rolls: int
    waiting: int
    # The rest is for GMs.
    for_gm: bool = False
    gm_channel_id: int | None = None
    short_of_talents: tuple[str, ...] = ()
    missing_permissions: Mapping[int, list[str]] = field(default_factory=dict)


def short_of_talents(play: Play) -> tuple[str, ...]:
    """For GMs only, as it counts secret ones."""
    cast = play.campaign.characters.values()
    return tuple(c.name for c in cast if c.owner_id and not c.retired and len(c.talents) < STARTING_TALENTS)


def overview(play: Play) -> Overview:
    viewer, members = play.viewer, party(play)
    npcs = [c.name for c in viewer.characters() if c.owner_id is None and not c.retired]
    return Overview(
        name=play.setup.name,
        rules=play.rules.name,
        gm_ids=play.setup.gm_ids,
        places=tuple(sorted(play.campaign.places)),
        party=tuple(sheet_of(play, viewer, character) for character in members[:AT_A_GLANCE]),
        npcs=tuple(npcs[-AT_A_GLANCE:]),
        not_shown=max(0, len(members) - AT_A_GLANCE) + max(0, len(npcs) - AT_A_GLANCE),
        tech=play.setup.tech,
        rolls=play.campaign.last_roll,
        waiting=sum(play.is_gm or not flow.secret for flow in play.campaign.flows.values()),
        for_gm=play.is_gm,
        gm_channel_id=play.setup.settings.gm_channel_id if play.is_gm else None,
        short_of_talents=short_of_talents(play)[:AT_A_GLANCE] if play.is_gm else (),
    )
