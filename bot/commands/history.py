"""/character history."""

from bot.cards.history import TURN, UNDO
from bot.commands import groups
from bot.commands.buttons import handles
from bot.commands.context import Interaction
from bot.commands.declaring import slash
from bot.commands.options import OwnCharacter
from bot.commands.replies import act, look
from bot.services.history import pages, undoing


@slash(groups.character)
async def history(interaction: Interaction, character: OwnCharacter | None = None, campaign: bool = False) -> None:
    """See each change to a character and who made it, and undo one

    Args:
        character: Another of your characters; for a GM, anyone
        campaign: GM: list the changes to the campaign itself
    """
    await look(interaction, pages.show, character, campaign=campaign)


@handles(TURN, in_place=True)
async def turn(interaction: Interaction, character_id: str, page: str) -> None:
    await look(interaction, pages.turn, int(character_id), int(page))


@handles(UNDO)
async def undo(interaction: Interaction, character_id: str, key: str) -> None:
    await act(interaction, undoing.undo, int(character_id), key)
