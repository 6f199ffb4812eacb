"""Who changed what, and when."""

from dataclasses import dataclass

from bot.store.state import Character
from rules.audience import Audience


@dataclass(frozen=True, slots=True)
class Change:
    # Random, since a gap in serial numbers would betray a secret change.
    key: str
    at: int
    user_id: int | None
    # Holds nothing beyond `audience`. `before` and `after` hold everything.
    summary: str
    audience: Audience
    before: Character | None = None
    # None for a change to the campaign itself.
    after: Character | None = None
