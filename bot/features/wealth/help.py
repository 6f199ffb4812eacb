"""The page of help on Wealth."""

from bot.core.durations import write_duration
from bot.core.views import HelpContext
from bot.ui.cards.card import Section
from bot.ui.cards.help import columns, help_topic, part
from rules.wealth import price_bands, write_price


@help_topic(60, "wealth", "Wealth")
def wealth_help(asked: HelpContext) -> list[str | Section]:
    rules, wait = asked.rules, asked.purchase_wait
    steps = (
        (str(rating), f"{rules.characteristic_dm(rating):+}", write_price(score))
        for rating, score in enumerate(rules.ladder)
    )
    but = f", but for {write_duration(wait)} only a GM can roll another" if wait else ""
    bands = (f"Up to {times}× · {rules.difficulty_label(target)}" for times, target in price_bands(1, rules))
    return [
        "No cash is counted. The GM gives a rating with `/wealth set`, which gives a DM and a Credit score.",
        part(
            "Buying",
            "`/buy` needs no roll up to your Credit score. Above it, you roll 2D + DM:",
            *bands,
            f"A failure costs nothing{but}.",
        ),
        part(
            "A Wealth test",
            "`/check wealth` is for a bribe or a loan. Wealth goes wherever a characteristic does: "
            "`/check streetwise wealth`.",
        ),
        part("The ladder", columns(("Rating", "DM", "Credit score"), steps)),
    ]
