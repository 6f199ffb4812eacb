"""/character history."""

from bot.features.characters.commands import group
from bot.features.history import service
from bot.features.history.views import OPEN, TURN, UNDO
from bot.ui.context import Interaction
from bot.ui.options import OwnActor
from bot.ui.replies import act, look
from bot.ui.routing import button, slash


@slash(group)
async def history(interaction: Interaction, character: OwnActor | None = None, campaign: bool = False) -> None:
    """See each change to a character and who made it, and undo one

    Args:
        character: Another of your characters; for a GM, anyone
        campaign: GM: list the changes to the campaign itself
    """
    await look(interaction, service.show, character, campaign=campaign)


button(OPEN, look, service.turn)
button(TURN, look, service.turn, in_place=True)
button(UNDO, act, service.undo)
