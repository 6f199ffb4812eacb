"""What the engine asks of each kind of flow. The defaults suit a roll with a card in the channel."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field, replace
from typing import ClassVar

from bot.services.flows.views import Controls, Ending, FlowView, all_debtors, card_link, involved, is_hidden, seat_views
from bot.services.gate import Viewer
from bot.services.notices import notice
from bot.services.play import Play
from bot.store.flows import Flow, Role, Standing
from rules.refusal import Refusal
from rules.tasks import Task

THE_GM = "the GM"
THE_DEADLINE = "the bot, at the deadline"


@dataclass(frozen=True, slots=True)
class Answer:
    # What was typed: edges, DMs, a note, perhaps another skill.
    extra: Task = field(default_factory=Task)
    talent: str | None = None
    boost: int = 0
    # The whole task, picked from a `Question`.
    chosen: Task | None = None
    # Nobody is there to be asked, so the best speciality is taken.
    unattended: bool = False
    stand_in: str | None = None
    # The character was named, rather than taken to be whoever the asker owes for.
    named: bool = False


PROCEDURES: dict[str, "Procedure"] = {}


def procedure_of(flow: Flow) -> "Procedure":
    return PROCEDURES[flow.kind]


class Procedure(ABC):
    """A subclass that names its `kind` is registered by being defined."""

    kind: ClassVar[str]
    declinable: ClassVar[bool] = False
    # Whether a GM's tap serves in place of a player's.
    gm_may_answer: ClassVar[bool] = False
    # Whether results wait for the end, rather than filling in the card.
    sealed: ClassVar[bool] = True

    def __init_subclass__(cls) -> None:
        if "kind" in vars(cls):
            PROCEDURES[cls.kind] = cls()

    @abstractmethod
    def title(self, play: Play, viewer: Viewer, flow: Flow) -> str:
        """One line, for the card, `/waiting` and reminders."""

    @abstractmethod
    def answer(self, play: Play, flow: Flow, position: int, answer: Answer) -> Flow:
        """Take an owed seat's answer. May raise `Question`; never refuses an unattended one."""

    @abstractmethod
    def conclude(self, play: Play, flow: Flow) -> tuple[Flow, Ending]:
        """Decide a flow that `is_over`."""

    def call_off(self, play: Play, flow: Flow) -> Flow:
        """Put on record whatever was rolled."""
        return flow

    def follow_on(self, play: Play, flow: Flow) -> Flow | None:
        """The flow that opens when this one is concluded."""
        return None

    def join(self, play: Play, flow: Flow, name: str | None) -> Flow | None:
        """With a new owed seat for the asker at the end, or None if this kind takes no volunteers."""
        return None

    def withdraw(self, play: Play, flow: Flow, position: int, reason: str) -> Flow:
        return flow.with_seat(position, replace(flow.seats[position], standing=Standing.OUT, reason=reason))

    def stand_in(self, play: Play, flow: Flow, by: str) -> Flow:
        """Answer for everyone who has not."""
        for position in flow.owed:
            flow = self.answer(play, flow, position, Answer(unattended=True, stand_in=by))
        return flow

    def is_over(self, flow: Flow) -> bool:
        return not flow.owed

    def binds(self, flow: Flow) -> bool:
        """Whether a player who owes it may not get out of it by retiring their character."""
        return False

    def controls(self, flow: Flow) -> Controls:
        confirm = any(flow.seats[i].role is Role.REFEREE for i in flow.owed)
        return Controls(flow.id, decline=self.declinable, confirm=confirm)

    def adjustable(self, play: Play, flow: Flow) -> tuple[str, ...]:
        """The blanks of the Adjust form."""
        return ("own task" if self.lets_others_choose(play, flow) else "task", "talent", "note")

    def lets_others_choose(self, play: Play, flow: Flow) -> bool:
        """Whether those who answer may use a skill of their own choosing."""
        return False

    def require_may_call_off(self, play: Play, flow: Flow) -> None:
        if not play.is_gm and play.asker.user_id != flow.starter_id:
            raise Refusal("Only a GM, or whoever started it, can call this off.")
        if not play.is_gm and any(seat.faces or seat.roll for seat in flow.seats):
            raise Refusal("Someone has rolled, so only a GM can call this off now.")

    def receipt(self, play: Play, flow: Flow, position: int) -> object:
        """The private reply to whoever answered."""
        seat = flow.seats[position]
        if flow.id not in play.campaign.flows:
            return notice(f"{seat.name} is in", "That was the last answer, and the result is on its way.")
        return notice(f"{seat.name} is in", "Sealed until everyone has answered.")

    def view(self, play: Play, viewer: Viewer, flow: Flow, ending: Ending | None) -> FlowView:
        dms_are_public = not self.sealed and not all(is_hidden(play, seat) for seat in flow.seats)
        return FlowView(
            title=self.title(play, viewer, flow),
            task=flow.task if dms_are_public else Task(note=flow.task.note, time=flow.task.time),
            seats=seat_views(play, viewer, flow, ending),
            visibility=flow.visibility,
            public=viewer.is_table,
            deadline=None if ending else flow.deadline,
            controls=None if ending else self.controls(flow),
            ending=ending,
            remark="Adjust lets you use another skill." * (not ending and self.lets_others_choose(play, flow)),
        )

    def show(self, play: Play, flow: Flow, *, first: bool) -> None:
        """Post an open flow's card, or bring it up to date."""
        card = replace(self.view(play, play.table, flow, None), pings=all_debtors(play, flow))
        play.post_card(flow, card, refresh=not first)

    def show_end(self, play: Play, flow: Flow, ending: Ending, *, had_card: bool) -> None:
        """Nobody sees an edit far up the thread, so the end is a new message too."""
        view = self.view(play, play.table, flow, ending)
        if had_card:
            closed = notice(view.title, "Finished; the result is below.", public=True) if self.sealed else view
            play.post_card(flow, closed, refresh=True)
            view = replace(view, detailed=self.sealed, card=None if self.sealed else card_link(play, flow, "The rolls"))
        play.post(replace(view, pings=involved(play, flow)), flow.channel_id)
        if any(seat.roll and seat.roll.reading.total is None for seat in view.seats):
            play.tell_gms(self.view(play, play.gms, flow, ending), asker_too=True)
