"""Changing a sheet. Once a character has rolled, its player's edits are made in the open."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from bot.services import limits
from bot.services.acting import acting, still_acting
from bot.services.characters import checked_name, read_scores, skill_remarks, with_skills
from bot.services.notices import Line, Notice, notice
from bot.services.play import Play
from bot.store.state import Character
from rules.characteristics import CHARACTERISTICS, write_upp
from rules.names import exact_key, without_hints
from rules.refusal import Refusal, quote, within
from rules.sheets import MAX_LEVEL, Sheet, SkillLevel
from rules.skill_lists import read_skill_level, read_skill_list, read_skill_name
from rules.skills import SkillName
from rules.weapons import read_weapons, write_weapons
from rules.wounds import condition

_NOTHING = ("", "none", "-")


@dataclass(frozen=True, slots=True)
class Edit:
    """As typed; None leaves a part as it is."""

    name: str | None = None
    upp: str | None = None
    skills: str | None = None
    weapons: str | None = None
    armour: str | None = None
    portrait: str | None = None
    opened: bool | None = None


@dataclass(frozen=True, slots=True)
class SheetForm:
    character_id: int
    current: Edit


def differences(before: Character, after: Character) -> list[str]:
    """What changed among the parts that a player may edit."""
    old, new = before.sheet, after.sheet
    found = [f"Name {before.name} → {after.name}"] if before.name != after.name else []
    found += [f"{c} {a} → {b}" for c, a, b in zip(CHARACTERISTICS, old.scores, new.scores, strict=True) if a != b]
    found += _skill_differences(old, new)
    if old.armour != new.armour:
        found.append(f"Armour {old.armour} → {new.armour}")
    if old.weapons != new.weapons:
        found.append(f"Weapons: {write_weapons(new.weapons) or 'none'}")
    if before.portrait != after.portrait:
        found.append("New portrait" if after.portrait else "No portrait")
    if before.opened != after.opened:
        found.append("Sheet opened to the table" if after.opened else "Sheet hidden from the table")
    return found


def _skill_differences(old: Sheet, new: Sheet) -> list[str]:
    found = []
    lost = {held.name: held for held in old.skills if new.written_level(held.name) is None}
    for held in new.skills:
        was, bare = old.written_level(held.name), SkillName(held.name.skill)
        if was is None and lost.get(bare) == SkillLevel(bare, held.level):
            found.append(f"{lost.pop(bare)} → {held}")
        elif was != held.level:
            found.append(f"{held.name} {'unskilled' if was is None else was} → {held.level}")
    return found + [f"{held} → unskilled" for held in lost.values()]


def is_announced(play: Play, character: Character) -> bool:
    return character.played and not play.is_gm


def save(play: Play, after: Character, remarks: Iterable[Line] = ()) -> Notice:
    """Record an edited character, and say what changed to whoever should hear."""
    before = play.campaign.characters[after.id]
    changed = differences(before, after)
    if not changed:
        return notice(f"{after.name} is unchanged", *remarks)
    if after.is_hidden_npc and after.name != before.name:
        after = replace(after, appeared=False)
    play.change(after, "; ".join(changed))
    return notice(f"{after.name}'s sheet changed", *changed, *remarks, public=is_announced(play, before))


def edit(play: Play, name: str | None, typed: Edit) -> Notice | SheetForm:
    character = acting(play, name)
    if typed != Edit():
        return _apply(play, character, typed)
    sheet = character.sheet
    skills = ", ".join(map(str, sheet.skills))
    if len(skills) > limits.LIST_TEXT:
        raise Refusal("This sheet's skills are too many for a form. Use this command's options, or /character skill.")
    current = Edit(character.name, write_upp(sheet.scores), skills, write_weapons(sheet.weapons), str(sheet.armour))
    return SheetForm(character.id, current)


def submit(play: Play, character_id: int, typed: Edit) -> Notice:
    return _apply(play, still_acting(play, character_id), typed)


def set_skill(play: Play, name: str | None, skill: str, level: int | None, *, remove: bool) -> Notice:
    character = acting(play, name)
    sheet = character.sheet
    skill, catalogue = limits.text(without_hints(skill), limits.ITEM, "A skill's name"), play.catalogue_for(character)
    if level is None and not remove and skill[-1:].isdigit():
        written = read_skill_level(skill, catalogue)
        skill, level = str(written.name), written.level
    found = read_skill_name(skill, catalogue)
    if level is None and not remove and found.speciality:
        level = sheet.written_level(SkillName(found.skill)) or None
    if remove == (level is not None):
        raise Refusal("Give either a level, or remove to take the skill off the sheet.")
    if level is None and sheet.written_level(found) is None:
        raise Refusal(f"{character.name} does not have {found}. /sheet lists the skills.")
    kept = {held.name: held for held in sheet.skills if held.name != found}
    added = () if level is None else (SkillLevel(found, within(level, 0, MAX_LEVEL, "A level")),)
    if found.speciality and level and sheet.written_level(SkillName(found.skill)) == level:
        # This is the pick that a bare level was waiting for.
        del kept[SkillName(found.skill)]
    edited = replace(character, sheet=with_skills(sheet, (*kept.values(), *added)))
    return save(play, edited, skill_remarks(play, added))


def _apply(play: Play, character: Character, typed: Edit) -> Notice:
    sheet, remarks = character.sheet, list[Line]()
    if typed.upp is not None:
        if exact_key(typed.upp) == "random" and is_announced(play, character):
            raise Refusal(f"{character.name} has been played, so only a GM can roll new scores.")
        scores, remarks = read_scores(play, typed.upp)
        if scores != sheet.scores and not play.is_gm and (state := condition(sheet, play.rules)).is_down:
            raise Refusal(f"{character.name} is {state}, so only a GM can change the scores.")
        lost = (min(wound, score) for wound, score in zip(sheet.wounds, scores, strict=False))
        sheet = replace(sheet, scores=scores, wounds=(next(lost), next(lost), next(lost)))
    if typed.skills is not None:
        sheet = _with_skill_list(play, character, sheet, typed.skills)
        remarks += skill_remarks(play, tuple(held for held in sheet.skills if held not in character.sheet.skills))
    if typed.weapons is not None:
        text = "" if exact_key(typed.weapons) in _NOTHING else limits.text(typed.weapons, limits.LIST_TEXT, "Weapons")
        sheet = replace(sheet, weapons=read_weapons(text, play.catalogue_for(replace(character, sheet=sheet))))
        within(len(sheet.weapons), 0, limits.WEAPONS, "The number of weapons")
    if typed.armour is not None:
        sheet = replace(sheet, armour=_read_armour(typed.armour))
    edited = replace(character, sheet=sheet)
    if typed.name is not None and typed.name != character.name:
        edited = replace(edited, name=checked_name(play, typed.name, character.id))
    if typed.portrait is not None:
        edited = replace(edited, portrait=read_portrait(typed.portrait))
    if typed.opened is not None:
        play.require_gm("open or hide an NPC's sheet")
        if not character.is_npc:
            raise Refusal(f"{character.name} is a player's character, whose sheet is always open.")
        edited = replace(edited, opened=typed.opened, appeared=edited.appeared or typed.opened)
    return save(play, edited, remarks)


def _with_skill_list(play: Play, character: Character, sheet: Sheet, typed: str) -> Sheet:
    """The list replaces the sheet's, so a slip in it would cost a skill: it is all read or refused."""
    listed = read_skill_list(limits.text(typed, limits.LIST_TEXT, "A list of skills"), play.catalogue_for(character))
    if listed.skipped:
        raise Refusal(f"Nothing was changed. {' '.join(listed.skipped[:5])}")
    return with_skills(sheet, listed.skills)


def _read_armour(typed: str) -> int:
    if exact_key(typed) in _NOTHING:
        return 0
    if not re.fullmatch(r"\+?[0-9]{1,6}", typed.strip()):
        raise Refusal(f"Armour is the number that it takes off damage, such as 5, not {quote(typed)}.")
    return within(int(typed), 0, limits.ARMOUR, "Armour")


def read_portrait(typed: str) -> str | None:
    link = limits.text(typed, limits.LINK, "A portrait's link").strip("<>")
    if exact_key(link) in _NOTHING:
        return None
    # Discord refuses a whole card for one ill-formed link.
    if not re.fullmatch(r"https?://(?:[a-zA-Z0-9][a-zA-Z0-9-]*\.)+[a-zA-Z]{2,}(?:[/?][!#-;=?-\[\]_a-z~]*)?", link):
        raise Refusal(f"{quote(typed)} is not a link to a picture. Give one that starts with https://, or none.")
    return link
