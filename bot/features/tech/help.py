"""What /help says of tech."""

from bot.core.views import HelpContext
from bot.features.tech.cards import ERAS
from bot.ui.cards.help import help_topic
from bot.ui.cards.text import dotted


@help_topic(90, "tech", "Tech levels")
def tech_help(asked: HelpContext) -> list[str]:
    return [
        "A world has an overall TL and may differ by field. A single technology can have its own.",
        dotted(f"**{era}** from {lowest}" for era, lowest in ERAS.items()),
        "`/tech show` lists them, and a GM uses `/tech set`.",
    ]
