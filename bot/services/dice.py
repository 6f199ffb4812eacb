"""Free dice, inside a campaign or outside."""

from dataclasses import dataclass, replace

from bot.services.acting import active
from bot.services.gate import RollView, whole
from bot.services.play import Play, Surroundings
from bot.services.rolling import BlindRoll, entry, log, show, visibility_for
from bot.store.records import LoggedRoll
from bot.store.state import Character
from rules.audience import Visibility
from rules.dice import Formula, read_formula
from rules.refusal import Refusal
from rules.rule_sets import DEFAULT_RULES, RULE_SETS
from rules.task_strings import read_note


@dataclass(frozen=True, slots=True)
class FreeDice:
    formula: Formula
    note: str


def roll(play: Play, dice: str, note: str | None, visibility: Visibility) -> RollView | BlindRoll:
    rolled = dice_entry(play, active(play, play.asker.user_id), read_dice(dice, note))
    return show(play, log(play, replace(rolled, visibility=visibility_for(play, visibility))))


def dice_entry(play: Play, character: Character | None, dice: FreeDice) -> LoggedRoll:
    # A GM's free dice are their own, not those of the NPC whom they are playing.
    roller = character if character and not character.is_npc else None
    return entry(play, roller, "dice", dice.formula.text, dice.formula.roll(play.dice), dice.note)


def roll_unlogged(surroundings: Surroundings, dice: str, note: str | None, visibility: Visibility) -> RollView:
    free = read_dice(dice, note)
    if visibility is Visibility.BLIND:
        raise Refusal("A blind roll goes to a GM, and there is no campaign here. Start one with /campaign create.")
    reading = whole(free.formula.roll(surroundings.dice))
    public = visibility is Visibility.TABLE
    at = int(surroundings.clock())
    return RollView(
        RULE_SETS[DEFAULT_RULES], None, at, "dice", free.formula.text, reading, visibility, public, note=free.note
    )


def read_dice(typed: str, note: str | None = None) -> FreeDice:
    dice, _, inline = typed.partition("#")
    formula = read_formula(dice)
    if not formula.pools:
        raise Refusal(f"{formula.text} has no dice in it. Try 2D, or 2D+1.")
    return FreeDice(formula, " · ".join(filter(None, (read_note(inline), read_note(note or "")))))
