"""What people do to an open flow, by button or by `/answer`."""

import re
from dataclasses import dataclass, replace

from bot.services.acting import acting, active, handle_of, still_acting
from bot.services.flows.engine import advance, end, open_flow
from bot.services.flows.procedure import THE_GM, Answer, procedure_of
from bot.services.flows.seats import character_of, improvised, stand_in_for
from bot.services.flows.starting import PendingAnswer, ask_about
from bot.services.flows.views import Ending, debtors, involved
from bot.services.notices import Notice, notice
from bot.services.play import Play
from bot.services.rolling import awake_talents
from bot.services.tasks import TaskOptions, read_for
from bot.store.flows import Flow, Role, Standing
from rules.checks import Question
from rules.refusal import Refusal, listing, quote


@dataclass(frozen=True, slots=True)
class Typed:
    """An Adjust form, or the same in `/answer`'s options."""

    task: str = ""
    talent: str = ""
    boost: str = ""
    character: str = ""
    note: str = ""


@dataclass(frozen=True, slots=True)
class AdjustForm:
    flow_id: int
    title: str
    blanks: tuple[str, ...]
    # Those that the character could invoke.
    talents: tuple[str, ...]


def knows_of(play: Play, flow: Flow) -> bool:
    return not flow.secret or play.is_gm or play.asker.user_id in involved(play, flow)


def known_flow(play: Play, flow_id: int) -> Flow:
    flow = open_flow(play, flow_id)
    return flow if knows_of(play, flow) else open_flow(play, 0)


def owed_by_asker(play: Play, flow: Flow) -> list[int]:
    """Their active character's seat first, and a referee's last."""
    mine = [i for i in flow.owed if play.asker.user_id in debtors(play, flow.seats[i])]
    playing = active(play, play.asker.user_id) if len(mine) > 1 else None
    return sorted(
        mine, key=lambda i: (flow.seats[i].role is Role.REFEREE, flow.seats[i].character_id != (playing and playing.id))
    )


def _seat(play: Play, flow: Flow, name: str | None, *, joining: bool = False) -> tuple[Flow, int]:
    """The seat that the asker answers for: one that they owe, one that a GM names, or a new one."""
    if name and not improvised(play, name):
        character_id = acting(play, name).id
        owed = [i for i in flow.owed if flow.seats[i].character_id == character_id]
    else:
        owed = [] if name or joining else owed_by_asker(play, flow)
    if not owed and not name and play.is_gm and procedure_of(flow).gm_may_answer:
        owed = flow.owed
    if owed:
        return flow, owed[0]
    if joined := procedure_of(flow).join(play, flow, name):
        return joined, len(joined.seats) - 1
    done = [
        s.name
        for s in flow.seats
        if s.standing is not Standing.OWED and s.character_id and play.asker.user_id in debtors(play, s)
    ]
    waiting = listing(flow.owed_names, "and") if flow.owed else "nobody"
    why = f"{done[0]} has answered already, and each answers once." if done else "Nothing is asked of you here."
    advice = " To roll for someone, press More." if play.is_gm else ""
    raise Refusal(f"{why} It is waiting for {waiting}.{advice}")


def answer(play: Play, flow_id: int, typed: Typed, *, joining: bool = False) -> object:
    """`joining` is the Join button, with which a leader cannot finish by mistake."""
    before = known_flow(play, flow_id)
    flow, position = _seat(play, before, typed.character.strip() or None, joining=joining)
    if typed.boost.strip() and "boost" not in procedure_of(flow).adjustable(play, flow):
        raise Refusal("A boost counts only in a tug.")
    if not re.fullmatch(r"\s*(\+?[0-9]{1,6})?\s*", typed.boost):
        raise Refusal(f"A boost is a number of points, such as 2, not {quote(typed.boost)}.")
    extra = read_for(
        play, filter(None, [character_of(play, flow.seats[position])]), typed.task, TaskOptions(note=typed.note or None)
    )
    return _answer(
        play, flow, position, Answer(extra, typed.talent, int(typed.boost.strip() or 0), named=bool(typed.character))
    )


