"""What an open contest, opposed task or team keeps."""

from dataclasses import field
from typing import Annotated

from bot.core.flows.model import SEATS, Payload, Position
from bot.core.frozen import Frozen
from bot.core.roll_log import LoggedRoll
from rules.bounds import Count, Range, Text
from rules.characteristics import Characteristic, Means
from rules.contests import Hand
from rules.tasks import Task

TEAM_SIZE = Range(2, SEATS.most)


class Attempter(Frozen):
    """What one seat rolls."""

    task: Task
    # Set once the seat has answered.
    hand: Hand | None = None
    # Sealed dice wait here, and reach the log only when the flow ends.
    faces: Annotated[tuple[Annotated[int, Range(1, 6)], ...], Count(3)] = ()
    roll: LoggedRoll | None = None
    # What a team's leader has chosen to invoke when they finish.
    talent: Annotated[str, Text(6000)] | None = None


class SharedCheck(Payload):
    task: Task
    # By the position of the seat. A referee has none.
    attempters: Annotated[dict[Position, Attempter], SEATS] = field(default_factory=dict)


class ContestState(SharedCheck, kind="contest"):
    # In Classic: whoever has twice every rival's score in it adds 1.
    second: Characteristic | Means | None = None


class OpposedState(SharedCheck, kind="opposed"):
    pass


class TeamState(SharedCheck, kind="teamwork"):
    limit: Annotated[int, TEAM_SIZE] | None = None
