"""Shields: setting them, and the GM-only roll that tests one."""

from dataclasses import replace

from bot.core import cast, rolling
from bot.core.cast import Actor
from bot.core.model import Character
from bot.core.play import Play
from bot.core.roll_log import LoggedRoll
from bot.core.views import Notice, notice
from bot.features.psionics import model
from bot.features.psionics.model import ArtificialShield, Psi
from bot.features.psionics.status import can_use, status_of
from bot.features.psionics.views import PsiStatus
from rules.audience import Audience, Visibility
from rules.psionics import TELEPATHY, artificial_shield_attempt, shield_attempt
from rules.refusal import Refusal, within


def configure(
    play: Play,
    name: str | None,
    raised: bool | None,
    boost: int | None,
    artificial: bool | None,
    audience: Audience | None,
) -> PsiStatus | Notice:
    if artificial is not None or audience:
        play.require_gm("fit or remove an artificial shield")
    character = cast.acting(play, name)
    worn = play.campaign.get(ArtificialShield, character.id)
    if artificial is not False and (audience or (artificial and not worn)):
        play.change(model.ShieldFitted(), ArtificialShield(character.id, audience or Audience.OWNER))
    elif artificial is False and worn:
        play.change(model.ShieldTakenOff(), removed=[worn])
    if raised is not None or boost is not None:
        psi = play.campaign.get(Psi, character.id)
        if psi is None or not can_use(play, character, TELEPATHY):
            raise Refusal(f"{character.name} knows of no telepathic power, and only a telepath has a shield to set.")
        lowered = psi.shield_lowered if raised is None else not raised
        boost = psi.standing_boost if boost is None else within(boost, 0, psi.rating, "A standing boost")
        play.change(model.ShieldSet(lowered, boost), replace(psi, shield_lowered=lowered, standing_boost=boost))
    return status_of(play, play.viewer, character) or notice(character.name, "Knows of no shield.")


def roll_against(play: Play, attacker: Actor, rating: int, boost: int, target: Character) -> LoggedRoll | None:
    """Roll against the target's shield, if it has one."""
    psi = play.campaign.get(Psi, target.id)
    if play.own_view(target).get(ArtificialShield, target.id):
        attempt = artificial_shield_attempt(play.rules)
    elif psi and not psi.shield_lowered and can_use(play, target, TELEPATHY):
        paid = min(psi.standing_boost, psi.points)
        attempt = shield_attempt(rating, boost, psi.rating, paid, play.rules)
        if paid:
            left = psi.with_points(psi.points - paid)
            # Who attacked is not the defender's to know.
            play.change(model.ShieldTouched(left.points, left.rating), left, anonymous=True, tell_owner=False)
            if target.owner_id:
                cost = f"Your standing boost took {paid}, leaving {left.points} of {left.rating} PSI points."
                play.tell(target.owner_id, notice(f"Something touched {target.name}'s shield", cost))
    else:
        return None
    rolled = rolling.entry(play, attacker, "shield", f"Against {target.name}'s shield", attempt.roll(play.dice))
    return rolling.log(play, replace(rolled, visibility=Visibility.BLIND), attacker, tell_gms=False)
