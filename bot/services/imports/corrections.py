"""Putting a preview right before it is saved. Each step gives a new preview."""

from dataclasses import dataclass, replace

from bot.features.sheet_import.reader.skill_collector import SkillCollector
from bot.features.sheet_import.reader.text import read_listing
from bot.services import limits
from bot.services.acting import handle_of, still_acting
from bot.services.edits import Edit
from bot.services.imports.previews import Pending, Preview, named, preview
from bot.services.notices import Notice, notice
from bot.services.play import Play
from rules.characteristics import read_upp, write_upp
from rules.names import one_line
from rules.refusal import Refusal


@dataclass(frozen=True, slots=True)
class CorrectionForm:
    key: str
    current: Edit


async def answer(play: Play, key: str, choice: int) -> Preview:
    pending = await play.take_draft(key, Pending)
    question = pending.found.questions[0]
    return preview(play, replace(pending, found=pending.found.answered(question, question.answers[choice])))


async def update_instead(play: Play, key: str, character_id: int) -> Preview:
    pending = await play.take_draft(key, Pending)
    handle = handle_of(play, still_acting(play, character_id))
    return preview(play, replace(pending, found=named(pending.found, handle)))


async def as_npc(play: Play, key: str) -> Preview:
    return preview(play, replace(await play.take_draft(key, Pending), npc=True, player_id=None))


async def cancel(play: Play, key: str) -> Notice:
    await play.take_draft(key, Pending)
    return notice("Nothing was imported", "/character import starts again.")


async def open_form(play: Play, key: str) -> CorrectionForm:
    """The preview still works if the form is closed."""
    found = (await play.read_draft(key, Pending)).found
    skills = ", ".join(map(str, found.skills))
    if len(skills) > limits.LIST_TEXT:
        raise Refusal("These skills are too many for a form. Correct the sheet itself, and import it again.")
    return CorrectionForm(key, Edit((found.name or "")[: limits.ITEM], write_upp(found.scores), skills))


async def submit_form(play: Play, key: str, name: str, upp: str, skills: str) -> Preview:
    pending = await play.take_draft(key, Pending)
    scores, psi = read_upp(limits.text(upp, limits.NAME, "A UPP"))
    found = named(pending.found, limits.text(one_line(name), limits.ITEM, "A character's name"))
    questions = tuple(question for question in found.questions if not question.is_about_scores)
    found = replace(found, scores=scores, questions=questions, claims_gifts=found.claims_gifts or psi is not None)
    if skills != ", ".join(map(str, found.skills)):
        tally = SkillCollector(play.catalogue.including(held.name for held in found.skills))
        read_listing(limits.text(skills, limits.LIST_TEXT, "A list of skills"), tally)
        found = replace(found, skills=tally.skills, questions=tally.questions, notes=tuple(tally.notes))
    return preview(play, replace(pending, found=found))
