"""/tech."""

from discord import app_commands
from discord.app_commands import Transform

from bot.commands.context import Interaction
from bot.commands.declaring import slash
from bot.commands.options import Suggested
from bot.commands.replies import act, look
from bot.services import tech

group = app_commands.Group(name="tech", description="Tech levels of worlds, fields and single technologies")

TechName = Transform[str, Suggested(tech.suggest_names)]
TechField = Transform[str, Suggested(tech.suggest_fields)]


@slash(group, "set")
async def set_level(interaction: Interaction, name: TechName, level: int, field: TechField | None = None) -> None:
    """GM: set a tech level, which every player can read

    Args:
        name: A world or civilisation, or a single technology
        level: The TL
        field: One field of it, such as computers; else overall
    """
    await act(interaction, tech.set_level, name, level, field)


@slash(group)
async def show(interaction: Interaction, name: TechName | None = None) -> None:
    """See tech levels

    Args:
        name: Only this one
    """
    await look(interaction, tech.show, name)


@slash(group)
async def remove(interaction: Interaction, name: TechName, field: TechField | None = None) -> None:
    """GM: remove a tech level

    Args:
        name: The world, civilisation or technology
        field: Only this field of it
    """
    await act(interaction, tech.remove, name, field)
