"""What /help says of wealth."""

from bot.core.durations import write_duration
from bot.core.views import HelpContext
from bot.features.wealth.cards import bands_text
from bot.ui.cards.help import help_topic
from bot.ui.cards.text import dotted
from rules.wealth import write_price


@help_topic(60, "wealth", "Wealth")
def wealth_help(asked: HelpContext) -> list[str]:
    wait = asked.purchase_wait
    return [
        "No cash is counted. The GM gives a rating with `/wealth set`, which gives a DM and a Credit score.",
        dotted(f"**{rating}** {write_price(score)}" for rating, score in enumerate(asked.rules.ladder)),
        f"`/buy` needs no roll up to the score. Above it, 2D + DM: {bands_text(asked.rules)}.",
        "A failure costs nothing" + (f", but for {write_duration(wait)} only a GM can roll another." if wait else "."),
    ]
