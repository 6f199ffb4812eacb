"""The page of help on tech levels."""

from bot.core.views import HelpContext
from bot.features.tech.cards import ERAS
from bot.ui.cards.card import Section
from bot.ui.cards.help import help_topic, part


@help_topic(90, "tech", "Tech levels")
def tech_help(asked: HelpContext) -> list[str | Section]:
    return [
        "A world has an overall tech level (TL) and may differ by field. A single technology can have its own.",
        "`/tech show` lists them, and a GM uses `/tech set`.",
        part("Eras", *(f"**{era}** from TL {lowest}" for era, lowest in ERAS.items())),
    ]
