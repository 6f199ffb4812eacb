"""The page of help on the log."""

from bot.core.views import HelpContext
from bot.ui.cards.help import help_topic


@help_topic(100, "log", "The log")
def record_help(asked: HelpContext) -> list[str]:
    return [
        "Every roll is numbered and saved before it is shown. Hidden rolls leave gaps in the numbers.",
        "`/log show` pages through them, `/log stats` draws the dice, and `/log export` gives JSON or CSV.",
        "A GM can correct a reading with `/log amend`. The dice and the old reading stay.",
        "`/privacy export` gives what the bot holds about you, and `/privacy forget` removes it.",
    ]
