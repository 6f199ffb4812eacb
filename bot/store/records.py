"""What a campaign accumulates: rolls, and letters on their way to Discord."""

from dataclasses import dataclass
from enum import StrEnum

from rules.audience import Visibility
from rules.rolls import Roll
from rules.sheets import UNHURT, Wounds
from rules.tasks import Task


@dataclass(frozen=True, slots=True)
class Repeat:
    """Earlier tries at the same check within a day: how many, and the latest one's number."""

    tries: int
    of: int


@dataclass(frozen=True, slots=True)
class Amendment:
    """A reading of the dice that a GM has since corrected."""

    at: int
    gm_id: int | None
    title: str
    roll: Roll


@dataclass(frozen=True, slots=True)
class LoggedRoll:
    number: int
    at: int
    # What was rolled for: check, dice, purchase, power, shield, or a flow's kind.
    kind: str
    title: str
    roll: Roll
    channel_id: int
    # Who, besides GMs, may read a private roll.
    roller_id: int | None
    visibility: Visibility = Visibility.TABLE
    character_id: int | None = None
    character: str | None = None
    # The character's owner at the time, who may read its owner-only labels.
    player_id: int | None = None
    # The settled task, before talents.
    task: Task | None = None
    # The character's at the time, which an amendment reads the dice by.
    wounds: Wounds = UNHURT
    note: str = ""
    time: str = ""
    # A hidden NPC's dice.
    concealed: bool = False
    # Who rolled in the player's place: the GM, or the deadline.
    stand_in: str | None = None
    # Rolls of one character with the same subject are repeats. Empty where that does not apply.
    subject: str = ""
    repeat: Repeat | None = None
    repeat_counting_hidden: Repeat | None = None
    amendments: tuple[Amendment, ...] = ()
    # Has a column of its own, as it is saved after the roll.
    message_id: int | None = None


class Route(StrEnum):
    CHANNEL = "channel"
    USER = "user"
    GMS = "gms"


@dataclass(frozen=True, slots=True)
class Letter:
    """A card that the bot owes someone. `to` is a channel, a user, or for GMS the one GM who needs no copy."""

    route: Route
    to: int | None
    card: str
    # For a user only while they are a GM.
    as_gm: bool = False
    # Brings a flow's card up to date, rather than posting a new one.
    refresh: bool = False
