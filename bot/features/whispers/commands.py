"""The Reply privately button and its form."""

from bot.features.whispers import service
from bot.features.whispers.cards import SEND
from bot.ui.cards.rolls import REPLY
from bot.ui.context import Interaction
from bot.ui.forms import on_submit
from bot.ui.replies import act, look
from bot.ui.routing import button

button(REPLY, look, service.begin)


@on_submit(SEND, service.begin)
async def send(interaction: Interaction, user_id: str, roll: str, text: str) -> None:
    await act(interaction, service.send, int(user_id), int(roll), text)
