"""A character's psionics, as far as a viewer may know them."""

from bot.core import cast
from bot.core.gate import Viewer
from bot.core.model import Character
from bot.core.play import Play
from bot.features.psionics.model import ArtificialShield, PowerGrant, Powers, Psi
from bot.features.psionics.views import KnownPower, PsiStatus, RatingView, ShieldView
from rules.audience import Audience
from rules.names import pick
from rules.psionics import TELEPATHY
from rules.refusal import Refusal


def grants_of(viewer: Viewer, character: Character) -> tuple[PowerGrant, ...]:
    powers = viewer.get(Powers, character.id)
    return powers.grants if powers else ()


def level_in(play: Play, discipline: str, grants: tuple[PowerGrant, ...], *, hidden_too: bool) -> int:
    """The highest level that these grants give in a discipline."""
    powers = play.campaign.effective_rules.powers
    counted = (grant for grant in grants if hidden_too or grant.audience is not Audience.GM)
    return max((grant.level for grant in counted if powers[grant.name].discipline == discipline), default=0)


def known_powers(play: Play, viewer: Viewer, character: Character) -> tuple[KnownPower, ...]:
    """Each power has the level at which it is rolled, or would be once it is revealed."""
    grants, powers, found = grants_of(viewer, character), play.campaign.effective_rules.powers, []
    for grant in grants:
        power = powers[grant.name]
        level = level_in(play, power.discipline, grants, hidden_too=character.is_npc or grant.audience is Audience.GM)
        found.append(KnownPower(power, level, grant.audience, power.is_rolled(play.rules)))
    return tuple(found)


def awake_powers(play: Play, character: Character) -> tuple[KnownPower, ...]:
    """The powers that the character can use."""
    return known_powers(play, play.own_view(character), character)


def has_discipline(play: Play, viewer: Viewer, character: Character, discipline: str) -> bool:
    powers = play.campaign.effective_rules.powers
    return any(powers[grant.name].discipline == discipline for grant in grants_of(viewer, character))


def can_use(play: Play, character: Character, discipline: str) -> bool:
    return has_discipline(play, play.own_view(character), character, discipline)


def pick_known(name: str, powers: tuple[KnownPower, ...]) -> KnownPower:
    return pick(name, powers, lambda known: known.power.name, "power on that sheet", "/psi status lists them.")


def status_of(play: Play, viewer: Viewer, character: Character) -> PsiStatus | None:
    psi, worn = viewer.get(Psi, character.id), viewer.get(ArtificialShield, character.id)
    if not ((powers := known_powers(play, viewer, character)) or psi or worn):
        return None
    rating = shield = None
    if psi and viewer.clearance(character.owner_id) is Audience.TABLE:
        rating = RatingView(psi.rating, psi.audience, None, None)
    elif psi:
        rating = RatingView(psi.rating, psi.audience, psi.points, play.rules.characteristic_dm(psi.points))
        shield = ShieldView(psi.shield_lowered, psi.standing_boost) if can_use(play, character, TELEPATHY) else None
    return PsiStatus(character.name, rating, powers, shield, worn.audience if worn else None)


def no_psionics(play: Play, character: Character) -> Refusal:
    """A refusal in the same words whether there is nothing, or nothing yet revealed."""
    for_gms = "Prepare some with /psi assign and /psi grant, and wake them with /psi reveal."
    advice = for_gms if play.is_gm else "The GM assigns them, and reveals them in play."
    return Refusal(f"{character.name} knows of no psionic power. {advice}")


def status(play: Play, name: str | None) -> PsiStatus:
    character = cast.acting(play, name)
    if found := status_of(play, play.viewer, character):
        return found
    raise no_psionics(play, character)
