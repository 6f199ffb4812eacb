"""Starting a flow: who sits in it, who answers at once, and the reply to whoever started it."""

import re
from dataclasses import replace

from bot.core import cast, rolling
from bot.core.cast import Actor
from bot.core.flows import engine, people
from bot.core.flows.model import AnyFlow, Role, Seat
from bot.core.flows.procedure import Answer, procedure_of
from bot.core.flows.views import CHOOSE
from bot.core.frozen import Frozen
from bot.core.pacing import paced
from bot.core.play import Play
from bot.core.views import Choice, Notice, Posted, Time, notice
from rules.bounds import NAME
from rules.checks import Question
from rules.names import LONGEST_TYPED_NAME, Unknown, exact_key, plain, without_hints
from rules.refusal import Refusal, listing
from rules.task_strings import typed_dm
from rules.tasks import Task

_IMPROVISED = re.compile(r"(?P<name>.*\S)\s+\(?(?P<dm>[-+]\s*[0-9]{1,6})\)?|(?P<joined>.*\S)(?P<plus>\+[0-9]{1,6})")


class PendingAnswer(Frozen):
    """An answer that waits for its speciality to be picked."""

    flow_id: int
    position: int
    talent: str | None
    choices: tuple[Task, ...]
    finishing: bool = False
    # For someone who is joining, and so has no seat yet.
    joiner: Seat | None = None


def improvised(play: Play, typed: str) -> Actor | None:
    """The opponent that `Guard +1` makes up, unless that is some character's whole name."""
    found = _IMPROVISED.fullmatch(plain(without_hints(typed)[:LONGEST_TYPED_NAME])[:LONGEST_TYPED_NAME].strip())
    if not found or any(exact_key(c.name) == exact_key(found[0]) for c in play.viewer.characters()):
        return None
    play.require_gm("improvise an opponent or set another side's DMs")
    dm = typed_dm(int("".join((found["dm"] or found["plus"]).split())))
    name = NAME.name(found["name"] or found["joined"], "An opponent's name")
    if any(exact_key(c.name) == exact_key(name) and not c.retired for c in play.viewer.characters()):
        raise Refusal(
            f"{name} has a sheet, which a flat DM would replace. Name them alone and put the DM in their task."
        )
    return Actor.improvised(name, dm.value)


def entrant(play: Play, typed: str | None, *, own: bool = False) -> Actor:
    """Whoever is named for a seat. `own` takes one that the asker controls, by default whom they play here."""
    if typed and (made_up := improvised(play, typed)):
        return made_up
    if typed and (play.is_gm or not own):
        for one in cast.present(play):
            if one.keeps_own_wounds and exact_key(one.name) == cast.key_of(typed):
                return cast.actor_of(play, one)
    try:
        return Actor.of(cast.acting(play, typed) if own else cast.named(play, typed or ""))
    except Unknown as unknown:
        advice = " To improvise someone, add a DM: Guard +1." if play.is_gm else ""
        raise Refusal(f"{unknown}{advice}") from None


async def rivals_of(play: Play, actor: Actor | None, against: str) -> list[Actor]:
    named = [entrant(play, name) async for name in paced(cast.split_names(against))]
    rivals = list({people.seat_of(rival): rival for rival in named}.values())
    for rival in rivals:
        if actor and rival.character and rival.wounds_record == actor.wounds_record:
            raise Refusal(f"{rival.name} cannot be on both sides. Name someone else in against.")
        if not play.is_gm and rival.owner_id == play.asker.user_id:
            raise Refusal(f"{rival.name} is yours too, and a player enters one character. Ask the GM to start it.")
    return rivals


def needs_no_tap(play: Play, seat: Seat) -> bool:
    """Whether the seat is answered as the flow starts: the starter's own side, and for a GM every NPC's."""
    if seat.role is Role.REFEREE:
        return False
    owner_id = people.owner_of(play, seat)
    return play.is_gm if owner_id is None else owner_id == play.asker.user_id and seat.role is Role.ACTOR


def ask_about(play: Play, question: Question, flow: AnyFlow, position: int, answer: Answer) -> Choice:
    stored = play.campaign.flows.get(flow.id, flow)
    joiner = flow.seats[position] if position >= len(stored.seats) else None
    pending = PendingAnswer(flow.id, position, answer.talent, question.tasks, answer.finishing, joiner)
    return rolling.ask(play, question, CHOOSE, pending)


async def start(play: Play, flow: AnyFlow, talent: str | None = None) -> Choice | Posted:
    """Open a new flow, answering at once for those who need no tap."""
    people.introduce(play, flow)
    procedure, question = procedure_of(flow), None
    async for position, seat in paced(enumerate(flow.seats)):
        own = seat.role is Role.ACTOR
        if needs_no_tap(play, seat):
            answer = Answer(talent=talent if own else None, unattended=people.owner_of(play, seat) is None)
            try:
                flow = procedure.answer(play, flow, position, answer)
            except Question as asked:
                rolling.require_able(play, people.actor_in(play, seat))
                question = ask_about(play, asked, flow, position, replace(answer, talent=talent))
        elif own and talent:
            raise Refusal(f"{seat.name} invokes a talent when they answer, with Adjust.")
    flow = engine.advance(play, flow)
    return question or started(play, flow, secret_options=bool(talent))


def started(play: Play, flow: AnyFlow, *, secret_options: bool = False) -> Posted:
    """The reply to a flow's starter. Options that name a hidden NPC may hold its numbers."""
    seated = (people.actor_in(play, seat) for seat in flow.seats if seat.role is not Role.REFEREE)
    hidden = play.is_gm and any(actor.is_hidden for actor in seated)
    return Posted(_receipt(play, flow), secret_options or hidden or procedure_of(flow).keeps_secrets(flow))


def _receipt(play: Play, flow: AnyFlow) -> Notice:
    title = procedure_of(flow).title(play, play.viewer, flow)
    if flow.id not in play.campaign.flows:
        return notice(title, "Nobody had to be asked, so the result is on its way.")
    ends = (" The deadline is ", Time(flow.deadline), ".") if flow.deadline else ()
    return notice(title, (f"Waiting for {listing(flow.owed_names, 'and')}.", *ends), "/waiting shows how it stands.")
