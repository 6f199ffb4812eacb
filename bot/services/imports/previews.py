"""Importing a character: read the sheet, preview it with any questions, and save only when told to."""

import asyncio
from collections.abc import Iterable
from dataclasses import dataclass, replace

from bot.features.sheet_import.reader.findings import Doubt, Findings
from bot.features.sheet_import.reader.sheets import FOR_CAMPAIGNS, read_sheet
from bot.services import limits
from bot.services.acting import controls, handles
from bot.services.archives import layout
from bot.services.characters import Created, add, checked_name, owner_for, skill_remarks, with_skills
from bot.services.edits import differences, read_portrait, save
from bot.services.imports import gifts
from bot.services.notices import Line, Notice
from bot.services.play import Play
from bot.services.sheets import SheetView, sheet_of
from bot.store.state import Character
from rules.names import exact_key, one_line, without_hints, words
from rules.refusal import Refusal, within
from rules.sheets import Sheet

_MOST_KEPT = 30


@dataclass(frozen=True, slots=True)
class Wishes:
    """What the asker said about the import, besides the sheet."""

    name: str | None = None
    npc: bool = False
    player_id: int | None = None


@dataclass(frozen=True, slots=True)
class ImportForm:
    key: str


@dataclass(frozen=True, slots=True)
class Pending:
    """A previewed import. It remembers what the preview promised, so that Save does that or nothing."""

    found: Findings
    npc: bool
    player_id: int | None
    target_id: int | None = None
    changes: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Preview:
    key: str
    sheet: SheetView
    # None for a new character.
    changes: tuple[str, ...] | None
    # Why it cannot be saved as it is.
    obstacle: str
    question: Doubt | None
    further_questions: tuple[str, ...]
    notes: tuple[Line, ...]
    unused: tuple[str, ...]
    # Characters whose names are close enough for this to be a new sheet of theirs.
    namesakes: tuple[tuple[int, str], ...]
    may_be_npc: bool


def open_form(play: Play, wishes: Wishes) -> ImportForm:
    owner_for(play, npc=wishes.npc, player_id=wishes.player_id)
    return ImportForm(play.keep_draft(_cleaned(wishes)))


async def submit_form(play: Play, key: str, text: str) -> Preview:
    return await start(play, text, await play.take_draft(key, Wishes))


async def start(play: Play, text: str, wishes: Wishes) -> Preview:
    owner_for(play, npc=wishes.npc, player_id=wishes.player_id)
    if f'"{layout.FORMAT}"' in text[:200]:
        raise Refusal(f"That is a whole campaign, not one character. {FOR_CAMPAIGNS}")
    # The longest text takes a noticeable time, which other tables should not wait for.
    found = await asyncio.to_thread(read_sheet, text, play.catalogue)
    found = replace(found, notes=_few(found.notes), unused=_few(found.unused), questions=found.questions[:_MOST_KEPT])
    if not play.is_gm:
        found = replace(found, gifts={})
    if name := _cleaned(wishes).name:
        found = named(found, name)
    return preview(play, Pending(found, wishes.npc, wishes.player_id))


async def from_message(play: Play, text: str, author_id: int | None) -> Preview:
    """A GM who imports a player's post does so for that player."""
    is_players = play.is_gm and author_id is not None and author_id not in play.setup.gm_ids
    return await start(play, text, Wishes(player_id=author_id if is_players else None))


def named(found: Findings, name: str) -> Findings:
    return replace(found, name=name, questions=tuple(q for q in found.questions if not q.answers[0].name))


def preview(play: Play, pending: Pending, *remarks: str) -> Preview:
    found, target = pending.found, _target(play, pending)
    after = _updated(play, pending, target)
    changes = tuple(differences(target, after)) if target else ()
    key = play.keep_draft(replace(pending, target_id=target.id if target else None, changes=changes))
    granted = gifts.listed(found.gifts) if play.is_gm and not target else ()
    left_out = "Left out PSI, Wealth and talents: a GM gives those, with /psi assign, /wealth set and /talent grant."
    of_gifts = f"Saving also gives: {', '.join(granted)}." if granted else left_out * found.claims_gifts
    no_skills = "I found no skills" + (", so the present ones stay." if target else ". List them like Recon 1.")
    notes = (*remarks, *found.notes, of_gifts, no_skills * (not found.skills))
    return Preview(
        key,
        replace(sheet_of(play, play.viewer, after), wealth=None, talents=(), psi=None),
        changes if target else None,
        _obstacle(play, pending, target),
        question=next(iter(found.questions), None),
        further_questions=tuple(question.text for question in found.questions[1:]),
        notes=(*filter(None, notes), *skill_remarks(play, found.skills)),
        unused=found.unused,
        namesakes=() if target else _namesakes(play, pending),
        may_be_npc=play.is_gm and not (target or pending.npc),
    )


