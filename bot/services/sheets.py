"""Sheets and the cast, as far as the asker may see them."""

from dataclasses import dataclass
from math import ceil

from bot.services.acting import acting, active, named
from bot.services.gate import Viewer
from bot.services.play import Play
from bot.services.psionics.status import PsiStatus, status_of
from bot.store.state import Character
from rules.checks import needs_speciality
from rules.rule_set import RuleSet
from rules.sheets import Sheet
from rules.skills import SkillName
from rules.talents import HeldTalent
from rules.wealth import Means, means

CAST_PAGE = 20


@dataclass(frozen=True, slots=True)
class SheetView:
    rules: RuleSet
    name: str
    owner_id: int | None
    portrait: str | None
    retired: bool
    # None for an NPC whose scores the viewer may not see.
    sheet: Sheet | None
    unpicked: tuple[SkillName, ...]
    wealth: Means | None
    talents: tuple[HeldTalent, ...]
    psi: PsiStatus | None
    public: bool


@dataclass(frozen=True, slots=True)
class CastMember:
    name: str
    owner_id: int | None
    active: bool
    retired: bool
    # For a GM: the table has not heard of this NPC.
    unseen: bool


@dataclass(frozen=True, slots=True)
class Cast:
    campaign: str
    members: tuple[CastMember, ...]
    page: int
    pages: int


def means_of(play: Play, character: Character) -> Means | None:
    return means(character.wealth, play.setup.ladder, play.rules) if character.wealth else None


def sheet_of(play: Play, viewer: Viewer, character: Character) -> SheetView:
    sheet = character.sheet if viewer.sees_scores(character) else None
    skills = sheet.skills if sheet else ()
    return SheetView(
        rules=play.rules,
        name=character.name,
        owner_id=character.owner_id,
        portrait=character.portrait,
        retired=character.retired,
        sheet=sheet,
        unpicked=tuple(held.name for held in skills if needs_speciality(held.name, held.level, play.catalogue)),
        wealth=means_of(play, character) if sheet else None,
        talents=viewer.talents(character),
        psi=status_of(play, viewer, character),
        public=viewer.is_table,
    )


def show(play: Play, name: str | None) -> SheetView:
    return sheet_of(play, play.viewer, named(play, name, retired_too=True) if name else acting(play, None))


def share(play: Play, name: str | None) -> SheetView:
    """For a hidden NPC that is only the name and the portrait, which introduces them."""
    character = play.introduce(acting(play, name, retired_too=True))
    return sheet_of(play, play.table, character)


def cast(play: Play, page: int = 1) -> Cast:
    """Players' characters, then NPCs, then the retired."""
    known = sorted(play.viewer.characters(), key=lambda c: (c.retired, c.owner_id is None))
    pages = max(1, ceil(len(known) / CAST_PAGE))
    page, table = min(page, pages), play.table
    shown = known[(page - 1) * CAST_PAGE : page * CAST_PAGE]
    members = (
        CastMember(
            c.name, c.owner_id, bool(c.owner_id and active(play, c.owner_id) is c), c.retired, not table.knows(c)
        )
        for c in shown
    )
    return Cast(play.setup.name, tuple(members), page, pages)
