"""Opening, advancing and ending a flow. A flow ends exactly once, because ending it deletes it."""

from collections.abc import Iterable
from dataclasses import replace

from bot.services import limits
from bot.services.asker import NOBODY
from bot.services.durations import read_duration, write_duration
from bot.services.flows.procedure import procedure_of
from bot.services.flows.views import Ending
from bot.services.play import Play
from bot.store.flows import Flow, Role, Seat
from bot.store.state import HOUR
from rules.refusal import Refusal, within
from rules.tasks import Task

# Or a player could have the bot roll for an opponent before they can choose a task, or decline.
_SHORTEST_FOR_PLAYERS = 12 * HOUR


def new_flow(play: Play, kind: str, task: Task, seats: Iterable[Seat], deadline: str | None) -> Flow:
    """Not yet stored: adjust it, then pass it to `advance`."""
    play.require_table()
    # Secret flows are counted apart, so that a refusal says nothing of them.
    known = sum(not flow.secret or flow.starter_id == play.asker.user_id for flow in play.campaign.flows.values())
    limits.room_for_one_more(known, limits.OPEN_FLOWS, "open requests and contests")
    flow = Flow(play.next_flow_id(), kind, play.asker.channel_id, play.asker.user_id, play.now, task, tuple(seats))
    within(len(flow.seats), 0, limits.SEATS, "The number of characters")
    allowed = time_allowed(play, deadline)
    shortest = min(_SHORTEST_FOR_PLAYERS, play.setup.settings.deadline or _SHORTEST_FOR_PLAYERS)
    if allowed and allowed < shortest and not play.is_gm and any(seat.role is Role.OTHER for seat in flow.seats):
        raise Refusal(f"Give the other side at least {write_duration(shortest)} to answer. Only a GM can allow less.")
    return restart_clock(play, replace(flow, by_gm=play.is_gm), allowed)


def time_allowed(play: Play, deadline: str | None) -> int | None:
    return read_duration(deadline, "a deadline") if deadline else play.setup.settings.deadline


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
        flow = play.campaign.flows[flow_id]
        if play.asker.user_id != NOBODY and not play.is_gm and procedure_of(flow).binds(flow):
            title = procedure_of(flow).title(play, play.viewer, flow)
            raise Refusal(f"“{title}” is waiting for this character. Settle it first, with /answer.")
        advance(play, flow)


def _owed_by_retired(play: Play, flow: Flow) -> int | None:
    owed = ((i, flow.seats[i].character_id) for i in flow.owed)
    return next((i for i, who in owed if who and play.campaign.characters[who].retired), None)
