"""The buttons and form that correct an import before it is saved. Each returns a new preview."""

import asyncio
from dataclasses import replace

from bot.core import cast
from bot.core.play import Play
from bot.core.views import Notice, notice
from bot.features.characters.views import LIST_TEXT, Edit
from bot.features.sheet_import.model import TYPED_NAME, PendingImport
from bot.features.sheet_import.previews import preview, truncated, with_name
from bot.features.sheet_import.reader.findings import Findings
from bot.features.sheet_import.reader.skill_collector import SkillCollector
from bot.features.sheet_import.reader.text import read_listing
from bot.features.sheet_import.views import CorrectionForm, Preview
from rules.bounds import NAME
from rules.characteristics import read_upp, write_upp
from rules.names import one_line
from rules.refusal import Refusal


async def answer(play: Play, key: str, choice: int) -> Preview:
    pending = await play.take_draft(key, PendingImport)
    question = pending.found.questions[0]
    return preview(play, replace(pending, found=pending.found.answered(question, question.answers[choice])))


async def update_instead(play: Play, key: str, character_id: int) -> Preview:
    pending = await play.take_draft(key, PendingImport)
    name = cast.unique_name(play, cast.still_own(play, character_id).require_character())
    return preview(play, replace(pending, found=with_name(pending.found, name)))


async def as_npc(play: Play, key: str) -> Preview:
    return preview(play, replace(await play.take_draft(key, PendingImport), npc=True, player_id=None))


async def cancel(play: Play, key: str) -> Notice:
    await play.take_draft(key, PendingImport)
    return notice("Nothing was imported", "/character import starts again.")


async def open_form(play: Play, key: str) -> CorrectionForm:
    """Open the correction form. The draft is kept, so that the preview still works if the form is closed."""
    shown = _as_text((await play.read_draft(key, PendingImport)).found)
    if len(shown.skills or "") > LIST_TEXT.most:
        raise Refusal("These skills are too many for a form. Correct the sheet itself, and import it again.")
    return CorrectionForm(key, shown)


async def submit_form(play: Play, key: str, name: str, upp: str, skills: str) -> Preview:
    """Apply the fields that the user changed. A question about any other field stays open."""
    pending = await play.take_draft(key, PendingImport)
    found, shown = pending.found, _as_text(pending.found)
    if name != shown.name:
        found = with_name(found, TYPED_NAME.check(one_line(name), "A character's name"))
    if upp != shown.upp:
        scores, psi = read_upp(NAME.check(upp, "A UPP"))
        others = tuple(one for one in found.questions if not one.is_about_scores)
        found = replace(found, scores=scores, questions=others, claims_gifts=found.claims_gifts or psi is not None)
    if skills != shown.skills:
        listed = SkillCollector(play.catalogue.including(held.name for held in found.skills))
        await asyncio.to_thread(read_listing, LIST_TEXT.check(skills, "A list of skills"), listed)
        others = tuple(one for one in found.questions if one.is_about_scores or one.is_about_name)
        found = replace(
            found, skills=listed.skills, questions=others + listed.questions, notes=truncated(tuple(listed.notes))
        )
    return preview(play, replace(pending, found=found))


def _as_text(found: Findings) -> Edit:
    return Edit((found.name or "")[: TYPED_NAME.most], write_upp(found.scores), ", ".join(map(str, found.skills)))
