"""The dice against expectation, which allows for every advantage and disadvantage."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from math import sqrt
from statistics import NormalDist, fmean, pvariance

from bot.services.acting import named
from bot.services.log.pages import sight
from bot.services.play import Play
from bot.store import stats
from bot.store.stats import Tally
from rules.rolls import Edge, ways_to_roll

NATURALS = range(2, 13)
LISTED_CHARACTERS = 12


@dataclass(frozen=True, slots=True)
class Luck:
    rolls: int
    mean: float
    expected_mean: float
    # How often fair dice stray at least this far from the expected mean, either way.
    as_far: float
    checks: int
    successes: int
    expected_successes: float


@dataclass(frozen=True, slots=True)
class Bar:
    natural: int
    rolled: int
    expected: float


@dataclass(frozen=True, slots=True)
class Stats:
    whose: str
    # None before the first roll.
    luck: Luck | None
    bars: tuple[Bar, ...]
    characters: tuple[tuple[str, Luck], ...]


async def weigh(play: Play, name: str | None) -> Stats:
    character = named(play, name, retired_too=True) if name else None
    tallies = await stats.by_natural(play.database, sight(play.viewer), character.id if character else None)
    bars = tuple(
        Bar(
            natural,
            sum(tally.rolls for tally in tallies if tally.key == natural),
            sum(tally.rolls * _chance(tally.edge, natural) for tally in tallies),
        )
        for natural in NATURALS
    )
    luck = _luck(tallies) if tallies else None
    if character:
        return Stats(character.name, luck, bars, ())
    return Stats(play.setup.name, luck, bars, await _by_character(play))


async def _by_character(play: Play) -> tuple[tuple[str, Luck], ...]:
    tallies: dict[int, list[Tally]] = defaultdict(list)
    for tally in await stats.by_character(play.database, sight(play.viewer)):
        tallies[tally.key].append(tally)
    cast = [character for character in play.viewer.characters() if character.id in tallies]
    cast.sort(key=lambda c: (c.retired, c.is_npc, -sum(tally.rolls for tally in tallies[c.id])))
    return tuple((character.name, _luck(tallies[character.id])) for character in cast[:LISTED_CHARACTERS])


@cache
def _chance(edge: Edge, natural: int) -> float:
    return ways_to_roll(edge)[natural] / ways_to_roll(edge).total()


@cache
def _mean_and_variance(edge: Edge) -> tuple[float, float]:
    naturals = list(ways_to_roll(edge).elements())
    return fmean(naturals), pvariance(naturals)


def _luck(tallies: list[Tally]) -> Luck:
    rolls, pips = sum(tally.rolls for tally in tallies), sum(tally.pips for tally in tallies)
    expected = sum(tally.rolls * _mean_and_variance(tally.edge)[0] for tally in tallies)
    spread = sqrt(sum(tally.rolls * _mean_and_variance(tally.edge)[1] for tally in tallies))
    return Luck(
        rolls=rolls,
        mean=pips / rolls,
        expected_mean=expected / rolls,
        as_far=2 * NormalDist().cdf(-abs(pips - expected) / spread),
        checks=sum(tally.checks for tally in tallies),
        successes=sum(tally.successes for tally in tallies),
        expected_successes=max(0, sum(tally.chances for tally in tallies)),
    )
