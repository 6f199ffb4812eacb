"""An opposed task: one acts, and one hinders."""

from bot.core.campaign import Campaign
from bot.core.flows import engine, people, starting, tasks
from bot.core.flows.model import Flow, Role, Standing
from bot.core.flows.views import Ending
from bot.core.gate import Viewer
from bot.core.play import Play
from bot.core.views import Choice, Posted
from bot.features.contests.model import Attempter, OpposedState
from bot.features.contests.sealed import SealedProcedure, referee_for, rivals_task, roll_of, target_for, unseal
from rules.contests import compare_effects, opposed_attempt
from rules.refusal import Refusal

ACTOR, OPPONENT = 0, 1
OpposedFlow = Flow[OpposedState]


class Opposed(SealedProcedure[OpposedState], payload=OpposedState):
    declined = "declined"

    def title(self, play: Play, viewer: Viewer, flow: OpposedFlow) -> str:
        return f"Opposed: {flow.payload.task.subject} · {tasks.difficulty(play, flow.payload.task)}"

    def is_over(self, flow: OpposedFlow) -> bool:
        return not flow.owed or flow.seats[ACTOR].standing is Standing.OUT

    def check(self, campaign: Campaign, flow: OpposedFlow) -> bool:
        return super().check(campaign, flow) and sorted(flow.payload.attempters) == [ACTOR, OPPONENT]

    def decide(self, play: Play, flow: OpposedFlow) -> tuple[OpposedFlow, Ending]:
        actor, opponent = (flow.payload.attempters[position].hand for position in (ACTOR, OPPONENT))
        name, target = flow.seats[ACTOR].name, target_for(flow, ACTOR)
        if actor is None:
            return self.unseal_thrown(play, flow), Ending(f"{name} does not try", called_off=True)
        if opponent is None:
            flow = unseal(play, flow, ACTOR, actor.attempt(target, play.rules))
            return flow, Ending(f"Unopposed, {name} {'succeeds' if roll_of(flow, ACTOR).success else 'fails'}")
        if play.rules.shares_one_roll:
            attempt = opposed_attempt(actor, opponent, flow.seats[OPPONENT].name, target, play.rules)
            flow = unseal(play, flow, ACTOR, attempt)
            lead: int | None = 1 if roll_of(flow, ACTOR).success else -1
        else:
            flow = unseal(play, flow, ACTOR, actor.attempt(target, play.rules))
            flow = unseal(play, flow, OPPONENT, opponent.attempt(target_for(flow, OPPONENT), play.rules))
            lead = compare_effects(roll_of(flow, ACTOR), roll_of(flow, OPPONENT))
        return flow, _verdict(name, flow.seats[OPPONENT].name, lead, succeeded=bool(roll_of(flow, ACTOR).success))


def _verdict(actor: str, opponent: str, lead: int | None, *, succeeded: bool) -> Ending:
    """`lead` is as `compare_effects` gives it."""
    if lead is None:
        return Ending(f"{actor} fails, so nobody wins", decided_by=ACTOR)
    if lead == 0:
        return Ending(f"A draw between {actor} and {opponent}", drawn=True)
    if lead > 0:
        return Ending(f"{actor} wins against {opponent}", (ACTOR,))
    return Ending(f"{actor} {'is outdone' if succeeded else 'fails'}; {opponent} holds", (OPPONENT,))


async def opposed(
    play: Play,
    typed: str,
    against: str,
    their_task: str | None,
    deadline: str | None,
    name: str | None,
    talent: str | None,
) -> Choice | Posted:
    actor = starting.entrant(play, name, own=True)
    rivals = await starting.rivals_of(play, actor, against)
    if len(rivals) > 1:
        raise Refusal("In an opposed task one acts and one hinders. For more, use /contest.")
    task = tasks.shared_task(play, typed, [actor])
    theirs = rivals_task(play, task, their_task, rivals)
    state = OpposedState(task, {ACTOR: Attempter(task), OPPONENT: Attempter(theirs)})
    seats = [people.seat_of(actor, Role.ACTOR), people.seat_of(rivals[0]), *referee_for(play, task)]
    return await starting.start(play, engine.new_flow(play, state, seats, deadline), talent)
