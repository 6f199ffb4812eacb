"""Starting a flow: whoever needs no tap answers at once, and the rest are asked."""

from dataclasses import dataclass

from bot.services.acting import split_names
from bot.services.flows.engine import advance
from bot.services.flows.procedure import Answer, procedure_of
from bot.services.flows.seats import introduce, needs_no_tap, seat_for, shared_task
from bot.services.flows.views import owner_of
from bot.services.notices import Moment, Notice, notice
from bot.services.play import Play
from bot.services.tasks import Choice, ask
from bot.store.flows import Flow, Role, Seat
from rules.checks import Question
from rules.refusal import Refusal, listing
from rules.tasks import Task

CHOOSE = "flow-choose"


@dataclass(frozen=True, slots=True)
class PendingAnswer:
    flow_id: int
    character_id: int
    talent: str | None
    choices: tuple[Task, ...]


def ask_about(play: Play, question: Question, flow: Flow, position: int, talent: str | None) -> Choice:
    return ask(
        play,
        question,
        CHOOSE,
        PendingAnswer(flow.id, flow.seats[position].character_id or 0, talent, tuple(t for _, t in question.choices)),
    )


def rivals_for(play: Play, actor: Seat | None, against: str) -> list[Seat]:
    rivals = list(dict.fromkeys(seat_for(play, name, Role.OTHER) for name in split_names(against)))
    for rival in rivals:
        if actor and rival.character_id and (rival.character_id, rival.name) == (actor.character_id, actor.name):
            raise Refusal(f"{rival.name} cannot be on both sides. Name someone else in against.")
        if not play.is_gm and owner_of(play, rival) == play.asker.user_id:
            raise Refusal(f"{rival.name} is yours too, and a player enters one character. Ask the GM to start it.")
    return rivals


def rivals_task(play: Play, task: Task, typed: str | None, rivals: list[Seat]) -> Task:
    theirs = shared_task(play, typed, rivals) if typed else task.bare
    if theirs.target is not None:
        raise Refusal("The other side has no difficulty of its own. Leave it out of their_task.")
    if (theirs.dms or theirs.edges) and not play.is_gm:
        raise Refusal("A player cannot set the other side's DMs or edge. They add their own, with Adjust.")
    return theirs


def start(play: Play, flow: Flow, talent: str | None = None, *, answering: bool = True) -> object:
    """The reply is private, since a starter's options may hold secrets; the card is posted separately."""
    introduce(play, list(flow.seats))
    procedure, question = procedure_of(flow), None
    for position, seat in enumerate(flow.seats):
        own = seat.role is Role.ACTOR
        if answering and needs_no_tap(play, seat):
            answer = Answer(talent=talent if own else None, unattended=owner_of(play, seat) is None)
            try:
                flow = procedure.answer(play, flow, position, answer)
            except Question as asked:
                question = ask_about(play, asked, flow, position, talent)
        elif own and talent:
            raise Refusal(f"{seat.name} invokes a talent when they answer, with Adjust.")
    flow = advance(play, flow)
    return question or started(play, flow)


def started(play: Play, flow: Flow) -> Notice:
    title = procedure_of(flow).title(play, play.viewer, flow)
    if flow.id not in play.campaign.flows:
        return notice(title, "Nobody had to be asked, so the result is on its way.")
    waiting = listing(flow.owed_names, "and")
    ends = (" The deadline is ", Moment(flow.deadline), ".") if flow.deadline else ()
    return notice(title, (f"Waiting for {waiting}.", *ends), "/waiting shows how it stands.")