def answer_for(play: Play, flow_id: int, position: int) -> object:
    """A GM rolls for one who is silent."""
    play.require_gm("roll for someone else")
    flow = open_flow(play, flow_id)
    if position not in flow.owed:
        raise Refusal("They have answered already. /waiting shows who has not.")
    return _answer(play, flow, position, Answer(unattended=True))


def confirm(play: Play, flow_id: int) -> object:
    play.require_gm("confirm a difficulty")
    flow = open_flow(play, flow_id)
    position = next((i for i in flow.owed if flow.seats[i].role is Role.REFEREE), None)
    if position is None:
        raise Refusal("The difficulty is already settled.")
    return _answer(play, flow, position, Answer())


async def choose(play: Play, key: str, choice: int) -> object:
    pending = await play.take_draft(key, PendingAnswer)
    flow = open_flow(play, pending.flow_id)
    character = still_acting(play, pending.character_id)
    flow, position = _seat(play, flow, handle_of(play, character))
    return _answer(play, flow, position, Answer(talent=pending.talent, chosen=pending.choices[choice]))


def _answer(play: Play, flow: Flow, position: int, given: Answer) -> object:
    procedure, seat = procedure_of(flow), flow.seats[position]
    try:
        flow = procedure.answer(play, flow, position, replace(given, stand_in=stand_in_for(play, seat)))
    except Question as question:
        return ask_about(play, question, flow, position, given.talent)
    flow = advance(play, flow)
    if seat.role is Role.REFEREE:
        return notice("Difficulty confirmed", procedure.title(play, play.viewer, flow))
    return procedure.receipt(play, flow, position)


def adjust(play: Play, flow_id: int) -> AdjustForm:
    flow = known_flow(play, flow_id)
    procedure = procedure_of(flow)
    if procedure.controls(flow).finish:
        character, referee = active(play, play.asker.user_id), False
    else:
        seat = flow.seats[_seat(play, flow, None)[1]]
        character, referee = character_of(play, seat), seat.role is Role.REFEREE
    held = awake_talents(play, character) if character else ()
    talents = tuple(one.talent.name for one in held if any(effect.invoked for effect in one.talent.effects))
    blanks = tuple(blank for blank in procedure.adjustable(play, flow) if talents or blank != "talent")
    return AdjustForm(
        flow.id, procedure.title(play, play.viewer, flow), ("difficulty",) if referee else blanks, talents
    )


def decline(play: Play, flow_id: int, name: str | None = None) -> Notice:
    flow = known_flow(play, flow_id)
    procedure = procedure_of(flow)
    if not procedure.declinable:
        raise Refusal("This cannot be declined. If it no longer applies, ask the GM to call it off.")
    flow, position = _seat(play, flow, name)
    if flow.seats[position].role is Role.REFEREE:
        raise Refusal("Confirm the difficulty, change it with Adjust, or call the whole thing off under More.")
    advance(play, procedure.withdraw(play, flow, position, "declined"))
    return notice(f"{flow.seats[position].name} declines", procedure.title(play, play.viewer, flow))


def finish(play: Play, flow_id: int) -> object:
    """A team's leader rolls; or a GM rolls for everyone who is silent."""
    flow = known_flow(play, flow_id)
    procedure = procedure_of(flow)
    if not play.is_gm:
        if procedure.controls(flow).finish and (mine := owed_by_asker(play, flow)):
            return _answer(play, flow, mine[0], Answer())
        raise Refusal("Only a GM, or a team's leader who has not yet rolled, can finish this.")
    silent = listing(flow.owed_names, "and") if flow.owed else "nobody"
    advance(play, procedure.stand_in(play, flow, THE_GM))
    return notice(procedure.title(play, play.viewer, flow), f"You stood in for {silent}.")


def cancel(play: Play, flow_id: int) -> Notice:
    flow = known_flow(play, flow_id)
    procedure = procedure_of(flow)
    procedure.require_may_call_off(play, flow)
    end(play, procedure.call_off(play, flow), Ending("Called off", called_off=True))
    return notice("Called off", procedure.title(play, play.viewer, flow))
