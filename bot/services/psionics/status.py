"""A character's psionics, as far as a viewer may know them."""

from dataclasses import dataclass

from bot.services.acting import acting
from bot.services.gate import Viewer, own_view
from bot.services.play import Play
from bot.store.state import Character
from rules.audience import Audience
from rules.psionics import STARTER_POWERS, TELEPATHY, Power, Psi
from rules.refusal import Refusal


@dataclass(frozen=True, slots=True)
class KnownPower:
    power: Power
    level: int
    audience: Audience
    rolled: bool


@dataclass(frozen=True, slots=True)
class PsiStatus:
    name: str
    # None where the viewer knows of a power or a worn shield, but not of the rating.
    psi: Psi | None
    # The DM of the current points; None where the viewer may not know them.
    dm: int | None
    powers: tuple[KnownPower, ...]
    # Whether the viewer may know how the mind is defended, and it has a shield of its own to raise.
    natural_shield: bool
    artificial_shield: Audience | None


def all_powers(play: Play) -> dict[str, Power]:
    return {power.name: power for power in (*STARTER_POWERS, *play.setup.powers)}


def known_powers(play: Play, viewer: Viewer, character: Character) -> tuple[KnownPower, ...]:
    """A discipline's level is that of the latest grant in it that the viewer knows of."""
    grants = viewer.powers(character)
    if not grants:
        return ()
    powers = all_powers(play)
    levels = {powers[grant.name].discipline: grant.level for grant in grants}
    return tuple(
        KnownPower(power, levels[power.discipline], grant.audience, power.is_rolled(play.rules))
        for grant in grants
        for power in [powers[grant.name]]
    )


def awake_powers(play: Play, character: Character) -> tuple[KnownPower, ...]:
    return known_powers(play, own_view(play.campaign, character), character)


def is_telepath(play: Play, character: Character) -> bool:
    return any(known.power.discipline == TELEPATHY for known in awake_powers(play, character))


def status_of(play: Play, viewer: Viewer, character: Character) -> PsiStatus | None:
    psi, powers = viewer.psi(character), known_powers(play, viewer, character)
    worn = character.artificial_shield
    worn = worn if worn and viewer.sees(worn, character) else None
    if not (psi or powers or worn):
        return None
    intimate = viewer.sees(Audience.OWNER, character)
    dm = play.rules.characteristic_dm(psi.points) if psi and intimate else None
    return PsiStatus(character.name, psi, dm, powers, intimate and is_telepath(play, character), worn)


def no_psionics(play: Play, character: Character) -> Refusal:
    """The same words whether there is nothing, or nothing yet revealed."""
    advice = "Prepare some with /psi assign and /psi grant, and wake them with /psi reveal." if play.is_gm else ""
    return Refusal(
        f"{character.name} knows of no psionic power. {advice or 'The GM assigns them, and reveals them in play.'}"
    )


def status(play: Play, name: str | None) -> PsiStatus:
    character = acting(play, name)
    if found := status_of(play, play.viewer, character):
        return found
    raise no_psionics(play, character)
