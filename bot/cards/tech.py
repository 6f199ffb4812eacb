"""Tech levels."""

from bot.cards.card import Card, render
from bot.cards.text import dotted, escape, prose
from bot.services.tech import TechLevels
from rules.tech import Tech, era


def _lines(tech: Tech) -> list[str]:
    overall = f"TL {tech.overall} ({era(tech.overall)})" if tech.overall is not None else None
    fields = [f"↳ {escape(name)} TL {level} ({era(level)})" for name, level in tech.fields]
    return [dotted([f"**{escape(tech.name)}**", overall]), *fields]


@render.register
def tech_card(levels: TechLevels) -> Card:
    lines = tuple(line for tech in levels.entries for line in _lines(tech))
    return Card("Tech levels", lines or (prose("None yet. A GM sets them with /tech set."),))
