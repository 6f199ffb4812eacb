"""A character's life in a campaign: created, switched to, handed on, retired and restored."""

from dataclasses import dataclass, replace

from bot.services import limits
from bot.services.acting import acting, active, for_gm, handle_of, still_acting
from bot.services.flows.engine import release_retired
from bot.services.notices import Line, Notice, Typing, User, notice
from bot.services.play import Play
from bot.services.sheets import SheetView, sheet_of
from bot.store.state import Character
from rules.audience import Audience
from rules.characteristics import Scores, read_upp
from rules.checks import needs_speciality
from rules.names import exact_key
from rules.refusal import Refusal
from rules.sheets import Sheet, SkillLevel
from rules.skill_lists import read_skill_list


@dataclass(frozen=True, slots=True)
class Created:
    sheet: SheetView
    remarks: tuple[Line, ...]
    # Set where a GM may have meant to make an NPC.
    own_id: int | None = None


def checked_name(play: Play, typed: str, character_id: int | None = None) -> str:
    """Only the names that the asker knows of count as taken: a refusal must not betray a hidden NPC."""
    name = limits.listable_name(typed, "A character's name")
    if character_id and name != play.campaign.characters[character_id].name and _is_on_a_card(play, character_id):
        raise Refusal(
            "That character is on an open card or in a fight, under the old name. Rename them once it is over."
        )
    for other in play.viewer.characters():
        if other.id != character_id and exact_key(other.name) == exact_key(name):
            retired = ", who is retired" if other.retired else ""
            raise Refusal(f"There is already a character called {other.name}{retired}. Pick another name.")
    return name


def _is_on_a_card(play: Play, character_id: int) -> bool:
    posted = (flow for flow in play.campaign.flows.values() if not flow.secret)
    return any(
        one.character_id == character_id
        for flow in posted
        for one in (flow.fight.combatants if flow.fight else flow.seats)
    )


def read_scores(play: Play, upp: str) -> tuple[Scores, list[Line]]:
    if exact_key(upp) == "random":
        a, b, c, d, e, f = (play.dice.randint(1, 6) + play.dice.randint(1, 6) for _ in range(6))
        return (a, b, c, d, e, f), []
    scores, psi = read_upp(limits.text(upp, limits.NAME, "A UPP"))
    return scores, [] if psi is None else ["The UPP's PSI suffix was left out: a GM assigns PSI, with /psi assign."]


def with_skills(sheet: Sheet, skills: tuple[SkillLevel, ...]) -> Sheet:
    if len(skills) > limits.SKILLS_PER_SHEET:
        raise Refusal(f"A sheet holds at most {limits.SKILLS_PER_SHEET} skills, and this has {len(skills)}.")
    return replace(sheet, skills=tuple(sorted(skills, key=lambda held: str(held.name).casefold())))


def skill_remarks(play: Play, skills: tuple[SkillLevel, ...]) -> list[Line]:
    remarks: list[Line] = []
    for held in skills:
        skill = play.catalogue.skills.get(held.name.skill)
        if needs_speciality(held.name, held.level, play.catalogue):
            remarks.append(f"{held} counts 0 in each speciality until you name one in /character skill.")
        elif not play.catalogue.lists(held.name) and not (skill and skill.open_list):
            remarks.append(f"{held.name} is not in this campaign's list, and is kept as written.")
    return remarks


def owner_for(play: Play, *, npc: bool, player_id: int | None) -> int | None:
    if npc and player_id:
        raise Refusal("An NPC has no player. Give npc or player, not both.")
    if npc or player_id not in (None, play.asker.user_id):
        play.require_gm("make an NPC" if npc else "make a character for someone else")
    return None if npc else player_id or play.asker.user_id


def add(play: Play, name: str, owner_id: int | None, sheet: Sheet, summary: str) -> Character:
    """A character that a player enters becomes their active one. One made for them does not displace another."""
    _require_room(play, owner_id, new=True)
    character = Character(max(play.campaign.characters, default=0) + 1, checked_name(play, name), owner_id, sheet)
    if owner_id == play.asker.user_id:
        _activate(play, owner_id, character)
    elif owner_id is not None:
        play.tell(owner_id, _yours(character))
    return play.change(character, summary)


