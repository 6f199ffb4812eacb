"""A chart of the dice, drawn in text narrow enough for a phone."""

from bot.cards.card import Card, Section, render
from bot.cards.text import dotted, escape
from bot.services.log.stats import Bar, Luck, Stats
from rules.refusal import plural

_WIDTH = 14
_ENOUGH_ROLLS = 30
_UNUSUAL = 0.05
_RAREST = 1000


def _chart(bars: tuple[Bar, ...]) -> str:
    scale = _WIDTH / max(max(bar.rolled, bar.expected) for bar in bars)
    digits = len(str(max(bar.rolled for bar in bars)))
    rows = []
    for bar in bars:
        rolled, expected = max(round(bar.rolled * scale), min(bar.rolled, 1)), round(bar.expected * scale)
        drawn = "▒" * min(rolled, expected) + "█" * (rolled - expected) + "·" * (expected - rolled)
        rows.append(f"{bar.natural:>2} {drawn:<{_WIDTH}} {bar.rolled:>{digits}} ({_about(bar.expected)})")
    return "\n".join(["```", *rows, "```"])


def _about(expected: float) -> str:
    return f"{expected:.1f}" if expected < 100 else f"{expected:.0f}"


def _verdict(luck: Luck) -> str:
    if luck.rolls < _ENOUGH_ROLLS:
        return "Too few rolls to tell luck from chance."
    if luck.as_far >= _UNUSUAL:
        return "Within the usual run of fair dice."
    often = f"about one time in {1 / luck.as_far:.0f}" if luck.as_far > 1 / _RAREST else "under one time in 1,000"
    return f"Running {'high' if luck.mean > luck.expected_mean else 'low'}: fair dice stray this far {often}."


def _successes(luck: Luck) -> str:
    return f"**{luck.successes:,}** of {luck.checks:,} succeeded ({_about(luck.expected_successes)} expected)"


def _mean(luck: Luck) -> str:
    return f"{plural(luck.rolls, 'roll')}, averaging **{luck.mean:.2f}** ({luck.expected_mean:.2f} expected)"


@render.register
def stats_card(stats: Stats) -> Card:
    title, luck = escape(f"The dice of {stats.whose}"), stats.luck
    if luck is None:
        return Card(title, ("No 2D rolls that you can see yet. `/check` makes one.",))
    characters = tuple(
        dotted([f"**{escape(name)}**", plural(own.rolls, "roll"), f"{own.mean:.2f} ({own.expected_mean:.2f})"])
        for name, own in stats.characters
    )
    return Card(
        title,
        (_mean(luck), *([_successes(luck)] if luck.checks else []), _verdict(luck), _chart(stats.bars)),
        (Section("Average (expected) by character", characters),),
        footer="The two dice kept: rolled (expected). █ more than expected, · fewer. Only dice that you may see.",
    )
