"""What an open request keeps."""

from dataclasses import field
from typing import Annotated

from bot.core.flows.model import SEATS, Payload, Position
from bot.core.roll_log import LoggedRoll
from rules.audience import Visibility
from rules.tasks import Task


class RequestState(Payload, kind="request"):
    task: Task
    visibility: Visibility = Visibility.TABLE
    # By the position of the seat.
    rolls: Annotated[dict[Position, LoggedRoll], SEATS] = field(default_factory=dict)
