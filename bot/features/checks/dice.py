"""Free dice, inside a campaign or outside."""

from dataclasses import replace

from bot.core import cast, rolling
from bot.core.cast import Actor
from bot.core.frozen import Frozen
from bot.core.play import Dependencies, Play
from bot.core.roll_log import LoggedRoll
from bot.core.views import BlindRoll, Reading, RollView
from rules.audience import Visibility
from rules.dice import Formula, read_formula
from rules.refusal import Refusal
from rules.rule_sets import DEFAULT_RULES, RULE_SETS
from rules.task_strings import read_note


class FreeDice(Frozen):
    formula: Formula
    note: str


def roll(play: Play, dice: str, note: str | None, visibility: Visibility) -> RollView | BlindRoll:
    character = cast.playing(play, play.asker.user_id)
    actor = Actor.of(character) if character else None
    return rolling.show(play, log(play, actor, read_dice(dice, note), rolling.visibility_for(play, visibility)))


def log(play: Play, actor: Actor | None, dice: FreeDice, visibility: Visibility = Visibility.TABLE) -> LoggedRoll:
    """Roll and log free dice. They are the player's and no action of the character's, so even the dead's may roll."""
    # A GM's free dice are their own, not those of the NPC whom they are playing.
    actor = None if actor is None or actor.is_npc else actor
    rolled = rolling.entry(play, actor, "dice", dice.formula.text, dice.formula.roll(play.dice), dice.note)
    able = actor if actor and not rolling.unable(play, actor) else None
    return rolling.log(play, replace(rolled, visibility=visibility), able)


def roll_unlogged(dependencies: Dependencies, dice: str, note: str | None, visibility: Visibility) -> RollView:
    free = read_dice(dice, note)
    if visibility is Visibility.BLIND:
        raise Refusal("A blind roll goes to a GM, and there is no campaign here. Start one with /campaign create.")
    reading = Reading.in_full(free.formula.roll(dependencies.dice))
    public = visibility is Visibility.TABLE
    rules, at = RULE_SETS[DEFAULT_RULES], int(dependencies.clock())
    return RollView(rules, None, at, "dice", free.formula.text, reading, visibility, public, note=free.note)


def read_dice(typed: str, note: str | None = None) -> FreeDice:
    dice, _, inline = typed.partition("#")
    formula = read_formula(dice)
    if not formula.pools:
        raise Refusal(f"{formula.text} has no dice in it. Try 2D, or 2D+1.")
    return FreeDice(formula, " · ".join(filter(None, (read_note(inline), read_note(note or "")))))
