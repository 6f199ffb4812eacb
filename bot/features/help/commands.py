"""/help."""

from discord import app_commands

from bot.core.game import NoCampaign
from bot.features.help.cards import TURN_TO
from bot.features.help.service import help_in, help_outside
from bot.ui.cards.help import TOPICS
from bot.ui.context import Interaction
from bot.ui.replies import look, reply
from bot.ui.routing import on_press, slash


@slash(name="help")
@app_commands.allowed_contexts(guilds=True, dms=True)
@app_commands.choices(topic=[app_commands.Choice(name=topic.title, value=topic.key) for topic in TOPICS])
async def show_help(interaction: Interaction, topic: str | None = None) -> None:
    """What to do next, and this campaign's rules

    Args:
        topic: A page to open
    """
    await turn_to(interaction, topic)


@on_press(TURN_TO, in_place=True)
async def turn_to(interaction: Interaction, topic: str | None) -> None:
    try:
        await look(interaction, help_in, topic)
    except NoCampaign:
        await reply(interaction, help_outside(topic))
