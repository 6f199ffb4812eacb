"""Asking for a check, and taking its answers."""

from dataclasses import replace
from typing import NamedTuple

from bot.core import cast, rolling
from bot.core.campaign import Campaign
from bot.core.cast import Actor
from bot.core.flows import engine, people, starting, tasks
from bot.core.flows.answers import stand_in_for
from bot.core.flows.model import Flow, Standing
from bot.core.flows.procedure import Answer, Procedure, Result
from bot.core.flows.views import AdjustForm, Ending, FlowView
from bot.core.gate import Viewer
from bot.core.pacing import paced
from bot.core.play import Play
from bot.core.roll_log import LoggedRoll
from bot.core.views import Posted, View, notice
from bot.features.requests.model import RequestState
from bot.features.talents import effects
from rules.audience import Visibility
from rules.checks import settle_for_best
from rules.refusal import Refusal
from rules.rule_set import AVERAGE
from rules.task_strings import read_note
from rules.tasks import Task

_EVERYONE = ("all", "everyone", "@everyone", "party", "the party")
_OPENNESS = [Visibility.BLIND, Visibility.PRIVATE, Visibility.TABLE]
RequestFlow = Flow[RequestState]


class Request(Procedure[RequestState], payload=RequestState):
    shows_rolls = True

    def title(self, play: Play, viewer: Viewer, flow: RequestFlow) -> str:
        return f"Check: {flow.payload.task.subject} · {tasks.difficulty(play, flow.payload.task)}"

    def answer(self, play: Play, flow: RequestFlow, position: int, answer: Answer) -> RequestFlow:
        actor, state = people.actor_in(play, flow.seats[position]), flow.payload
        task = tasks.decide(play, actor, state.task, state.task.target, answer, free_choice=False)
        rolled = replace(
            rolling.check_entry(play, actor, task, effects.attempt(play, actor, task, answer.talent)),
            visibility=state.visibility,
            channel_id=flow.channel_id,
            roller_id=actor.owner_id,
            stand_in=answer.stand_in,
            answers_request=True,
        )
        logged = rolling.log(play, rolled, actor, unwatched=answer.unattended)
        if answer.stand_in and actor.owner_id and state.visibility is Visibility.PRIVATE:
            play.tell(actor.owner_id, play.viewer_for(actor.owner_id).roll(logged) or notice(task.subject))
        flow = replace(flow, payload=replace(state, rolls=state.rolls | {position: logged}))
        return flow.with_seat(position, Standing.DONE, stand_in=answer.stand_in)

    def conclude(self, play: Play, flow: RequestFlow, *, called_off: bool) -> tuple[RequestFlow, Ending]:
        if called_off or not flow.payload.rolls:
            return flow, engine.CALLED_OFF if called_off else Ending("Nobody is left to roll", called_off=True)
        return flow, Ending("All rolls are in")

    def check(self, campaign: Campaign, flow: RequestFlow) -> bool:
        for roll in flow.payload.rolls.values():
            roll.check()
        return all(seat.character_id for seat in flow.seats) and tasks.is_rollable(campaign, flow.payload.task)

    def task_of(self, flow: RequestFlow, position: int) -> Task:
        return flow.payload.task

    def form(self, play: Play, flow: RequestFlow, position: int | None) -> AdjustForm:
        talents = effects.invokable(play, people.actor_in(play, flow.seats[position or 0]))
        fields = ("task", "talent", "note") if talents else ("task", "note")
        return replace(super().form(play, flow, position), fields=fields, talents=talents)

    def receipt(self, play: Play, flow: RequestFlow, position: int) -> View:
        roll = flow.payload.rolls[position]
        own, public = rolling.private_view(play, roll), play.table_at(flow.channel_id).roll(roll)
        return Posted(own) if public and public.reading.total is not None else own

    def view(self, play: Play, viewer: Viewer, flow: RequestFlow, ending: Ending | None) -> FlowView:
        view, state = self.envelope(play, viewer, flow, ending), flow.payload
        seats = (
            replace(seat, roll=viewer.roll(state.rolls[i])) if i in state.rolls else seat
            for i, seat in enumerate(view.seats)
        )
        rolls = list(state.rolls.values())
        if (
            ending
            and not ending.called_off
            and state.visibility is Visibility.TABLE
            and all(map(viewer.sees_roll, rolls))
        ):
            successes = sum(bool(logged.roll.success) for logged in rolls)
            view = replace(view, ending=Ending(f"{ending.verdict}: {successes} of {len(rolls)} succeeded"))
        # DMs for hidden NPCs alone are part of their numbers.
        hidden = all(people.actor_in(play, seat).is_hidden for seat in flow.seats)
        task = Task(note=state.task.note, time=state.task.time) if hidden else state.task
        return replace(view, seats=tuple(seats), task=task, visibility=state.visibility)

    def result(self, play: Play, flow: RequestFlow, ending: Ending) -> Result | None:
        """Those who rolled know how they did, so it is news only to the GM and to those who were rolled for."""
        result = super().result(play, flow, ending)
        if result is None or ending.called_off:
            return result
        rolled_for = (people.owner_of(play, seat) for seat in flow.seats if seat.stand_in)
        starter_id = people.starter(play, flow)
        news_for = (*((starter_id,) if starter_id else play.setup.gm_ids), *filter(None, rolled_for))
        if len(flow.seats) > 1:
            return replace(result, news_for=news_for)
        alone, whole = flow.payload.rolls[0], result.view_for
        return replace(result, view_for=lambda viewer: viewer.roll(alone) or whole(viewer), news_for=news_for)

    def keeps_secrets(self, flow: RequestFlow) -> bool:
        """A hidden request may name NPCs that stay off its card."""
        return flow.payload.visibility is not Visibility.TABLE


