"""Importing a character: read the sheet, preview it with any questions, and save only when told to."""

from collections.abc import Iterator
from dataclasses import replace

from bot.core import cast
from bot.core.archives.reading import FORMAT as CAMPAIGN_FORMAT
from bot.core.codec import encode_checked
from bot.core.model import ARMOUR, WEAPONS, Character
from bot.core.play import Play
from bot.core.sheets import sheet_of
from bot.core.views import Line, Notice
from bot.features.characters import editing, saving
from bot.features.characters.service import owner_for, skill_remarks
from bot.features.characters.views import NewCharacter
from bot.features.sheet_import import gifts
from bot.features.sheet_import.model import TYPED_NAME, Imported, Pending, Wishes
from bot.features.sheet_import.reader.findings import Findings
from bot.features.sheet_import.reader.sheets import FOR_CAMPAIGNS, read_sheet
from bot.features.sheet_import.views import PasteForm, Preview
from rules.names import exact_key, one_line, without_hints, words
from rules.refusal import Refusal, listing
from rules.skills import Catalogue

_MOST_KEPT = 30
_GIFTS_LEFT_OUT = "Left out PSI, Wealth and talents: a GM gives those, with /psi assign, /wealth set and /talent grant."


def read(text: str, catalogue: Catalogue) -> Findings:
    """Read a sheet, keeping no more notes and questions than a preview shows. It is slow, so call it in a thread."""
    if f'"{CAMPAIGN_FORMAT}"' in text[:200]:
        raise Refusal(f"That is a whole campaign, not one character. {FOR_CAMPAIGNS}")
    found = read_sheet(text, catalogue)
    found = replace(found, notes=few(found.notes), unused=few(found.unused), questions=found.questions[:_MOST_KEPT])
    # A draft that is out of bounds could not be read back when Save is pressed.
    encode_checked(found)
    return found


def few(lines: tuple[str, ...]) -> tuple[str, ...]:
    more = [f"…and {len(lines) - _MOST_KEPT:,} more."] if len(lines) > _MOST_KEPT else []
    return (*(line[:300] for line in lines[:_MOST_KEPT]), *more)


def checked(play: Play, wishes: Wishes) -> Wishes:
    """The wishes with their name tidied; or a refusal, if the asker may not have them."""
    owner_for(play, npc=wishes.npc, player_id=wishes.player_id)
    typed = one_line(without_hints(wishes.name or ""))
    return replace(wishes, name=TYPED_NAME.check(typed, "A character's name") or None)


def open_form(play: Play, wishes: Wishes) -> PasteForm:
    return PasteForm(play.keep_draft(checked(play, wishes)))


async def submit_form(play: Play, found: Findings, key: str) -> Preview:
    return start(play, found, await play.take_draft(key, Wishes))


def from_message(play: Play, found: Findings, author_id: int | None) -> Preview:
    """A GM who imports a player's post does so for that player."""
    is_players = play.is_gm and author_id not in play.setup.gm_ids
    return start(play, found, Wishes(player_id=author_id if is_players else None))


def start(play: Play, found: Findings, wishes: Wishes) -> Preview:
    if name := checked(play, wishes).name:
        found = with_name(found, name)
    return preview(play, Pending(found, wishes.npc, wishes.player_id))


def with_name(found: Findings, name: str) -> Findings:
    return replace(found, name=name, questions=tuple(one for one in found.questions if not one.is_about_name))


def preview(play: Play, pending: Pending, *remarks: str) -> Preview:
    pending, target, after = _planned(play, pending)
    found = pending.found
    return Preview(
        play.keep_draft(pending),
        replace(sheet_of(play, play.viewer, after), sections=()),
        tuple(editing.differences(target, after)) if target else None,
        _obstacle(play, found, target),
        questions=tuple(question.text for question in found.questions),
        answers=tuple(answer.label for question in found.questions[:1] for answer in question.answers),
        notes=(*remarks, *_notes(play, found, target)),
        unused=found.unused,
        namesakes=() if target else _namesakes(play, pending),
        may_be_npc=play.is_gm and not (target or pending.npc),
    )