def create(play: Play, name: str, upp: str, skills: str | None, *, npc: bool, player_id: int | None) -> Created:
    owner_id = owner_for(play, npc=npc, player_id=player_id)
    listed = read_skill_list(limits.text(skills or "", limits.LIST_TEXT, "A list of skills"), play.catalogue)
    scores, remarks = read_scores(play, upp)
    was_active = active(play, owner_id) if owner_id == play.asker.user_id else None
    character = add(play, name, owner_id, with_skills(Sheet(scores), listed.skills), "Created")
    example = Typing(f"/check {str(character.sheet.best_skill or 'dex').lower()}")
    remarks += [*listed.skipped, *skill_remarks(play, listed.skills)]
    if was_active:
        remarks.append(f"You now play {character.name}; /character switch goes back to {was_active.name}.")
    if npc:
        remarks.append(("Hidden until their first public roll. Next: ", example, " with the character option."))
    else:
        remarks.append(("Next: roll with ", example, ", or add a skill with /character skill."))
    unmarked = play.is_gm and not npc and player_id is None
    if unmarked:
        remarks.append("This is your own player character, whose sheet the whole table can see.")
    return Created(sheet_of(play, play.viewer, character), tuple(remarks), character.id if unmarked else None)


def switch(play: Play, name: str) -> Notice:
    character = acting(play, name)
    _activate(play, play.asker.user_id, character)
    return notice(f"You are playing {character.name}", f"Your commands in {play.setup.name} now use this sheet.")


def retire(play: Play, name: str | None) -> Notice:
    character = play.change(replace(acting(play, name), retired=True), "Retired")
    release_retired(play)
    now_active = active(play, play.asker.user_id) if character.owner_id == play.asker.user_id else None
    return notice(
        f"{character.name} has retired",
        "The sheet and its rolls are kept; /character restore brings them back.",
        f"Now playing {now_active.name}." if now_active else "",
        public=character.played and not play.is_gm,
    )


def restore(play: Play, name: str) -> Notice:
    character = acting(play, name, retired_too=True)
    if not character.retired:
        raise Refusal(f"{character.name} is not retired. /character switch makes a character your active one.")
    play.change(replace(character, retired=False), "Restored")
    return notice(f"{character.name} is back", public=character.played and not play.is_gm)


def transfer(play: Play, name: str, player_id: int | None) -> Notice:
    """Only a GM: the new owner learns the character's secrets."""
    character = for_gm(play, name, "hand a character to someone else")
    if character.owner_id == player_id:
        raise Refusal(f"{character.name} is already {'theirs' if player_id else 'an NPC'}. Name the new player.")
    _require_room(play, player_id, new=character.is_npc)
    checked_name(play, character.name, character.id)
    handed = replace(character, owner_id=player_id, appeared=character.played or player_id is not None, opened=False)
    play.change(handed, "Handed to a player" if player_id else "Became an NPC", Audience.TABLE)
    if player_id is None:
        return notice(f"{character.name} is now an NPC", "Players no longer see the sheet.")
    if player_id != play.asker.user_id:
        play.tell(player_id, _yours(character))
    return notice(character.name, ("Now played by ", User(player_id), ", who has been told."))


def make_npc(play: Play, character_id: int) -> Notice:
    return transfer(play, handle_of(play, still_acting(play, character_id)), None)


def _yours(character: Character) -> Notice:
    return notice(f"{character.name} is yours now", "/sheet shows them, and /character switch picks whom you play.")


def _activate(play: Play, user_id: int, character: Character) -> None:
    play.put_player(user_id, replace(play.player(user_id), active_id=character.id))


def _require_room(play: Play, owner_id: int | None, *, new: bool) -> None:
    """NPCs are counted apart, so that a player's refusal says nothing of them."""
    owners = [character.owner_id for character in play.campaign.characters.values()]
    if owner_id is None:
        limits.room_for_one_more(owners.count(None), limits.NPCS, "NPCs in a campaign")
        return
    limits.room_for_one_more(owners.count(owner_id), limits.CHARACTERS_PER_PLAYER, "characters for one player")
    if new:
        limits.room_for_one_more(len(owners) - owners.count(None), limits.PLAYER_CHARACTERS, "player characters")
