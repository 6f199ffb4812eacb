"""The page of help for GMs."""

from bot.core.views import HelpContext
from bot.ui.cards.card import Section
from bot.ui.cards.help import help_topic, part


@help_topic(110, "gm", "For GMs", for_gms=True)
def running_help(asked: HelpContext) -> list[str | Section]:
    return [
        part(
            "The campaign",
            "`/campaign channel` adds channels, forums or categories, and `/campaign gm` adds GMs.",
            "`/campaign settings` has reminders, deadlines, and a GM channel for hidden rolls.",
            "`/campaign skill` adds house skills.",
        ),
        part(
            "NPCs and secrets",
            "Act as anyone through the `character` option.",
            "An NPC's scores are hidden until you `open` them in `/character edit`.",
            "A secret's audience is `gm` (dormant), `owner` or `table`.",
        ),
        part(
            "Keeping it safe",
            "`/campaign export` saves everything to one file, which `/campaign import` restores anywhere.",
            "`/campaign delete` asks first, and `/campaign restore` undoes it for 30 days.",
        ),
    ]