async def confirm(play: Play, key: str) -> NewCharacter | Notice | Preview:
    """Save what the preview showed. If that is no longer what saving would do, show a new preview instead."""
    promised = await play.take_draft(key, Pending)
    pending, target, after = _planned(play, promised)
    if pending != promised or _obstacle(play, pending.found, target):
        return preview(play, pending, "Nothing was saved: things have changed since that preview. Here is a new one.")
    if target:
        return editing.save(play, after)
    character, now_playing = saving.add(play, Imported(), after.name, after.owner_id, after.sheet, after.portrait)
    skipped = await gifts.give(play, character.id, pending.found.gifts)
    advice = "Hidden until their first public roll." if character.is_npc else "Next: roll with /check."
    if character.owner_id not in (None, play.asker.user_id):
        advice = "Their player has been told, and picks whom to play with /character switch."
    remarks = (*skipped, *skill_remarks(play, character.skills), now_playing, advice)
    return NewCharacter(sheet_of(play, play.viewer, character), tuple(filter(None, remarks)))


def _planned(play: Play, pending: Pending) -> tuple[Pending, Character | None, Character]:
    """What saving would do now: the draft that promises it, the character that it updates if any, and the result."""
    found = pending.found if play.is_gm else replace(pending.found, gifts={})
    key = exact_key(found.name or "")
    same = [one for name, one in _candidates(play, pending) if key in (exact_key(name), exact_key(one.name))]
    target = min(same, key=lambda one: one.is_npc, default=None)
    owner_id = owner_for(play, npc=pending.npc, player_id=pending.player_id)
    blank = Character(0, found.name or "No name yet", found.scores, owner_id, wounds=found.wounds)
    after = _updated(target or blank, found)
    changes = editing.differences(target, after) if target else []
    if target and target.owner_id != play.asker.user_id:
        # The preview says whose character it is, so a transfer makes it out of date.
        changes.append(f"Played by {target.owner_id}")
    return replace(pending, found=found, target_id=target.id if target else None, changes=tuple(changes)), target, after


def _updated(character: Character, found: Findings) -> Character:
    """The character with the sheet's parts. Those that the sheet does not give stay as they are, as do wounds."""
    sheet = replace(
        character.sheet.with_scores(found.scores),
        skills=found.skills or character.skills,
        armour=character.armour if found.armour is None else ARMOUR.check(found.armour, "Armour"),
        weapons=character.weapons if found.weapons is None else found.weapons[: WEAPONS.most],
    )
    portrait = editing.read_portrait(found.portrait) if found.portrait else character.portrait
    return replace(character.with_sheet(sheet), portrait=portrait)


def _candidates(play: Play, pending: Pending) -> Iterator[tuple[str, Character]]:
    """The characters that this import could update, each with the name to type for it."""
    for name, one in cast.unique_names(play.viewer.characters()):
        is_meant = (one.is_npc or not pending.npc) and pending.player_id in (None, one.owner_id)
        if is_meant and not one.retired and cast.controls(play, one):
            yield name, one


def _namesakes(play: Play, pending: Pending) -> tuple[tuple[int, str], ...]:
    """Characters whose names share a word with the sheet's; or the asker's own, if the sheet has no name."""
    typed = set(words(pending.found.name or ""))
    return tuple(
        (one.id, name)
        for name, one in _candidates(play, pending)
        if (typed & set(words(one.name)) if typed else one.owner_id == play.asker.user_id)
    )[:3]


def _notes(play: Play, found: Findings, target: Character | None) -> Iterator[Line]:
    yield from found.notes
    if extra := (found.weapons or ())[WEAPONS.most :]:
        names = listing(few(tuple(weapon.name for weapon in extra)), "and")
        yield f"Left out {names}: a sheet holds at most {WEAPONS.most} weapons."
    if not target and (grants := gifts.grants(found.gifts)):
        yield f"Saving also gives: {', '.join(label for label, _ in grants)}."
    elif found.claims_gifts:
        yield _GIFTS_LEFT_OUT
    if not found.skills:
        yield "I found no skills" + (", so the present ones stay." if target else ". List them like Recon 1.")
    yield from skill_remarks(play, found.skills)


def _obstacle(play: Play, found: Findings, target: Character | None) -> str:
    if any(question.is_about_scores for question in found.questions):
        return "Pick the right scores first."
    if not found.name:
        return "I found no name. Press Correct to give one."
    try:
        if target is None:
            saving.checked_name(play, found.name)
    except Refusal as refusal:
        return f"{refusal} Press Correct to change it."
    return ""
