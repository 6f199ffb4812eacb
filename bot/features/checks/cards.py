"""The card of a check's odds."""

from bot.features.checks.views import Odds
from bot.ui.cards.card import Card, Section, render
from bot.ui.cards.rolls import modifier_text
from bot.ui.cards.text import dotted, escape, labelled, percent, signed, small, whole
from rules.rolls import Attempt, Edge


@render.register
def odds_card(odds: Odds) -> Card:
    (subject, attempts), *others = odds.by_subject
    difficulty = whole(odds.rules.difficulty_label(attempts[0].target or 0))
    if not others:
        *chances, working = _odds_lines(attempts)
        return Card(escape(dotted([odds.character, subject, difficulty])), (*chances, small(working)))
    sections = tuple(Section(escape(subject), _odds_lines(attempts)) for subject, attempts in odds.by_subject)
    return Card(escape(dotted([odds.character, difficulty])), sections=sections)


def _odds_lines(attempts: tuple[Attempt, ...]) -> tuple[str, ...]:
    asked, *others = attempts
    words = {edge: f"with {edge}" for edge in Edge} | {Edge.NONE: "with no edge"}
    return (
        f"**{percent(asked.chance or 0)}** chance" + (f" {words[asked.edge]}" if asked.edge is not Edge.NONE else ""),
        dotted(whole(f"{percent(other.chance or 0)} {words[other.edge]}") for other in others),
        dotted([*map(modifier_text, asked.modifiers), labelled("in all", signed(asked.dm))]),
    )
