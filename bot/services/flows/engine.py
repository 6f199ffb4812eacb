"""Opening, advancing and ending a flow. A flow ends exactly once, because ending it deletes it."""

from collections.abc import Iterable
from dataclasses import replace

from bot.services import limits
from bot.services.durations import read_duration
from bot.services.flows.procedure import procedure_of
from bot.services.flows.views import Ending
from bot.services.play import Play
from bot.store.flows import Flow, Seat
from rules.refusal import Refusal, within
from rules.tasks import Task


def new_flow(play: Play, kind: str, task: Task, seats: Iterable[Seat], deadline: str | None) -> Flow:
    """Not yet stored: adjust it, then pass it to `advance`."""
    # Secret flows are counted apart, so that a refusal says nothing of them.
    known = sum(not flow.secret or flow.starter_id == play.asker.user_id for flow in play.campaign.flows.values())
    limits.room_for_one_more(known, limits.OPEN_FLOWS, "open requests and contests")
    flow = Flow(play.next_flow_id(), kind, play.asker.channel_id, play.asker.user_id, play.now, task, tuple(seats))
    within(len(flow.seats), 0, limits.SEATS, "The number of characters")
    allowed = read_duration(deadline, "a deadline") if deadline else play.setup.settings.deadline
    return restart_clock(play, replace(flow, by_gm=play.is_gm), allowed)


def restart_clock(play: Play, flow: Flow, allowed: int | None) -> Flow:
    reminder = play.setup.settings.reminder
    return replace(
        flow,
        started_at=play.now,
        deadline=play.now + allowed if allowed else None,
        remind_at=play.now + reminder if reminder else None,
        reminded=(),
    )


def open_flow(play: Play, flow_id: int) -> Flow:
    if flow := play.campaign.flows.get(flow_id):
        return flow
    raise Refusal("That has finished, so no dice were rolled. /waiting shows what is still open.")


def advance(play: Play, flow: Flow) -> Flow:
    """Store a new or changed flow and show it; or end it, if nothing more is needed."""
    procedure, first = procedure_of(flow), flow.id not in play.campaign.flows
    while (retired := _owed_by_retired(play, flow)) is not None:
        flow = procedure.withdraw(play, flow, retired, "retired")
    if procedure.is_over(flow):
        flow, ending = procedure.conclude(play, flow)
        end(play, flow, ending)
        if following := procedure.follow_on(play, flow):
            advance(play, following)
    else:
        play.put_flow(flow)
        procedure.show(play, flow, first=first)
    return flow


def end(play: Play, flow: Flow, ending: Ending) -> None:
    had_card = flow.id in play.campaign.flows
    play.end_flow(flow.id)
    procedure_of(flow).show_end(play, flow, ending, had_card=had_card)


def release_retired(play: Play) -> None:
    for flow_id in [flow.id for flow in play.campaign.flows.values() if _owed_by_retired(play, flow) is not None]:
        advance(play, play.campaign.flows[flow_id])


def _owed_by_retired(play: Play, flow: Flow) -> int | None:
    owed = ((i, flow.seats[i].character_id) for i in flow.owed)
    return next((i for i, who in owed if who and play.campaign.characters[who].retired), None)
