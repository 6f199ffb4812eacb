"""/character history."""

from bot.features.characters.commands import group
from bot.features.history import service
from bot.features.history.views import TURN, UNDO
from bot.ui.context import Interaction
from bot.ui.options import OwnActor
from bot.ui.replies import act, look
from bot.ui.routing import on_press, slash


@slash(group)
async def history(interaction: Interaction, character: OwnActor | None = None, campaign: bool = False) -> None:
    """See each change to a character and who made it, and undo one

    Args:
        character: Another of your characters; for a GM, anyone
        campaign: GM: list the changes to the campaign itself
    """
    await look(interaction, service.show, character, campaign=campaign)


@on_press(TURN, in_place=True)
async def turn(interaction: Interaction, character_id: str, page: str, participant_id: str = "0") -> None:
    await look(interaction, service.turn, int(character_id), int(page), int(participant_id))


@on_press(UNDO)
async def undo(interaction: Interaction, character_id: str, key: str, participant_id: str = "0") -> None:
    await act(interaction, service.undo, int(character_id), key, int(participant_id))
