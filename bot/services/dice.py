"""Free dice, inside a campaign or outside."""

from dataclasses import replace

from bot.services.acting import active
from bot.services.gate import RollView, whole
from bot.services.play import Play, Surroundings
from bot.services.rolling import BlindRoll, entry, log, show
from rules.audience import Visibility
from rules.dice import Formula, read_formula
from rules.refusal import Refusal
from rules.rule_sets import DEFAULT_RULES, RULE_SETS
from rules.task_strings import read_note


def roll(play: Play, dice: str, note: str | None, visibility: Visibility) -> RollView | BlindRoll:
    formula, note = _read(dice, note)
    character = active(play, play.asker.user_id)
    # A GM's free dice are their own, not those of the NPC whom they last played.
    roller = character if character and not character.is_npc else None
    rolled = entry(play, roller, "dice", formula.text, formula.roll(play.dice), note)
    return show(play, log(play, replace(rolled, visibility=visibility)))


def roll_unlogged(surroundings: Surroundings, dice: str, note: str | None, visibility: Visibility) -> RollView:
    formula, note = _read(dice, note)
    if visibility is Visibility.BLIND:
        raise Refusal("A blind roll goes to a GM, and there is no campaign here. Start one with /campaign create.")
    reading = whole(formula.roll(surroundings.dice))
    public = visibility is Visibility.TABLE
    at = int(surroundings.clock())
    return RollView(RULE_SETS[DEFAULT_RULES], None, at, "dice", formula.text, reading, visibility, public, note=note)


def _read(typed: str, note: str | None) -> tuple[Formula, str]:
    dice, _, inline = typed.partition("#")
    formula = read_formula(dice)
    if not formula.pools:
        raise Refusal(f"{formula.text} has no dice in it. Try 2D, or 2D+1.")
    return formula, " · ".join(filter(None, (read_note(inline), read_note(note or ""))))
