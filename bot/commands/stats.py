"""/log stats."""

from bot.commands import groups
from bot.commands.context import Interaction
from bot.commands.declaring import slash
from bot.commands.log import LoggedCharacter
from bot.commands.replies import look
from bot.services.log.stats import weigh


@slash(groups.log)
async def stats(interaction: Interaction, character: LoggedCharacter | None = None) -> None:
    """See the dice against expectation

    Args:
        character: One character's dice, rather than the whole table's
    """
    await look(interaction, weigh, character)
