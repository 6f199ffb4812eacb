"""/character import and export, and importing from a message."""

import discord

from bot.cards.imports import ANSWER, AS_NPC, CANCEL, CORRECT, CORRECTED, PASTE, SAVE, UPDATE
from bot.commands import groups
from bot.commands.buttons import handles
from bot.commands.context import Interaction, asker_of, person
from bot.commands.declaring import message_menu, slash
from bot.commands.options import KnownCharacter, OwnCharacter, Person
from bot.commands.replies import act, look, take_time
from bot.features.sheet_import.reader.sheets import require_small, text_of
from bot.services import exports
from bot.services.imports import corrections, previews
from bot.services.imports.previews import Wishes
from rules.refusal import Refusal


@slash(groups.character, "import")
async def import_sheet(
    interaction: Interaction,
    text: str | None = None,
    file: discord.Attachment | None = None,
    name: OwnCharacter | None = None,
    npc: bool = False,
    player: Person | None = None,
) -> None:
    """Read a character from a sheet, preview it, then save; with no text or file, in a form

    Args:
        text: The sheet, pasted in any layout
        file: A text file, a Foundry VTT actor, or an Xboat export
        name: In place of the sheet's name; name an existing character to update it
        npc: GM: make an NPC, hidden from the players
        player: GM: who will play it
    """
    wishes = Wishes(name, npc, person(player))
    if text and file:
        raise Refusal("Give text or file, not both.")
    if file:
        await act(interaction, previews.start, await _download(interaction, file), wishes)
    elif text:
        await act(interaction, previews.start, text, wishes)
    else:
        await act(interaction, previews.open_form, wishes)


@message_menu("Import character")
async def import_message(interaction: Interaction, message: discord.Message) -> None:
    """From the message's first file that is no picture, or else from what it says."""
    files = [file for file in message.attachments if not (file.content_type or "").startswith("image/")]
    cards = (
        text
        for embed in message.embeds
        if embed.type == "rich"
        for text in (embed.title, embed.description, *(f"{field.name}: {field.value}" for field in embed.fields))
    )
    text = await _download(interaction, files[0]) if files else "\n".join(filter(None, (message.content, *cards)))
    await act(interaction, previews.from_message, text, None if message.author.bot else message.author.id)


async def _download(interaction: Interaction, file: discord.Attachment) -> str:
    interaction.client.game.locate(await asker_of(interaction))
    require_small(file.size)
    await take_time(interaction)
    try:
        return text_of(await file.read())
    except discord.HTTPException:
        raise Refusal("Discord would not give me that file. Attach it again to /character import.") from None


@handles(PASTE)
async def submit_paste(interaction: Interaction, key: str, sheet: str) -> None:
    await act(interaction, previews.submit_form, key, sheet)


@handles(SAVE, in_place=True)
async def save(interaction: Interaction, key: str) -> None:
    await act(interaction, previews.confirm, key)


@handles(ANSWER, in_place=True)
async def answer(interaction: Interaction, key: str, choice: str) -> None:
    await act(interaction, corrections.answer, key, int(choice))


@handles(UPDATE, in_place=True)
async def update_instead(interaction: Interaction, key: str, character_id: str) -> None:
    await act(interaction, corrections.update_instead, key, int(character_id))


@handles(AS_NPC, in_place=True)
async def as_npc(interaction: Interaction, key: str) -> None:
    await act(interaction, corrections.as_npc, key)


@handles(CORRECT)
async def correct(interaction: Interaction, key: str) -> None:
    await look(interaction, corrections.open_form, key)


@handles(CORRECTED, in_place=True)
async def submit_correction(interaction: Interaction, key: str, name: str, upp: str, skills: str = "") -> None:
    await act(interaction, corrections.submit_form, key, name, upp, skills)


@handles(CANCEL, in_place=True)
async def cancel(interaction: Interaction, key: str) -> None:
    await act(interaction, corrections.cancel, key)


@slash(groups.character)
async def export(interaction: Interaction, character: KnownCharacter | None = None) -> None:
    """Take a sheet away, as a JSON file and as a stat block for a forum

    Args:
        character: Yours, unless you name another
    """
    await look(interaction, exports.export, character)
