"""What /help says of campaigns."""

from bot.core.views import HelpContext
from bot.ui.cards.help import help_topic


@help_topic(110, "gm", "For GMs")
def running_help(asked: HelpContext) -> list[str]:
    return [
        "`/campaign channel` adds channels, forums or categories, and `/campaign gm` adds GMs.",
        "`/campaign settings` has reminders, deadlines, and a GM channel for hidden rolls.",
        "`/campaign skill` adds house skills.",
        "Act as anyone through the `character` option.",
        "An NPC's scores are hidden until you `open` them in `/character edit`.",
        "A secret's audience is `gm` (dormant), `owner` or `table`.",
        "On a waiting card, **More** nudges, rolls for someone, or calls it off.",
        "`/campaign export` saves everything to one file, which `/campaign import` restores anywhere.",
        "`/campaign delete` asks first, and `/campaign restore` undoes it for 30 days.",
    ]
