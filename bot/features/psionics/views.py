"""Psionics as cards show them."""

from bot.core.views import RollView, View
from rules.audience import Audience
from rules.psionics import Power


class KnownPower(View):
    power: Power
    level: int
    audience: Audience
    rolled: bool


class RatingView(View):
    rating: int
    audience: Audience
    # These two are None where the reader may not know the points.
    points: int | None
    dm: int | None


class ShieldView(View):
    lowered: bool
    standing_boost: int


class PsiStatus(View):
    name: str
    # None where the reader knows of a power or a worn shield, but not of the rating.
    psi: RatingView | None
    powers: tuple[KnownPower, ...]
    # None unless the mind has a shield of its own, and the reader may know how it is set.
    natural_shield: ShieldView | None
    artificial_shield: Audience | None


class Revelation(View):
    character: str
    portrait: str | None
    # Either may be absent, but not both.
    rating: int | None
    power: KnownPower | None
    public: bool


class Cost(View):
    spent: int
    left: int
    rating: int


class PowerUse(View):
    """The table gets the first part, the user the second too, and the GMs all of it."""

    character: str
    power: str
    target: str | None
    note: str
    roll: RollView | None
    public: bool = False

    cost: Cost | None = None
    extra: int = 0
    shield_held: bool = False
    # The table's card is beside it, so the user needs only their own part.
    is_posted: bool = False

    shield: RollView | None = None
    remark: str = ""
    reply_to: int | None = None
