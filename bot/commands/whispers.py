"""The Reply privately button and its form."""

from bot.cards.rolls import REPLY
from bot.cards.whispers import SEND
from bot.commands.buttons import handles
from bot.commands.context import Interaction
from bot.commands.replies import act, look
from bot.services import whispers


@handles(REPLY)
async def begin(interaction: Interaction, user_id: str, roll: str) -> None:
    await look(interaction, whispers.begin, int(user_id), int(roll))


@handles(SEND)
async def send(interaction: Interaction, user_id: str, roll: str, text: str) -> None:
    await act(interaction, whispers.send, int(user_id), int(roll), text)
