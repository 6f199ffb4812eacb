"""A character as separate parts, so that one change can be taken back without disturbing the others."""

from collections.abc import Iterable
from dataclasses import replace
from enum import StrEnum
from typing import NamedTuple, TypeVar

from bot.store.history import Change
from bot.store.state import Character
from rules.characteristics import CHARACTERISTICS
from rules.psionics import Psi

T = TypeVar("T")


class Kind(StrEnum):
    NAME = "the name"
    SCORE = "the score"
    SKILL = "the skill"
    WOUNDS = "the wounds"
    ARMOUR = "the armour"
    WEAPONS = "the weapons"
    PORTRAIT = "the portrait"
    RETIRED = "whether they are retired"
    OWNER = "who plays them"
    OPENED = "whether the sheet is open"
    WEALTH = "Wealth"
    TALENT = "the talent"
    POWER = "the power"
    RATING = "the PSI rating"
    POINTS = "the PSI points"
    PSI_AUDIENCE = "who knows of the PSI rating"
    SHIELD = "the natural shield"
    WORN_SHIELD = "the artificial shield"


PLAYERS_OWN = frozenset(
    (Kind.NAME, Kind.SCORE, Kind.SKILL, Kind.WOUNDS, Kind.ARMOUR, Kind.WEAPONS, Kind.PORTRAIT, Kind.RETIRED)
)
PSIONIC = frozenset((Kind.RATING, Kind.POINTS, Kind.PSI_AUDIENCE, Kind.SHIELD))


class Part(NamedTuple):
    kind: Kind
    name: str = ""

    def __str__(self) -> str:
        return f"{self.kind} {self.name}".strip()


def parts_of(character: Character) -> dict[Part, object]:
    sheet, psi = character.sheet, character.psi
    whole: dict[Kind, object] = {
        Kind.NAME: character.name,
        Kind.WOUNDS: sheet.wounds,
        Kind.ARMOUR: sheet.armour,
        Kind.WEAPONS: sheet.weapons,
        Kind.PORTRAIT: character.portrait,
        Kind.RETIRED: character.retired,
        Kind.OWNER: character.owner_id,
        Kind.OPENED: character.opened,
        Kind.WEALTH: character.wealth,
        Kind.WORN_SHIELD: character.artificial_shield,
    }
    if psi:
        whole |= {Kind.RATING: psi.rating, Kind.POINTS: psi.points, Kind.PSI_AUDIENCE: psi.audience}
        whole[Kind.SHIELD] = (psi.shield_lowered, psi.standing_boost)
    return {
        **{Part(kind): value for kind, value in whole.items()},
        **{Part(Kind.SCORE, c): score for c, score in zip(CHARACTERISTICS, sheet.scores, strict=True)},
        **{Part(Kind.SKILL, str(held.name)): held for held in sheet.skills},
        **{Part(Kind.TALENT, grant.name): grant for grant in character.talents},
        **{Part(Kind.POWER, grant.name): grant for grant in (psi.powers if psi else ())},
    }


def differing(one: Character, other: Character) -> set[Part]:
    a, b = parts_of(one), parts_of(other)
    return {part for part in a.keys() | b.keys() if a.get(part) != b.get(part)}


def touched_by(change: Change) -> set[Part]:
    """Nothing for a character's creation, a purchase, or a change to the campaign."""
    return differing(change.before, change.after) if change.before and change.after else set()


def reverted(now: Character, old: Character, parts: set[Part]) -> Character:
    """`now`, with those parts as they are in `old`."""

    def source(kind: Kind, name: str = "") -> Character:
        return old if Part(kind, name) in parts else now

    a, b, c, d, e, f = (source(Kind.SCORE, one).sheet.full_score(one) for one in CHARACTERISTICS)
    x, y, z = source(Kind.WOUNDS).sheet.wounds
    skills = [((str(held.name), held) for held in one.sheet.skills) for one in (now, old)]
    talents = [((grant.name, grant) for grant in one.talents) for one in (now, old)]
    sheet = replace(
        now.sheet,
        scores=(a, b, c, d, e, f),
        skills=_merged(Kind.SKILL, skills[0], skills[1], parts),
        wounds=(min(x, a), min(y, b), min(z, c)),
        armour=source(Kind.ARMOUR).sheet.armour,
        weapons=source(Kind.WEAPONS).sheet.weapons,
    )
    return replace(
        now,
        name=source(Kind.NAME).name,
        owner_id=source(Kind.OWNER).owner_id,
        sheet=sheet,
        portrait=source(Kind.PORTRAIT).portrait,
        retired=source(Kind.RETIRED).retired,
        opened=source(Kind.OPENED).opened,
        wealth=source(Kind.WEALTH).wealth,
        talents=_merged(Kind.TALENT, talents[0], talents[1], parts),
        psi=_reverted_psi(now.psi, old.psi, parts),
        artificial_shield=source(Kind.WORN_SHIELD).artificial_shield,
    )


def _reverted_psi(now: Psi | None, old: Psi | None, parts: set[Part]) -> Psi | None:
    if now is None or old is None:
        return old if Part(Kind.RATING) in parts else now
    rating, points, audience, shield = (
        old if Part(kind) in parts else now for kind in (Kind.RATING, Kind.POINTS, Kind.PSI_AUDIENCE, Kind.SHIELD)
    )
    return replace(
        shield,
        rating=rating.rating,
        points=min(points.points, rating.rating),
        audience=audience.audience,
        powers=_merged(Kind.POWER, ((p.name, p) for p in now.powers), ((p.name, p) for p in old.powers), parts),
    )


def _merged(kind: Kind, now: Iterable[tuple[str, T]], old: Iterable[tuple[str, T]], parts: set[Part]) -> tuple[T, ...]:
    """Each goes back to its old place, since a discipline's level is that of its last power."""
    merged = [item for name, item in now if Part(kind, name) not in parts]
    for place, (name, item) in enumerate(old):
        if Part(kind, name) in parts:
            merged.insert(place, item)
    return tuple(merged)
