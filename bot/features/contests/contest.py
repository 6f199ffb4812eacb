"""A contest: everyone rolls, and the highest total wins."""

from dataclasses import replace

from bot.core import cast, rolling
from bot.core.cast import Actor
from bot.core.flows import engine, people, starting, tasks
from bot.core.flows.model import Flow, Role, Standing
from bot.core.flows.views import Ending
from bot.core.gate import Viewer
from bot.core.play import Play
from bot.core.views import Choice, Posted
from bot.features.contests.model import Attempter, ContestState
from bot.features.contests.sealed import SealedProcedure, rivals_task, roll_of, unseal
from rules.characteristics import Characteristic, Means
from rules.checks import whole_score
from rules.contests import Hand, contest_hand, highest, second_bonus, uses_whole_score
from rules.refusal import Refusal, listing
from rules.tasks import Task

ContestFlow = Flow[ContestState]


class Contest(SealedProcedure[ContestState], payload=ContestState):
    declined = "declined"

    def title(self, play: Play, viewer: Viewer, flow: ContestFlow) -> str:
        state = flow.payload
        return f"Contest: {state.task.subject}" + (f", with {state.second}" if state.second else "")

    def each_throws(self, play: Play) -> bool:
        return True

    def hand(self, play: Play, flow: ContestFlow, actor: Actor, task: Task, talent: str | None) -> Hand:
        _require_comparable(play, flow.payload.task, task)
        hand, second = super().hand(play, flow, actor, task, talent), flow.payload.second
        if actor.character is None:
            return hand
        sheet = rolling.sheet_for(play, actor, task)
        # With no rating, as with no sheet, there is no second score to compare.
        compares = not rolling.lacks_wealth(play, actor, Task(characteristic=second))
        score = whole_score(second, sheet) if second and compares else None
        return replace(contest_hand(hand, task, sheet, play.rules), second=score)

    def is_over(self, flow: ContestFlow) -> bool:
        return not flow.owed or sum(seat.standing is not Standing.OUT for seat in flow.seats) < 2

    def decide(self, play: Play, flow: ContestFlow) -> tuple[ContestFlow, Ending]:
        left = [i for i, seat in enumerate(flow.seats) if seat.standing is not Standing.OUT]
        if len(left) < 2:
            ending = Ending("No contest: nobody is left to stand against", called_off=True)
            return self.unseal_thrown(play, flow), ending
        flow = _unseal(play, flow, left)
        best = tuple(left[i] for i in highest([roll_of(flow, position).total for position in left]))
        names = listing((flow.seats[i].name for i in best), "and")
        return flow, Ending(f"{names} wins", best) if len(best) == 1 else Ending(f"A draw between {names}", drawn=True)

    def unseal_thrown(self, play: Play, flow: ContestFlow) -> ContestFlow:
        return _unseal(play, flow, [position for position, one in flow.payload.attempters.items() if one.faces])


async def contest(
    play: Play,
    typed: str,
    against: str,
    their_task: str | None,
    second: Characteristic | Means | None,
    deadline: str | None,
    name: str | None,
    talent: str | None,
) -> Choice | Posted:
    # A GM with no character of their own in it sets the others against each other.
    onlooker = play.is_gm and not name and not cast.playing(play, play.asker.user_id)
    actor = None if onlooker else starting.entrant(play, name, own=True)
    rivals = await starting.rivals_of(play, actor, against)
    engine.require_room(play, len(rivals) + bool(actor))
    if actor is None and (len(rivals) < 2 or their_task or talent):
        raise Refusal("Name the first side in the character option, or put two or more in against with one task.")
    task = tasks.shared_task(play, typed, [actor] if actor else rivals)
    if task.target is not None:
        raise Refusal("A contest has no difficulty: the highest total wins. To act against one, use /opposed.")
    if second and not uses_whole_score(task, play.rules):
        raise Refusal(
            "A second characteristic counts only in a Classic contest on a characteristic alone, such as str."
        )
    for one in [actor] if actor else rivals:
        rolling.require_wealth(play, one, Task(characteristic=second))
    theirs = rivals_task(play, task, their_task, rivals) if actor else task
    _require_comparable(play, task, theirs)
    seats = [*([people.seat_of(actor, Role.ACTOR)] if actor else []), *map(people.seat_of, rivals)]
    attempters = {i: Attempter(task if seat.role is Role.ACTOR else theirs) for i, seat in enumerate(seats)}
    flow = engine.new_flow(play, ContestState(task, attempters, second), seats, deadline)
    return await starting.start(play, flow, talent)


def _unseal(play: Play, flow: ContestFlow, positions: list[int]) -> ContestFlow:
    hands = {position: one.hand for position, one in flow.payload.attempters.items() if one.hand}
    for position in positions:
        rivals = [hand for i, hand in hands.items() if i != position]
        bonus = second_bonus(hands[position], rivals, f"twice the {flow.payload.second}") if rivals else ()
        flow = unseal(play, flow, position, hands[position].attempt(None, play.rules, *bonus))
    return flow


def _require_comparable(play: Play, first: Task, second: Task) -> None:
    if uses_whole_score(first, play.rules) != uses_whole_score(second, play.rules):
        raise Refusal("A whole score cannot be set against a skill's DMs. Both sides use a skill, or neither does.")
