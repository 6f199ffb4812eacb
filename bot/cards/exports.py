"""A character's export."""

from bot.cards.card import Card, Upload, render
from bot.cards.text import escape
from bot.services.exports import CharacterExport

_LONGEST_SHOWN = 1800


@render.register
def export_card(export: CharacterExport) -> Card:
    # Nothing can be escaped inside a code block, so one with backticks is left to its file.
    fits = len(export.block) <= _LONGEST_SHOWN and "``" not in export.block
    secrets = "The JSON file holds secrets; the stat block shows only the gifts that the table knows of."
    lines = (
        f"```\n{export.block}\n```" if fits else "The stat block is in the text file.",
        "`/character import` reads either file, or the block pasted as text.",
        secrets if export.has_secrets else "",
    )
    uploads = (
        Upload(f"{export.stem}.json", export.data.encode()),
        Upload(f"{export.stem}.txt", f"{export.block}\n".encode()),
    )
    return Card(escape(export.name), tuple(filter(None, lines)), uploads=uploads)
