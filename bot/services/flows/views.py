"""A flow as its card shows it."""

from dataclasses import dataclass

from bot.services.gate import RollView, Viewer
from bot.services.notices import Link
from bot.services.play import Play
from bot.store.flows import Flow, Role, Seat, Standing
from rules.audience import Visibility
from rules.tasks import Task


@dataclass(frozen=True, slots=True)
class Ending:
    verdict: str
    # Positions in the flow's seats.
    winners: tuple[int, ...] = ()
    called_off: bool = False


@dataclass(frozen=True, slots=True)
class Controls:
    """The buttons that an open flow offers."""

    flow_id: int
    verb: str = "Roll"
    # What a GM does for someone who is silent.
    gm_verb: str = "Roll for"
    call_off: str = "Call off"
    adjust: bool = True
    decline: bool = False
    finish: bool = False
    confirm: bool = False


@dataclass(frozen=True, slots=True)
class SeatView:
    name: str
    waiting: bool
    out: bool
    referee: bool
    # What they roll, where that is not the flow's own task.
    task: Task | None
    roll: RollView | None
    stand_in: str | None
    reason: str
    won: bool


@dataclass(frozen=True, slots=True)
class FlowView:
    title: str
    task: Task
    seats: tuple[SeatView, ...]
    visibility: Visibility
    public: bool
    deadline: int | None = None
    controls: Controls | None = None
    ending: Ending | None = None
    # Whether the sums are on this card, or on the one that `card` links to.
    detailed: bool = True
    card: Link | None = None
    pings: tuple[int, ...] = ()
    remark: str = ""


def card_link(play: Play, flow: Flow, label: str) -> Link:
    return Link(label, play.campaign.guild_id, flow.channel_id, flow.message_id)


def owner_of(play: Play, seat: Seat) -> int | None:
    """Looked up each time, as a character may change hands while a flow waits."""
    return play.campaign.characters[seat.character_id].owner_id if seat.character_id else None


def debtors(play: Play, seat: Seat) -> tuple[int, ...]:
    owner_id = None if seat.for_gm else owner_of(play, seat)
    return (owner_id,) if owner_id else play.setup.gm_ids


def all_debtors(play: Play, flow: Flow) -> tuple[int, ...]:
    return tuple(dict.fromkeys(user_id for i in flow.owed for user_id in debtors(play, flow.seats[i])))


def asker_owes(play: Play, flow: Flow) -> bool:
    return any(play.asker.user_id in debtors(play, flow.seats[i]) for i in flow.owed)


def involved(play: Play, flow: Flow) -> tuple[int, ...]:
    everyone = (flow.starter_id, *(user_id for seat in flow.seats for user_id in debtors(play, seat)))
    return tuple(dict.fromkeys(filter(None, everyone)))


def is_hidden(play: Play, seat: Seat) -> bool:
    """Whether the seat's numbers are the GM's secret."""
    return play.campaign.characters[seat.character_id].is_hidden_npc if seat.character_id else seat.flat_dm is not None


def seat_views(play: Play, viewer: Viewer, flow: Flow, ending: Ending | None) -> tuple[SeatView, ...]:
    def view(position: int, seat: Seat) -> SeatView:
        task = seat.task
        if task and (is_hidden(play, seat) or seat.standing is not Standing.OWED or not flow.by_gm):
            # A side's own DMs stay as sealed as its dice.
            task = task.bare
        return SeatView(
            name=seat.name,
            waiting=seat.standing is Standing.OWED,
            out=seat.standing is Standing.OUT,
            referee=seat.role is Role.REFEREE,
            task=task,
            roll=viewer.roll(seat.roll) if seat.roll else None,
            stand_in=seat.stand_in,
            reason=seat.reason,
            won=ending is not None and position in ending.winners,
        )

    return tuple(view(position, seat) for position, seat in enumerate(flow.seats))