async def request(
    play: Play, typed: str, names: str | None, deadline: str | None, visibility: Visibility, note: str | None
) -> View:
    play.require_gm("ask for a check")
    play.require_table()
    if not names or cast.key_of(names) in _EVERYONE:
        asked = [c for c in cast.party_here(play) if not rolling.unable(play, Actor.of(c))]
    else:
        asked = await cast.several(play, names)
    if not asked:
        raise Refusal("No player who can read this has a character who can act. They enter one with /character create.")
    engine.require_room(play, len(asked))
    task = tasks.shared_task(play, typed, map(Actor.of, asked)).plus(Task(note=read_note(note or "")), play.rules)
    # In a hidden request, an NPC whom the table has not met rolls at once and stays off the card.
    unseen = [c for c in asked if visibility is not Visibility.TABLE and not play.table.knows(c)]
    async for npc in paced(map(Actor.of, unseen)):
        settled = settle_for_best(task, npc.sheet, play.rules, play.catalogue)
        rolled = rolling.check_entry(play, npc, settled, effects.attempt(play, npc, settled))
        rolling.log(play, replace(rolled, visibility=visibility), npc, unwatched=True)
    if seats := [people.seat_of(Actor.of(c)) for c in asked if c not in unseen]:
        return await starting.start(play, engine.new_flow(play, RequestState(task, visibility), seats, deadline))
    return notice(task.subject, "Rolled behind the screen. The results are on their way to the GMs.")


class Owed(NamedTuple):
    """A request that a typed check may answer."""

    flow: RequestFlow
    position: int
    # The request's task, with what the check adds to it.
    task: Task
    # Whether the check names a characteristic or a difficulty other than the request's.
    conflicts: bool


def owed(play: Play, actor: Actor, task: Task, visibility: Visibility | None) -> Owed | None:
    """The oldest request here for this check, preferring one that it does not conflict with.

    A check in more secrecy than a request is the player's own.
    """
    found = []
    for flow in play.campaign.flows.values():
        state = flow.payload
        here = flow.channel_id == play.asker.channel_id
        fits = here and isinstance(state, RequestState) and state.task.is_met_by(task)
        if fits and _OPENNESS.index(visibility or Visibility.TABLE) >= _OPENNESS.index(state.visibility):
            other_subject = tasks.changes_subject(play, state.task, task)
            conflicts = other_subject or task.target not in (None, state.task.target or AVERAGE)
            added = replace(task, characteristic=None, skill_alone=False) if other_subject else task
            seats = (i for i in flow.owed if people.actor_in(play, flow.seats[i]).wounds_record == actor.wounds_record)
            found += [Owed(flow, i, tasks.adjusted(play, state.task, added), conflicts) for i in seats]
    return min(found, key=lambda one: one.conflicts, default=None)


def answer_by_check(play: Play, flow: RequestFlow, position: int, task: Task, talent: str | None) -> LoggedRoll:
    """Answer with a task that is on the request's terms already."""
    answer = Answer(talent=talent, chosen=task, stand_in=stand_in_for(play, flow.seats[position]))
    return engine.advance(play, Request().answer(play, flow, position, answer)).payload.rolls[position]


def correct_card(play: Play, roll: LoggedRoll) -> bool:
    """Put an amended roll on the card of the request that it answered. False if that is no longer open."""
    for flow in play.campaign.flows.values():
        rolls = flow.payload.rolls if isinstance(flow.payload, RequestState) else {}
        for position, old in rolls.items():
            if old.number == roll.number:
                state = replace(flow.payload, rolls=rolls | {position: replace(roll, message_id=None)})
                engine.advance(play, replace(flow, payload=state))
                return True
    return False
