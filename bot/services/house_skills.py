"""A campaign's own skills and specialities, and its changes to the listed ones."""

from dataclasses import replace

from bot.services import limits
from bot.services.notices import Notice, notice
from bot.services.play import Play
from rules.characteristics import Characteristic
from rules.names import loose_key, words
from rules.refusal import Refusal, listing, quote
from rules.skill_lists import own_name
from rules.skills import Skill, Speciality
from rules.task_strings import is_keyword


def define(
    play: Play, name: str, specialities: str | None, usual: Characteristic | None, common: bool | None
) -> Notice:
    play.require_gm("change the campaign's skills")
    skill = _listed(play, name) or Skill(_usable(name))
    for added in filter(str.strip, limits.text(specialities or "", limits.LIST_TEXT, "Specialities").split(",")):
        if loose_key(added) not in (loose_key(s) for known in skill.specialities for s in (known.name, *known.aliases)):
            limits.room_for_one_more(len(skill.specialities), limits.SPECIALITIES, "specialities in a skill")
            skill = replace(skill, specialities=(*skill.specialities, Speciality(_usable(added).lower())))
    skill = replace(
        skill, characteristic=usual or skill.characteristic, common=skill.common if common is None else common
    )
    others = tuple(other for other in play.setup.skills if other.name != skill.name)
    limits.room_for_one_more(len(others), limits.HOUSE_SKILLS, "house skills")
    play.change_setup(replace(play.setup, skills=(*others, skill)), f"Defined the skill {skill.name}")
    return notice(
        skill.name,
        f"Usual characteristic: {skill.characteristic or 'none, so the roller is asked'}.",
        f"Unskilled: DM {play.rules.unskilled_dm(skill):+}.",
        f"Specialities: {listing((s.name for s in skill.specialities), 'and')}." if skill.specialities else "",
        "Players put it on a sheet with /character skill.",
    )


def remove(play: Play, name: str) -> Notice:
    play.require_gm("change the campaign's skills")
    skill = _listed(play, name)
    if skill not in play.setup.skills or skill is None:
        raise Refusal(f"This campaign has not added or changed {quote(name)}, so there is nothing to remove.")
    others = tuple(other for other in play.setup.skills if other is not skill)
    play.change_setup(replace(play.setup, skills=others), f"Removed the house skill {skill.name}")
    listed = skill.name in play.rules.catalogue.skills
    return notice(
        skill.name, f"Back to the {play.rules.name} default." if listed else "Removed. Sheets that hold it keep it."
    )


def _listed(play: Play, name: str) -> Skill | None:
    return play.catalogue.whole_skill(words(limits.name(name, "A skill's name")))


def _usable(typed: str) -> str:
    if is_keyword(typed):
        raise Refusal(f"{quote(typed)} already means something in a task. Pick another name.")
    return own_name(typed)
