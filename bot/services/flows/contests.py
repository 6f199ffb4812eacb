"""A contest: everyone rolls, and the highest total wins."""

from dataclasses import replace

from bot.services.acting import active
from bot.services.flows.engine import new_flow
from bot.services.flows.procedure import Answer, Procedure
from bot.services.flows.seats import character_of, commit, decide, hand_for, seat_for, shared_task, unseal
from bot.services.flows.starting import rivals_for, rivals_task, start
from bot.services.flows.views import Ending
from bot.services.gate import Viewer
from bot.services.play import Play
from bot.store.flows import Flow, Role, Standing
from rules.characteristics import Characteristic
from rules.contests import contest_hand, highest, second_bonus, uses_whole_score
from rules.refusal import Refusal, listing
from rules.tasks import Task


class Contest(Procedure):
    kind = "contest"
    declinable = True

    def title(self, play: Play, viewer: Viewer, flow: Flow) -> str:
        return f"Contest: {flow.task.subject}" + (f", with {flow.second}" if flow.second else "")

    def answer(self, play: Play, flow: Flow, position: int, answer: Answer) -> Flow:
        seat = flow.seats[position]
        task = decide(
            play, flow, seat, answer, free_choice=self.lets_others_choose(play, flow) and seat.role is Role.OTHER
        )
        _require_comparable(play, flow.task, task)
        hand = hand_for(play, seat, task, answer)
        if character := character_of(play, seat):
            second = character.sheet.score(flow.second) if flow.second else None
            hand = replace(contest_hand(hand, task, character.sheet, play.rules), second=second)
        return commit(play, flow, position, task, hand, answer, throws=True)

    def lets_others_choose(self, play: Play, flow: Flow) -> bool:
        return not flow.by_gm

    def is_over(self, flow: Flow) -> bool:
        return not flow.owed or sum(seat.standing is not Standing.OUT for seat in flow.seats) < 2

    def conclude(self, play: Play, flow: Flow) -> tuple[Flow, Ending]:
        left = [i for i, seat in enumerate(flow.seats) if seat.standing is not Standing.OUT]
        if len(left) < 2:
            return self.call_off(play, flow), Ending("No contest: nobody is left to stand against", called_off=True)
        flow = self._unseal(play, flow, left)
        totals = [roll.roll.total for i in left if (roll := flow.seats[i].roll)]
        best = tuple(left[i] for i in highest(totals))
        names = listing((flow.seats[i].name for i in best), "and")
        return flow, Ending(f"{names} wins", best) if len(best) == 1 else Ending(f"A draw between {names}")

    def call_off(self, play: Play, flow: Flow) -> Flow:
        return self._unseal(play, flow, [i for i, seat in enumerate(flow.seats) if seat.faces])

    def _unseal(self, play: Play, flow: Flow, positions: list[int]) -> Flow:
        hands = {i: seat.hand for i, seat in enumerate(flow.seats) if seat.hand}
        for position in positions:
            rivals = [hand for i, hand in hands.items() if i != position]
            bonus = second_bonus(hands[position], rivals, f"twice the {flow.second}") if rivals else ()
            flow = unseal(play, flow, position, hands[position].attempt(None, play.rules, *bonus))
        return flow


def contest(
    play: Play,
    typed: str,
    against: str,
    their_task: str | None,
    second: Characteristic | None,
    deadline: str | None,
    name: str | None,
    talent: str | None,
) -> object:
    # A GM with no character of their own in it sets the others against each other.
    onlooker = play.is_gm and not name and not active(play, play.asker.user_id)
    actor = None if onlooker else seat_for(play, name, Role.ACTOR, own=True)
    rivals = rivals_for(play, actor, against)
    if actor is None and (len(rivals) < 2 or their_task or talent):
        raise Refusal("Name the first side in the character option, or put two or more in against with one task.")
    task = shared_task(play, typed, [actor] if actor else rivals)
    if task.target is not None:
        raise Refusal("A contest has no difficulty: the highest total wins. To act against one, use /opposed.")
    if second and not uses_whole_score(task, play.rules):
        raise Refusal(
            "A second characteristic counts only in a Classic contest on a characteristic alone, such as str."
        )
    theirs = rivals_task(play, task, their_task, rivals) if actor else task
    _require_comparable(play, task, theirs)
    seats = [*([replace(actor, task=task)] if actor else []), *(replace(rival, task=theirs) for rival in rivals)]
    return start(play, replace(new_flow(play, Contest.kind, task, seats, deadline), second=second), talent)


def _require_comparable(play: Play, first: Task, second: Task) -> None:
    if uses_whole_score(first, play.rules) != uses_whole_score(second, play.rules):
        raise Refusal("A whole score cannot be set against a skill's DMs. Both sides use a skill, or neither does.")
