"""The page of help on asking for rolls."""

from bot.core.views import HelpContext
from bot.ui.cards.card import Section
from bot.ui.cards.help import help_topic, part


@help_topic(5, "requests", "Asking for rolls", for_gms=True)
def requests_help(asked: HelpContext) -> list[str | Section]:
    return [
        "One card pings the party, or the `characters` that you name, and each answers with a tap.",
        part(
            "What you can ask",
            "`/request recon difficult -1[fog]` is one check for all.",
            "`/request recon or streetwise` lets each pick. At the deadline, their better one is rolled.",
            "`/request Kathya: pilot; Brandt: recon difficult` gives each their own task.",
            "`/request 2D` asks for plain dice.",
            "`/request wealth` is a Wealth test.",
        ),
        part(
            "While it waits",
            "**More** nudges, rolls for someone, or calls it off.",
            "Once everyone else has answered, the bot stands in for whoever is away, and shows you their orders.",
        ),
    ]
