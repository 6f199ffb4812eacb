"""What an open request keeps."""

from dataclasses import field
from typing import Annotated

from bot.core.flows.model import SEATS, Payload, Position
from bot.core.roll_log import LoggedRoll
from rules.audience import Visibility
from rules.bounds import Count, Line, accepted_by
from rules.dice import Formula, read_roll
from rules.tasks import Task

CHOICES = Count(5)


def written(formula: Formula) -> str:
    """The dice with any target, as a request keeps and shows them."""
    return f"{formula.text} {formula.target}+" if formula.target else formula.text


class RequestState(Payload, kind="request"):
    # What everyone is asked for. With `by_seat` or `dice`, it holds only the note.
    task: Task
    visibility: Visibility = Visibility.TABLE
    # By the position of the seat.
    rolls: Annotated[dict[Position, LoggedRoll], SEATS] = field(default_factory=dict)
    # The tasks from which each seat chooses, where they are more than one or not the same for all.
    by_seat: Annotated[dict[Position, Annotated[tuple[Task, ...], CHOICES]], SEATS] = field(default_factory=dict)
    dice: Annotated[str, Line(300), accepted_by(read_roll)] | None = None

    def choices(self, position: int) -> tuple[Task, ...]:
        return () if self.dice else self.by_seat.get(position) or (self.task,)

    @property
    def shared_choices(self) -> tuple[Task, ...]:
        """What everyone chooses from, or nothing if that differs."""
        return self.choices(0) if len(set(self.by_seat.values())) <= 1 else ()
