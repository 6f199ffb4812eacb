"""/character and /sheet."""

from discord.app_commands import Transform

from bot.cards.sheets import CAST, EDIT, MAKE_NPC
from bot.commands import groups
from bot.commands.buttons import handles
from bot.commands.context import Interaction, person
from bot.commands.declaring import slash
from bot.commands.options import KnownCharacter, OwnCharacter, Person, Suggested
from bot.commands.replies import act, look
from bot.services import characters, edits, sheets, suggestions
from bot.services.edits import Edit

RetiredCharacter = Transform[str, Suggested(suggestions.retired_characters)]
SheetSkill = Transform[str, Suggested(suggestions.sheet_skills)]


@slash()
async def sheet(interaction: Interaction, character: KnownCharacter | None = None, share: bool = False) -> None:
    """See a character's sheet

    Args:
        character: Yours, unless you name another
        share: Post what the table may see of your sheet
    """
    await (act(interaction, sheets.share, character) if share else look(interaction, sheets.show, character))


@slash(groups.character)
async def create(
    interaction: Interaction,
    name: str,
    upp: str,
    skills: str | None = None,
    npc: bool = False,
    player: Person | None = None,
) -> None:
    """Enter a character

    Args:
        name: The character's name
        upp: STR DEX END INT EDU SOC: 879775, 8 7 9 7 7 5, or random
        skills: Such as: Stealth 2, Engineer (jump drive) 1
        npc: GM: make an NPC, hidden from the players
        player: GM: who will play it
    """
    await act(interaction, characters.create, name, upp, skills, npc=npc, player_id=person(player))


@handles(MAKE_NPC, in_place=True)
async def make_npc(interaction: Interaction, character_id: str) -> None:
    await act(interaction, characters.make_npc, int(character_id))


@slash(groups.character)
async def edit(
    interaction: Interaction,
    character: OwnCharacter | None = None,
    name: str | None = None,
    upp: str | None = None,
    weapons: str | None = None,
    armour: int | None = None,
    portrait: str | None = None,
    open: bool | None = None,
) -> None:
    """Change a sheet; with nothing to change given, in a form

    Args:
        character: Another of your characters; for a GM, anyone
        name: A new name
        upp: New scores, such as 879775
        weapons: Such as: Autopistol 3D-3 Gun Combat, Cutlass 3D blade; or none
        armour: What it takes off damage
        portrait: A link to a picture, or none
        open: GM: let players see this NPC's scores
    """
    worn = None if armour is None else str(armour)
    await act(interaction, edits.edit, character, Edit(name, upp, None, weapons, worn, portrait, open))


@handles(EDIT)
async def submit_edit(interaction: Interaction, character_id: str, **typed: str) -> None:
    form = Edit(typed.get("name"), typed.get("upp"), typed.get("skills"), typed.get("weapons"), typed.get("armour"))
    await act(interaction, edits.submit, int(character_id), form)


@slash(groups.character)
async def skill(
    interaction: Interaction,
    name: SheetSkill,
    level: int | None = None,
    character: OwnCharacter | None = None,
    remove: bool = False,
) -> None:
    """Set one skill's level

    Args:
        name: The skill, with its speciality if it has one
        level: 0 is trained, 1 professional, 4 renowned
        character: Another of your characters; for a GM, anyone
        remove: Take the skill off the sheet
    """
    await act(interaction, edits.set_skill, character, name, level, remove=remove)


@slash(groups.character)
async def switch(interaction: Interaction, name: OwnCharacter) -> None:
    """Make another character your active one

    Args:
        name: One of yours; for a GM, anyone
    """
    await act(interaction, characters.switch, name)


@slash(groups.character, "list")
async def list_cast(interaction: Interaction) -> None:
    """See who is in this campaign"""
    await look(interaction, sheets.cast)


@handles(CAST, in_place=True)
async def turn_cast_page(interaction: Interaction, page: str) -> None:
    await look(interaction, sheets.cast, int(page))


@slash(groups.character)
async def retire(interaction: Interaction, character: OwnCharacter | None = None) -> None:
    """Take a character out of play; nothing is deleted

    Args:
        character: Your active one, unless you name another
    """
    await act(interaction, characters.retire, character)


@slash(groups.character)
async def restore(interaction: Interaction, character: RetiredCharacter) -> None:
    """Bring a retired character back

    Args:
        character: Who returns
    """
    await act(interaction, characters.restore, character)


@slash(groups.character)
async def transfer(interaction: Interaction, character: OwnCharacter, player: Person | None = None) -> None:
    """GM: hand a character to a player, or make it an NPC

    Args:
        character: Who changes hands
        player: The new player; leave out to make an NPC
    """
    await act(interaction, characters.transfer, character, person(player))
