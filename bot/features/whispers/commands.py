"""The Reply privately button and its form."""

from bot.features.whispers import service
from bot.features.whispers.cards import SEND
from bot.ui.cards.rolls import REPLY
from bot.ui.context import Interaction
from bot.ui.replies import act, look
from bot.ui.routing import on_press


@on_press(REPLY)
async def begin(interaction: Interaction, user_id: str, roll: str) -> None:
    await look(interaction, service.begin, int(user_id), int(roll))


@on_press(SEND)
async def send(interaction: Interaction, user_id: str, roll: str, text: str) -> None:
    await act(interaction, service.send, int(user_id), int(roll), text)
