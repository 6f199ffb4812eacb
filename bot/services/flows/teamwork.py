"""Teamwork: others join, and the leader finishes it."""

from dataclasses import replace

from bot.services import limits
from bot.services.flows.engine import new_flow
from bot.services.flows.procedure import Answer, Procedure
from bot.services.flows.seats import (
    commit,
    confirm_difficulty,
    decide,
    difficulty,
    hand_for,
    introduce,
    needs_referee,
    seat_for,
    shared_task,
    unseal,
)
from bot.services.flows.starting import start
from bot.services.flows.views import Controls, Ending, FlowView, owner_of
from bot.services.gate import Viewer
from bot.services.play import Play
from bot.store.flows import Flow, Role, Standing
from rules.contests import chain_dm, team_attempt
from rules.refusal import Refusal, within
from rules.rolls import Modifier
from rules.rule_set import AVERAGE

LEADER = 0


class Teamwork(Procedure):
    kind = "teamwork"

    def title(self, play: Play, viewer: Viewer, flow: Flow) -> str:
        return f"Teamwork: {flow.task.subject} · {difficulty(play, flow)}"

    def join(self, play: Play, flow: Flow, name: str | None) -> Flow:
        seat = seat_for(play, name, Role.OTHER, own=True)
        team = [member for member in flow.seats if member.role is not Role.REFEREE]
        if seat.character_id and seat.character_id in (member.character_id for member in team):
            leads = " The leader rolls with Finish." if seat.character_id == team[LEADER].character_id else ""
            raise Refusal(f"{seat.name} is already in the team.{leads}")
        if not play.is_gm and play.asker.user_id in (owner_of(play, member) for member in team):
            raise Refusal("A player enters one character, and one of yours is in the team already.")
        if flow.seats[LEADER].standing is not Standing.OWED:
            raise Refusal(f"{flow.seats[LEADER].name} has closed the team.")
        if len(team) >= (flow.limit or limits.SEATS):
            raise Refusal(f"The team is full, at {len(team)}.")
        introduce(play, [seat])
        return replace(flow, seats=(*flow.seats, replace(seat, task=flow.task.bare)))

    def answer(self, play: Play, flow: Flow, position: int, answer: Answer) -> Flow:
        seat, chain = flow.seats[position], not play.rules.shares_one_roll
        if seat.role is Role.REFEREE:
            return confirm_difficulty(flow, position, answer)
        task = decide(play, flow, seat, answer, free_choice=chain and position != LEADER)
        return commit(play, flow, position, task, hand_for(play, seat, task, answer), answer, throws=chain)

    def lets_others_choose(self, play: Play, flow: Flow) -> bool:
        return not play.rules.shares_one_roll

    def is_over(self, flow: Flow) -> bool:
        return not flow.owed or flow.seats[LEADER].standing is Standing.OUT

    def conclude(self, play: Play, flow: Flow) -> tuple[Flow, Ending]:
        leader, target = flow.seats[LEADER].hand, flow.task.target or AVERAGE
        flow = self._unseal_helpers(play, flow)
        if leader is None:
            return flow, Ending("The team has no leader", called_off=True)
        helpers = [seat for seat in flow.seats[1:] if seat.hand]
        if play.rules.shares_one_roll:
            attempt = team_attempt(leader, [seat.hand for seat in helpers if seat.hand], target, play.rules)
        else:
            links = (
                Modifier(s.name, chain_dm(s.roll.roll.effect or 0), concealed=s.roll.concealed)
                for s in helpers
                if s.roll
            )
            attempt = leader.attempt(target, play.rules, *links)
        flow = unseal(play, flow, LEADER, attempt)
        roll = flow.seats[LEADER].roll
        return flow, Ending(f"The team {'succeeds' if roll and roll.roll.success else 'fails'}")

    def call_off(self, play: Play, flow: Flow) -> Flow:
        return self._unseal_helpers(play, flow)

    def _unseal_helpers(self, play: Play, flow: Flow) -> Flow:
        for position, seat in enumerate(flow.seats):
            if position != LEADER and seat.faces and seat.hand:
                flow = unseal(play, flow, position, seat.hand.attempt(AVERAGE, play.rules))
        return flow

    def binds(self, flow: Flow) -> bool:
        return any(seat.faces for seat in flow.seats)

    def controls(self, flow: Flow) -> Controls:
        return replace(super().controls(flow), verb="Join", finish=True)

    def adjustable(self, play: Play, flow: Flow) -> tuple[str, ...]:
        return (*super().adjustable(play, flow), *(["character"] if play.is_gm else []))

    def view(self, play: Play, viewer: Viewer, flow: Flow, ending: Ending | None) -> FlowView:
        room = f", up to {flow.limit} in all" if flow.limit else ""
        invitation = f"Join to help{room}. {flow.seats[LEADER].name} or the GM presses Finish to roll."
        view = super().view(play, viewer, flow, ending)
        return view if ending else replace(view, remark=f"{invitation} {view.remark}".strip())


def teamwork(play: Play, typed: str, limit: int | None, deadline: str | None, name: str | None) -> object:
    leader = seat_for(play, name, Role.ACTOR, own=True)
    task = shared_task(play, typed, [leader])
    flow = new_flow(play, Teamwork.kind, task, [replace(leader, task=task), *needs_referee(play, task)], deadline)
    size = None if limit is None else within(limit, 2, limits.SEATS, "A team's size")
    return start(play, replace(flow, limit=size), answering=False)