async def confirm(play: Play, key: str) -> Created | Notice | Preview:
    pending = await play.take_draft(key, Pending)
    target = _target(play, pending)
    after = _updated(play, pending, target)
    promised = (target.id, tuple(differences(target, after))) if target else (None, ())
    if promised != (pending.target_id, pending.changes) or _obstacle(play, pending, target):
        return preview(play, pending, "Nothing was saved: things have changed since that preview. Here is a new one.")
    if target:
        return save(play, after)
    character = add(play, after.name, after.owner_id, after.sheet, "Imported")
    character = play.put_character(replace(character, portrait=after.portrait))
    skipped = gifts.give(play, character, pending.found.gifts) if play.is_gm else []
    advice = "Hidden until their first public roll." if character.is_npc else "Next: roll with /check."
    if character.owner_id not in (None, play.asker.user_id):
        advice = "Their player has been told, and picks whom to play with /character switch."
    remarks = (*skipped, *skill_remarks(play, character.sheet.skills), advice)
    return Created(sheet_of(play, play.viewer, play.campaign.characters[character.id]), remarks)


def _cleaned(wishes: Wishes) -> Wishes:
    typed = one_line(without_hints(wishes.name or ""))
    return replace(wishes, name=limits.text(typed, limits.ITEM, "A character's name") or None)


def _few(lines: tuple[str, ...]) -> tuple[str, ...]:
    more = [f"…and {len(lines) - _MOST_KEPT:,} more."] if len(lines) > _MOST_KEPT else []
    return (*(line[:300] for line in lines[:_MOST_KEPT]), *more)


def _candidates(play: Play, pending: Pending) -> Iterable[tuple[str, Character]]:
    """Those whom this import could update, by the name to type."""
    for handle, one in handles(play.viewer.characters()):
        is_meant = (one.is_npc or not pending.npc) and pending.player_id in (None, one.owner_id)
        if controls(play, one) and is_meant and not one.retired:
            yield handle, one


def _target(play: Play, pending: Pending) -> Character | None:
    key = exact_key(pending.found.name or "")
    same = [one for handle, one in _candidates(play, pending) if key in (exact_key(handle), exact_key(one.name))]
    return min(same, key=lambda one: one.is_npc, default=None)


def _namesakes(play: Play, pending: Pending) -> tuple[tuple[int, str], ...]:
    """With no name on the sheet, any of the asker's own."""
    typed = set(words(pending.found.name or ""))
    return tuple(
        (one.id, handle)
        for handle, one in _candidates(play, pending)
        if (typed & set(words(one.name)) if typed else one.owner_id == play.asker.user_id)
    )[:3]


def _updated(play: Play, pending: Pending, target: Character | None) -> Character:
    """Parts that the sheet does not give stay as they are, as do wounds and all that a GM assigns."""
    found = pending.found
    owner_id = owner_for(play, npc=pending.npc, player_id=pending.player_id)
    base = target or Character(0, found.name or "No name yet", owner_id, Sheet(found.scores, wounds=found.wounds))
    a, b, c = (min(wound, score) for wound, score in zip(base.sheet.wounds, found.scores, strict=False))
    sheet = replace(
        with_skills(base.sheet, found.skills or base.sheet.skills),
        scores=found.scores,
        wounds=(a, b, c),
        armour=base.sheet.armour if found.armour is None else within(found.armour, 0, limits.ARMOUR, "Armour"),
        weapons=base.sheet.weapons if found.weapons is None else found.weapons[: limits.WEAPONS],
    )
    return replace(base, sheet=sheet, portrait=read_portrait(found.portrait) if found.portrait else base.portrait)


def _obstacle(play: Play, pending: Pending, target: Character | None) -> str:
    found = pending.found
    if any(question.is_about_scores for question in found.questions):
        return "Pick the right scores first."
    if not found.name:
        return "I found no name. Press Correct to give one."
    try:
        if target is None:
            checked_name(play, found.name)
    except Refusal as refusal:
        return f"{refusal} Press Correct to change it."
    return ""
