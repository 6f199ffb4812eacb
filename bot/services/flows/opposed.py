"""An opposed task: one acts, and one hinders."""

from dataclasses import replace

from bot.services.flows.engine import new_flow
from bot.services.flows.procedure import Answer, Procedure
from bot.services.flows.seats import (
    commit,
    confirm_difficulty,
    decide,
    difficulty,
    hand_for,
    needs_referee,
    seat_for,
    shared_task,
    unseal,
)
from bot.services.flows.starting import rivals_for, rivals_task, start
from bot.services.flows.views import Ending
from bot.services.gate import Viewer
from bot.services.play import Play
from bot.store.flows import Flow, Role, Standing
from rules.contests import compare_effects, opposed_attempt
from rules.refusal import Refusal
from rules.rule_set import AVERAGE

ACTOR, OPPONENT = 0, 1


class Opposed(Procedure):
    kind = "opposed"
    declinable = True

    def title(self, play: Play, viewer: Viewer, flow: Flow) -> str:
        return f"Opposed: {flow.task.subject} · {difficulty(play, flow)}"

    def answer(self, play: Play, flow: Flow, position: int, answer: Answer) -> Flow:
        seat = flow.seats[position]
        if seat.role is Role.REFEREE:
            return confirm_difficulty(flow, position, answer)
        task = decide(
            play, flow, seat, answer, free_choice=self.lets_others_choose(play, flow) and position == OPPONENT
        )
        hand = hand_for(play, seat, task, answer)
        return commit(play, flow, position, task, hand, answer, throws=not play.rules.shares_one_roll)

    def lets_others_choose(self, play: Play, flow: Flow) -> bool:
        return not flow.by_gm

    def is_over(self, flow: Flow) -> bool:
        return not flow.owed or flow.seats[ACTOR].standing is Standing.OUT

    def conclude(self, play: Play, flow: Flow) -> tuple[Flow, Ending]:
        actor, opponent = flow.seats[ACTOR], flow.seats[OPPONENT]
        target = flow.task.target or AVERAGE
        if actor.hand is None:
            return self.call_off(play, flow), Ending(f"{actor.name} does not try", called_off=True)
        if opponent.hand is None:
            flow = unseal(play, flow, ACTOR, actor.hand.attempt(target, play.rules))
            return flow, Ending(f"Unopposed, {actor.name} {'succeeds' if _succeeded(flow) else 'fails'}")
        if play.rules.shares_one_roll:
            flow = unseal(
                play, flow, ACTOR, opposed_attempt(actor.hand, opponent.hand, opponent.name, target, play.rules)
            )
            lead: int | None = 1 if _succeeded(flow) else -1
        else:
            flow = unseal(play, flow, ACTOR, actor.hand.attempt(target, play.rules))
            flow = unseal(play, flow, OPPONENT, opponent.hand.attempt(AVERAGE, play.rules))
            lead = compare_effects(*(seat.roll.roll for seat in flow.seats if seat.roll))
        if not lead:
            return flow, Ending("A draw" if lead == 0 else f"{actor.name} fails, so nobody wins")
        winner = ACTOR if lead > 0 else OPPONENT
        return flow, Ending(f"{flow.seats[winner].name} wins", (winner,))

    def call_off(self, play: Play, flow: Flow) -> Flow:
        for position, target in ((ACTOR, flow.task.target or AVERAGE), (OPPONENT, AVERAGE)):
            if flow.seats[position].faces and (hand := flow.seats[position].hand):
                flow = unseal(play, flow, position, hand.attempt(target, play.rules))
        return flow


def _succeeded(flow: Flow) -> bool:
    roll = flow.seats[ACTOR].roll
    return bool(roll and roll.roll.success)


def opposed(
    play: Play,
    typed: str,
    against: str,
    their_task: str | None,
    deadline: str | None,
    name: str | None,
    talent: str | None,
) -> object:
    actor = seat_for(play, name, Role.ACTOR, own=True)
    rivals = rivals_for(play, actor, against)
    if len(rivals) > 1:
        raise Refusal("In an opposed task one acts and one hinders. For more, use /contest.")
    task = shared_task(play, typed, [actor])
    opponent = replace(rivals[0], task=rivals_task(play, task, their_task, rivals))
    seats = [replace(actor, task=task), opponent, *needs_referee(play, task)]
    return start(play, new_flow(play, Opposed.kind, task, seats, deadline), talent)
