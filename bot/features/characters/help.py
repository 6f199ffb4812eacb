"""What /help says of characters."""

from bot.core.views import HelpContext
from bot.ui.cards.help import help_topic


@help_topic(30, "characters", "Characters")
def characters_help(asked: HelpContext) -> list[str]:
    return [
        "`/character create` takes a UPP (`879775`, or `random`) and skills (`Recon 1, Pilot 2`).",
        "`/character import` reads a pasted sheet, a Foundry file or an export, and shows it before saving.",
        "`/character skill` sets one level. `/character edit` changes the rest, with weapons and a portrait.",
        "`/character switch`, `list`, `export`, `retire` and `restore` do as they say.",
        "After a character's first roll, your edits are announced. `/character history` can undo one.",
        "`/say` posts under the character's name, and `[[recon adv]]` inside it rolls.",
    ]
