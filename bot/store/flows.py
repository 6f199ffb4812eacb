"""One way to wait: a flow says who still owes what, and by when."""

from dataclasses import dataclass, replace
from enum import StrEnum

from bot.store.records import LoggedRoll
from rules.audience import Visibility
from rules.characteristics import Characteristic
from rules.contests import Hand
from rules.fights import Fight
from rules.tasks import Task


class Role(StrEnum):
    # Acts, challenges or leads.
    ACTOR = "actor"
    # Is asked, opposes or helps.
    OTHER = "other"
    # A GM, confirming a difficulty that a player named.
    REFEREE = "referee"


class Standing(StrEnum):
    OWED = "owed"
    DONE = "done"
    OUT = "out"


@dataclass(frozen=True, slots=True)
class Seat:
    name: str
    # None for a referee, or an opponent that a GM improvised.
    character_id: int | None = None
    role: Role = Role.OTHER
    standing: Standing = Standing.OWED
    task: Task | None = None
    # An improvised opponent's one DM.
    flat_dm: int | None = None
    # Owed by the GMs, though the character is a player's.
    for_gm: bool = False
    hand: Hand | None = None
    boost: int = 0
    # Sealed dice wait here, and reach the log only when the flow ends.
    faces: tuple[int, ...] = ()
    roll: LoggedRoll | None = None
    stand_in: str | None = None
    # Why the seat is out.
    reason: str = ""


@dataclass(frozen=True, slots=True)
class Flow:
    id: int
    # Names the procedure that runs it.
    kind: str
    channel_id: int
    starter_id: int | None
    started_at: int
    task: Task
    seats: tuple[Seat, ...]
    deadline: int | None = None
    # The next time at which someone may be due a reminder.
    remind_at: int | None = None
    reminded: tuple[int, ...] = ()
    message_id: int | None = None
    visibility: Visibility = Visibility.TABLE
    # Has no card in the channel: only those in it and the GMs know of it.
    secret: bool = False
    # Whether those asked must take the task as given, a GM having set it.
    by_gm: bool = False
    # A team's size.
    limit: int | None = None
    # A Classic contest's second characteristic.
    second: Characteristic | None = None
    # A turn carries its whole fight, and hands it on to the next turn.
    fight: Fight | None = None
    # What a blow will do, before armour.
    damage: int = 0

    @property
    def due_at(self) -> int | None:
        return min((at for at in (self.deadline, self.remind_at) if at is not None), default=None)

    @property
    def owed(self) -> list[int]:
        """Positions in `seats`."""
        return [i for i, seat in enumerate(self.seats) if seat.standing is Standing.OWED]

    @property
    def owed_names(self) -> list[str]:
        return [self.seats[i].name for i in self.owed]

    def with_seat(self, position: int, seat: Seat) -> "Flow":
        return replace(self, seats=(*self.seats[:position], seat, *self.seats[position + 1 :]))
