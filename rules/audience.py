"""Who may know of a thing."""

from enum import StrEnum


class Audience(StrEnum):
    GM = "gm"
    OWNER = "owner"
    TABLE = "table"

    def reaches(self, other: "Audience") -> bool:
        """Whether this audience includes everyone in `other`."""
        return _WIDTH[self] >= _WIDTH[other]


_WIDTH = {audience: width for width, audience in enumerate(Audience)}


class Visibility(StrEnum):
    TABLE = "table"
    PRIVATE = "private"
    BLIND = "blind"
