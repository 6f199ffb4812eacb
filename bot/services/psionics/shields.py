"""Shields: setting them, and the GM-only roll that tests one."""

from dataclasses import replace

from bot.services.acting import acting
from bot.services.notices import Notice, notice
from bot.services.play import Play
from bot.services.psionics.status import PsiStatus, is_telepath, status_of
from bot.services.revealing import tell_owner
from bot.services.rolling import entry, log
from bot.store.records import LoggedRoll
from bot.store.state import Character
from rules.audience import Audience, Visibility
from rules.psionics import artificial_shield_attempt, shield_attempt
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
    character = acting(play, name)
    if artificial is not None or audience:
        character = _wear(play, character, None if artificial is False else audience or Audience.OWNER)
    if raised is not None or boost is not None:
        psi = character.psi
        if psi is None or not is_telepath(play, character):
            raise Refusal(f"{character.name} knows of no telepathic power, and only a telepath has a shield to set.")
        psi = replace(
            psi,
            shield_lowered=psi.shield_lowered if raised is None else not raised,
            standing_boost=psi.standing_boost if boost is None else within(boost, 0, psi.rating, "A standing boost"),
        )
        summary = f"Shield {'lowered' if psi.shield_lowered else 'up'}, standing boost {psi.standing_boost}"
        character = play.change(replace(character, psi=psi), summary)
    return status_of(play, play.viewer, character) or notice(character.name, "Knows of no shield.")


def _wear(play: Play, character: Character, audience: Audience | None) -> Character:
    knows = audience or character.artificial_shield or Audience.GM
    summary = f"{'Wears an' if audience else 'No longer wears an'} artificial shield"
    tell_owner(play, character, knows, notice(character.name, f"{summary}."))
    return play.change(replace(character, artificial_shield=audience), summary, knows)


def roll_against(play: Play, attacker: Character, boost: int, target: Character) -> LoggedRoll | None:
    """Roll against the target's shield, if it has one."""
    assert attacker.psi
    if target.artificial_shield:
        attempt = artificial_shield_attempt(play.rules)
    elif target.psi and not target.psi.shield_lowered and is_telepath(play, target):
        paid = min(target.psi.standing_boost, target.psi.points)
        attempt = shield_attempt(attacker.psi.rating, boost, target.psi.rating, paid, play.rules)
        if paid:
            # Not in history, whose every line names who did it.
            left = target.psi.spend(paid)
            play.put_character(replace(target, psi=left))
            if target.owner_id:
                cost = f"Your standing boost took {paid}, leaving {left.points} of {left.rating} PSI points."
                play.tell(target.owner_id, notice(f"Something touched {target.name}'s shield", cost))
    else:
        return None
    rolled = entry(play, attacker, "shield", f"Against {target.name}'s shield", attempt.roll(play.dice))
    return log(play, replace(rolled, visibility=Visibility.BLIND), tell_gms=False)
