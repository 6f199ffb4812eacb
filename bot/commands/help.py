"""/help."""

from discord import app_commands

from bot.cards.help import TURN_TO
from bot.cards.help_topics import TOPICS
from bot.commands.buttons import handles
from bot.commands.context import Interaction
from bot.commands.declaring import slash
from bot.commands.replies import look, reply
from bot.services.game import NoCampaign
from bot.services.help import help_in, help_outside


@slash(name="help")
@app_commands.allowed_contexts(guilds=True, dms=True)
@app_commands.choices(topic=[app_commands.Choice(name=name, value=key) for key, (name, _) in TOPICS.items()])
async def show_help(interaction: Interaction, topic: str | None = None) -> None:
    """What to do next, and this campaign's rules

    Args:
        topic: A page to open
    """
    await turn_to(interaction, topic)


@handles(TURN_TO, in_place=True)
async def turn_to(interaction: Interaction, topic: str | None) -> None:
    try:
        await look(interaction, help_in, topic)
    except NoCampaign:
        await reply(interaction, help_outside(topic))
