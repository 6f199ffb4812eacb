"""The card of tech levels, and their part of the overview."""

from bot.features.tech.views import TechLevels, TechView
from bot.ui.cards.card import Card, render
from bot.ui.cards.sheets import DrawnSection, draw_section
from bot.ui.cards.text import dotted, escape, labelled, prose

# Each era's lowest level.
ERAS = {
    "Primitive": 0,
    "Industrial": 4,
    "Pre-Stellar": 7,
    "Early Stellar": 10,
    "Average Stellar": 12,
    "High Stellar": 15,
}


def era(level: int) -> str:
    return [name for name, lowest in ERAS.items() if level >= lowest][-1]


def _level(level: int) -> str:
    return f"{labelled('TL', level)} ({era(level)})"


def _lines(tech: TechView) -> list[str]:
    overall = _level(tech.overall) if tech.overall is not None else None
    fields = [f"↳ {escape(name)} {_level(level)}" for name, level in tech.fields]
    return [dotted([f"**{escape(tech.name)}**", overall]), *fields]


@render.register
def tech_card(levels: TechLevels) -> Card:
    lines = tuple(line for tech in levels.entries for line in _lines(tech))
    return Card("Tech levels", lines or (prose("None yet. A GM sets them with /tech set."),))


@draw_section.register
def overview_section(levels: TechLevels) -> DrawnSection:
    names = (
        escape(tech.name) + f" {labelled('TL', tech.overall)}" * (tech.overall is not None) for tech in levels.entries
    )
    return DrawnSection("Tech levels", (dotted(names),))
