"""What a GM assigns, as an export lists it."""

from dataclasses import dataclass

from rules.audience import Audience
from rules.psionics import PowerGrant
from rules.wealth import Wealth


@dataclass(frozen=True, slots=True)
class WrittenTalent:
    name: str
    description: str
    effect: str
    audience: Audience


@dataclass(frozen=True, slots=True)
class WrittenPsi:
    rating: int
    audience: Audience
    powers: tuple[PowerGrant, ...] = ()


@dataclass(frozen=True, slots=True)
class Gifts:
    wealth: Wealth | None = None
    talents: tuple[WrittenTalent, ...] = ()
    psionics: WrittenPsi | None = None
