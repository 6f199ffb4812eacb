"""What is stored of psionics."""

from dataclasses import replace
from typing import Annotated

from bot.core.campaign import Campaign
from bot.core.codec import PlainWords
from bot.core.flows.model import Payload
from bot.core.frozen import Frozen
from bot.core.history import Event
from bot.core.records import Part, Record, by_name
from bot.core.roll_log import LoggedRoll
from rules.audience import Audience
from rules.bounds import Count, Name, Range, Title
from rules.characteristics import Score
from rules.refusal import Refusal, plural
from rules.sheets import Level

PER_CHARACTER = Count(40)
HOURS_OF_REST = Range(1, 10_000)


class Psi(Record, kind="psi", of_character=True):
    rating: Annotated[Score, Part("the PSI rating", audience=Audience.TABLE)]
    audience: Annotated[Audience, Part("who knows of the PSI rating", audience=Audience.TABLE)]
    # Points tell of private uses, so even a famous psion's are not the table's to read.
    spent: Annotated[Score, Part("the PSI points", audience=Audience.OWNER)] = 0
    shield_lowered: Annotated[bool, Part("the natural shield", audience=Audience.OWNER)] = False
    standing_boost: Annotated[Score, Part("the standing boost", audience=Audience.OWNER)] = 0

    @property
    def points(self) -> int:
        return max(0, self.rating - self.spent)

    def with_points(self, points: int) -> "Psi":
        return replace(self, spent=self.rating - min(points, self.rating))

    def require(self, points: int, what: str) -> None:
        if points > self.points:
            have = f"{self.points} {'is' if self.points == 1 else 'are'}"
            raise Refusal(f"{what} needs {plural(points, 'PSI point')}, and only {have} left. Rest restores them.")


class PowerGrant(Frozen):
    name: Name
    # A discipline's level is the highest among the grants that the reader knows of, so a hidden one changes no roll.
    level: Level
    audience: Audience


class Powers(Record, kind="powers", of_character=True):
    grants: Annotated[tuple[PowerGrant, ...], PER_CHARACTER, Part("the power", by_name, audience=Audience.TABLE)] = ()

    def check(self, campaign: Campaign) -> None:
        psi, name = campaign.get(Psi, self.id), campaign.characters[self.id].name
        if len({grant.name for grant in self.grants}) < len(self.grants):
            raise Refusal("A power is on one sheet twice.")
        for grant in self.grants:
            if grant.name not in campaign.effective_rules.powers:
                raise Refusal(f"The power {grant.name} no longer exists. Write it again with /psi define first.")
            if psi is None:
                raise Refusal(
                    f"A power needs a PSI rating, and {name} has since been given a power, or lost the rating."
                )
            if psi.audience is Audience.GM and grant.audience is not Audience.GM:
                raise Refusal(
                    "That would leave a known power with a hidden rating. Use /psi reveal on one or the other first."
                )


class ArtificialShield(Record, kind="artificial-shield", of_character=True):
    audience: Annotated[Audience, Part("the artificial shield", audience=Audience.TABLE)]


class TugState(Payload, kind="tug"):
    """Each pair is the challenger's, then the holder's."""

    boosts: tuple[Score, Score] = (0, 0)
    # The entries in history that paid for them, which a refund undoes.
    paid_by: tuple[PlainWords, PlainWords] = ("", "")
    roll: LoggedRoll | None = None


class PsiAssigned(Event, kind="psi-assigned", says="PSI {rating} ({audience})"):
    rating: Score
    audience: Audience


class PowerGiven(Event, kind="power-given"):
    name: Name
    level: Level
    audience: Audience
    # The rating, if it came to light with this power.
    rating: Score | None = None

    def __str__(self) -> str:
        rating = "" if self.rating is None else f", and PSI {self.rating}"
        return f"Has the power {self.name}, level {self.level}{rating} ({self.audience})"


class PowerLost(Event, kind="power-lost", says="Lost the power {name}"):
    name: Name


class PsionicsLost(Event, kind="psionics-lost", says="Lost all psionics"):
    pass


class PointsSet(Event, kind="psi-points-set", says="Set by the GM: {points} of {rating} PSI points"):
    points: Score
    rating: Score


class Rested(PointsSet, kind="psi-rested", says="Rested {hours} h: {points} of {rating} PSI points"):
    hours: Annotated[int, HOURS_OF_REST]


class PowerUsed(PointsSet, kind="power-used", says="Used {what}: {points} of {rating} PSI points left"):
    what: Title


class PowerFailed(PowerUsed, kind="power-failed", says="Failed at {what}: {points} of {rating} PSI points left"):
    pass


class ShieldTouched(
    PointsSet, kind="shield-touched", says="Paid a standing boost: {points} of {rating} PSI points left"
):
    pass


class ShieldSet(Event, kind="shield-set"):
    lowered: bool
    boost: Score

    def __str__(self) -> str:
        return f"Shield {'lowered' if self.lowered else 'up'}, standing boost {self.boost}"


class ShieldFitted(Event, kind="shield-fitted", says="Wears an artificial shield"):
    pass


class ShieldTakenOff(Event, kind="shield-taken-off", says="No longer wears an artificial shield"):
    pass


# The tug itself gives the points back, if it comes to nothing.
class TugBoosted(Event, kind="tug-boosted", says="Boosted a tug by {boost}", undoable=False):
    boost: Score


class BoostRefunded(Event, kind="boost-refunded", says="Got back a tug's boost of {boost}", undoable=False):
    boost: Score


# These two are not undone, since sheets may rest on the power.
class PowerWritten(Event, kind="power-written", says="Wrote the power {name}", undoable=False):
    name: Name


class PowerRemoved(Event, kind="power-removed", says="Removed the house power {name}", undoable=False):
    name: Name
