"""Who may know of a thing."""

from collections.abc import Iterable
from enum import StrEnum


class Audience(StrEnum):
    """The GMs alone, the GMs and a character's player, or everyone."""

    GM = "gm"
    OWNER = "owner"
    TABLE = "table"

    def reaches(self, other: "Audience") -> bool:
        """Whether this audience includes everyone in `other`."""
        return _WIDTH[self] >= _WIDTH[other]


_WIDTH = {audience: width for width, audience in enumerate(Audience)}


def narrowest(audiences: Iterable[Audience]) -> Audience:
    return min(audiences, key=_WIDTH.__getitem__)


def widest_of(audiences: Iterable[Audience]) -> Audience:
    return max(audiences, key=_WIDTH.__getitem__)


class Visibility(StrEnum):
    """Who sees a roll: everyone who can read its place, the roller and the GMs, or the GMs alone."""

    TABLE = "table"
    PRIVATE = "private"
    BLIND = "blind"
