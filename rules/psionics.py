"""Psionics: assigned ratings and powers, their points, and the roll against a shield."""

from dataclasses import dataclass
from typing import Annotated

from rules.bounds import Description, ListableName, Name, Range
from rules.characteristics import MAX_SCORE
from rules.rolls import Attempt, Modifier, Source, Target, net_edge
from rules.rule_set import AVERAGE, RuleSet
from rules.tasks import Task

TELEPATHY = "Telepathy"
TELEKINESIS = "Telekinesis"
ARTIFICIAL_SHIELD_DM = -4
FAILURE_COST = 1
RESTLESS_HOURS = 3
COST = Range(1, MAX_SCORE)


@dataclass(frozen=True, slots=True)
class Power:
    name: Name
    discipline: ListableName
    target: Target
    cost: Annotated[int, COST]
    description: Description = ""
    # For rule sets in which most powers simply work.
    needs_check: bool = False

    def is_rolled(self, rules: RuleSet) -> bool:
        return rules.powers_need_checks or self.needs_check


def points_regained(hours: int) -> int:
    return max(0, hours - RESTLESS_HOURS)


def power_attempt(power: Power, level: int, points: int, extras: Task, rules: RuleSet) -> Attempt:
    own = (Modifier(power.discipline, level), Modifier("PSI", rules.characteristic_dm(points)))
    return Attempt(own + extras.dms, power.target, rules.naturals, net_edge(extras.edges))


def shield_attempt(attacker: int, boost: int, defender: int, defence_boost: int, rules: RuleSet) -> Attempt:
    """Build the roll against another psion's natural shield, or against their grip on the same object."""
    modifiers = (
        Modifier("PSI", attacker),
        *([Modifier("boost", boost)] if boost else []),
        Modifier("their PSI", -defender, Source.OPPONENT),
        *([Modifier("their boost", -defence_boost, Source.OPPONENT)] if defence_boost else []),
    )
    return Attempt(modifiers, AVERAGE, rules.naturals)


def artificial_shield_attempt(rules: RuleSet) -> Attempt:
    return Attempt((Modifier("artificial shield", ARTIFICIAL_SHIELD_DM, Source.OPPONENT),), AVERAGE, rules.naturals)


STARTER_POWERS = (
    Power("Life Detection", TELEPATHY, 4, 1, "Feel which minds are near, and roughly where."),
    Power("Telempathy", TELEPATHY, 6, 1, "Catch another's mood, or lend them one of yours."),
    Power("Read Surface Thoughts", TELEPATHY, 8, 2, "Overhear what someone is thinking right now."),
    Power("Send Thoughts", TELEPATHY, 10, 2, "Speak straight into another mind."),
    Power("Probe", TELEPATHY, 12, 4, "Dig for what a mind would rather keep buried."),
    Power("Assault", TELEPATHY, 14, 8, "Strike a mind hard enough to hurt it."),
    Power("Sense", "Clairvoyance", 6, 1, "Get a rough impression of somewhere you are not."),
    Power("Clairvoyance", "Clairvoyance", 8, 1, "Watch a distant place."),
    Power("Clairaudience", "Clairvoyance", 8, 1, "Listen in on a distant place."),
    Power("Clairsentience", "Clairvoyance", 10, 1, "Watch and listen from afar at once."),
    Power("Telekinesis", TELEKINESIS, 8, 1, "Lift or push something without touching it."),
    Power("Telekinetic Punch", TELEKINESIS, 8, 1, "Land a blow with no fist behind it."),
    Power("Microkinesis", TELEKINESIS, 10, 3, "Work things too small for fingers."),
    Power("Suspended Animation", "Awareness", 8, 3, "Slow your body almost to a stop."),
    Power("Enhanced Strength", "Awareness", 8, 1, "Be stronger than you are, for a while."),
    Power("Enhanced Endurance", "Awareness", 8, 1, "Keep going long after you should have dropped."),
    Power("Regeneration", "Awareness", 10, 1, "Will your own wounds shut."),
    Power("Teleport", "Teleportation", 8, 2, "Be somewhere else, with no journey between."),
)
