"""/campaign skill."""

from discord.app_commands import Transform

from bot.features.campaigns.commands import group
from bot.features.house_skills import service
from bot.ui.context import Interaction
from bot.ui.options import CharacteristicChoice, Suggested
from bot.ui.replies import act
from bot.ui.routing import slash

ListedSkill = Transform[str, Suggested(service.suggest)]


@slash(group)
async def skill(
    interaction: Interaction,
    name: ListedSkill,
    specialities: str | None = None,
    characteristic: CharacteristicChoice | None = None,
    common: bool | None = None,
    remove: bool = False,
) -> None:
    """GM: add a skill or specialities, or change a listed skill

    Args:
        name: A new skill, or a listed one
        specialities: Specialities to add, parted by commas
        characteristic: The one that it is usually rolled with
        common: Classic: common skills are -2 unskilled, obscure ones -4
        remove: Undo this campaign's changes to the skill
    """
    if remove:
        await act(interaction, service.remove, name)
    else:
        await act(interaction, service.define, name, specialities, characteristic, common)
