"""/tech."""

from discord import app_commands
from discord.app_commands import Transform

from bot.features.tech import service
from bot.ui.context import Interaction
from bot.ui.options import Suggested
from bot.ui.replies import act, look
from bot.ui.routing import slash

group = app_commands.Group(name="tech", description="Tech levels of worlds, fields and single technologies")

TechName = Transform[str, Suggested(service.suggest_names)]
TechField = Transform[str, Suggested(service.suggest_fields)]


@slash(group, "set")
async def set_level(interaction: Interaction, name: TechName, level: int, field: TechField | None = None) -> None:
    """GM: set a tech level, which every player can read

    Args:
        name: A world or civilisation, or a single technology
        level: The TL
        field: One field of it, such as computers; else overall
    """
    await act(interaction, service.set_level, name, level, field)


@slash(group)
async def show(interaction: Interaction, name: TechName | None = None) -> None:
    """See tech levels

    Args:
        name: Only this one
    """
    await look(interaction, service.show, name)


@slash(group)
async def remove(interaction: Interaction, name: TechName, field: TechField | None = None) -> None:
    """GM: remove a tech level

    Args:
        name: The world, civilisation or technology
        field: Only this field of it
    """
    await act(interaction, service.remove, name, field)
