"""Whoever can strike or be struck: a character, one of a numbered group, or an improvised opponent."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from bot.services import suggestions
from bot.services.acting import acting, active, controls, named
from bot.services.play import Play
from bot.services.suggestions import Suggestion, matching
from bot.store.flows import Flow
from bot.store.state import Character
from rules.fights import Combatant
from rules.names import Unknown, exact_key, pick, without_hints
from rules.refusal import Refusal
from rules.sheets import Sheet
from rules.wounds import Condition, condition

_AVERAGE_SHEET = Sheet((7, 7, 7, 7, 7, 7))


@dataclass(frozen=True, slots=True)
class Body:
    # For anyone whose wounds the fight keeps, a copy under their own name and wounds, which is never saved.
    character: Character
    combatant: Combatant | None = None

    @property
    def is_copy(self) -> bool:
        return self.combatant is not None and self.combatant.wounds is not None

    @property
    def is_improvised(self) -> bool:
        return self.combatant is not None and self.combatant.character_id is None


def fight_in(play: Play, channel_id: int) -> Flow | None:
    return next((flow for flow in play.campaign.flows.values() if flow.fight and flow.channel_id == channel_id), None)


def fight_here(play: Play) -> Flow | None:
    return fight_in(play, play.asker.channel_id)


def body_of(play: Play, combatant: Combatant) -> Body:
    character = play.campaign.characters.get(combatant.character_id or 0) or Character(0, "", None, _AVERAGE_SHEET)
    if combatant.wounds is not None:
        character = replace(character, name=combatant.name, sheet=replace(character.sheet, wounds=combatant.wounds))
    return Body(character, combatant)


def condition_of(play: Play, body: Body) -> Condition:
    return condition(body.character.sheet, play.rules)


def combatants_here(play: Play) -> tuple[Combatant, ...]:
    flow = fight_here(play)
    return flow.fight.combatants if flow and flow.fight else ()


def in_fight(play: Play, character: Character) -> Body:
    return Body(
        character, next((c for c in combatants_here(play) if c.character_id == character.id and c.wounds is None), None)
    )


def find_body(play: Play, typed: str) -> Body:
    """This channel's fight comes first, unless another character has exactly that name."""
    combatants, key = combatants_here(play), exact_key(without_hints(typed))
    fighting = {one.character_id for one in combatants}
    bystander = any(exact_key(c.name) == key and c.id not in fighting for c in play.viewer.characters())
    try:
        if not bystander or any(exact_key(one.name) == key for one in combatants):
            return body_of(play, pick(typed, combatants, lambda one: one.name, "combatant", "/fight show lists them."))
    except Unknown as unknown:
        if unknown.near:
            raise
    return in_fight(play, named(play, typed))


def own_body(play: Play, typed: str | None) -> Body:
    """As `acting`. A GM who names nobody means the NPC whose turn it is."""
    if typed:
        body = find_body(play, typed)
        if not controls(play, body.character):
            raise Refusal(f"{body.character.name} is not your character. /character list shows yours.")
        return body
    flow = fight_here(play)
    if flow and flow.fight:
        up = [body_of(play, one) for name in flow.owed_names if (one := flow.fight.find(name))]
        mine = [b for b in up if b.character.owner_id == play.asker.user_id or (play.is_gm and b.character.is_npc)]
        playing = active(play, play.asker.user_id)
        if mine:
            return next((body for body in mine if playing and body.character.id == playing.id), mine[0])
    return in_fight(play, acting(play, None))


def fighter(play: Play, name: str | None) -> Character:
    """As `acting`, but a GM may also name one of a group in this channel's fight. Never save what this gives."""
    return own_body(play, name).character if name and play.is_gm and fight_here(play) else acting(play, name)


def require_sheet(character: Character) -> Character:
    if not character.id:
        raise Refusal(
            f"{character.name} was improvised, and has no sheet. Roll for them with /roll, /attack or /contest."
        )
    return character


def suggest_targets(play: Play, typed: str, options: Mapping[str, str]) -> list[Suggestion]:
    return _with_combatants(
        play, typed, list(combatants_here(play)), suggestions.known_characters(play, typed, options)
    )


def suggest_own(play: Play, typed: str, options: Mapping[str, str]) -> list[Suggestion]:
    mine = [one for one in combatants_here(play) if controls(play, body_of(play, one).character)]
    return _with_combatants(play, typed, mine, suggestions.own_characters(play, typed, options))


def _with_combatants(play: Play, typed: str, combatants: list[Combatant], others: list[Suggestion]) -> list[Suggestion]:
    first = matching(typed, (Suggestion(one.name, condition_of(play, body_of(play, one))) for one in combatants))
    names = {one.value for one in first}
    return first + [one for one in others if one.value not in names]


def suggest_weapons(play: Play, typed: str, options: Mapping[str, str]) -> list[Suggestion]:
    weapons = own_body(play, options.get("character")).character.sheet.weapons
    return matching(typed, (Suggestion(weapon.name, weapon.damage) for weapon in weapons))
