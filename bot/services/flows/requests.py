"""A GM asks for a check, and the card fills in as each answers."""

from dataclasses import replace

from bot.services.acting import party, several
from bot.services.flows.engine import advance, new_flow
from bot.services.flows.procedure import Answer, Procedure
from bot.services.flows.seats import character_of, decide, difficulty, shared_task, stand_in_for
from bot.services.flows.starting import start
from bot.services.flows.views import Ending
from bot.services.gate import Viewer
from bot.services.notices import notice
from bot.services.play import Play
from bot.services.rolling import invoke, log, names_of, private_view
from bot.services.tasks import check_entry
from bot.store.flows import Flow, Seat, Standing
from bot.store.records import LoggedRoll
from bot.store.state import Character
from rules.audience import Visibility
from rules.checks import settle_for_best
from rules.names import exact_key
from rules.refusal import Refusal
from rules.task_strings import read_note
from rules.tasks import Task
from rules.wounds import condition

_EVERYONE = ("all", "everyone", "@everyone", "party", "the party")
_OPENNESS = [Visibility.BLIND, Visibility.PRIVATE, Visibility.TABLE]


class Request(Procedure):
    kind = "request"
    sealed = False

    def title(self, play: Play, viewer: Viewer, flow: Flow) -> str:
        return f"Check: {flow.task.subject} · {difficulty(play, flow)}"

    def answer(self, play: Play, flow: Flow, position: int, answer: Answer) -> Flow:
        seat = flow.seats[position]
        character = character_of(play, seat)
        assert character
        invoked = names_of(invoke(play, character, answer.talent))
        rolled = replace(
            check_entry(play, character, decide(play, flow, seat, answer, free_choice=False), invoked),
            visibility=flow.visibility,
            channel_id=flow.channel_id,
            roller_id=character.owner_id,
            stand_in=answer.stand_in,
        )
        logged = log(play, rolled, unwatched=answer.unattended)
        if answer.stand_in and character.owner_id and flow.visibility is Visibility.PRIVATE:
            play.tell(character.owner_id, play.viewer_for(character.owner_id).roll(logged))
        return flow.with_seat(position, replace(seat, standing=Standing.DONE, roll=logged, stand_in=answer.stand_in))

    def receipt(self, play: Play, flow: Flow, position: int) -> object:
        roll = flow.seats[position].roll
        assert roll
        return private_view(play, roll)

    def conclude(self, play: Play, flow: Flow) -> tuple[Flow, Ending]:
        rolls = [seat.roll.roll for seat in flow.seats if seat.roll]
        if not rolls:
            return flow, Ending("Nobody is left to roll", called_off=True)
        if flow.visibility is not Visibility.TABLE:
            return flow, Ending("All rolls are in")
        return flow, Ending(f"All rolls are in: {sum(bool(roll.success) for roll in rolls)} of {len(rolls)} succeeded")


def request(
    play: Play, typed: str, names: str | None, deadline: str | None, visibility: Visibility, note: str | None
) -> object:
    play.require_gm("ask for a check")
    everyone = not names or exact_key(names) in _EVERYONE
    asked = (
        [c for c in party(play) if not condition(c.sheet, play.rules).is_down]
        if everyone
        else several(play, names or "")
    )
    if not asked:
        raise Refusal("No player has a character who can act. They enter one with /character create.")
    task = shared_task(play, typed, [Seat(c.name, c.id) for c in asked]).plus(
        Task(note=read_note(note or "")), play.rules
    )
    # Behind the screen, an NPC whom the table has not met rolls at once and stays off the card.
    unseen = [c for c in asked if visibility is not Visibility.TABLE and not play.table.knows(c)]
    for npc in unseen:
        settled = settle_for_best(task, npc.sheet, play.rules, play.catalogue)
        log(play, replace(check_entry(play, npc, settled), visibility=visibility), unwatched=True)
    if seats := [Seat(c.name, c.id) for c in asked if c not in unseen]:
        return start(play, replace(new_flow(play, Request.kind, task, seats, deadline), visibility=visibility))
    return notice(task.subject, "Rolled behind the screen. The results are on their way to the GMs.")


def owed_request(
    play: Play, character: Character, task: Task, visibility: Visibility | None
) -> tuple[Flow, int] | None:
    """The oldest request here that this check answers. A check in more secrecy than that is the player's own."""
    for flow in play.campaign.flows.values():
        fits = flow.kind == Request.kind and flow.channel_id == play.asker.channel_id and flow.task.is_met_by(task)
        if fits and _OPENNESS.index(visibility or Visibility.TABLE) >= _OPENNESS.index(flow.visibility):
            for position in flow.owed:
                if flow.seats[position].character_id == character.id:
                    return flow, position
    return None


def on_its_terms(flow: Flow, task: Task) -> Task:
    """The request's task, with whatever the player added. A DM that they merely repeat counts once."""
    given = list(flow.task.dms)
    added = []
    for dm in task.dms:
        if same := next(
            (one for one in given if one.value == dm.value and dm.label.lower() in ("", one.label.lower())), None
        ):
            given.remove(same)
        else:
            added.append(dm)
    skill = task.skill if task.skill and task.skill.speciality else flow.task.skill
    asked = flow.task
    return replace(
        asked,
        skill=skill,
        edges=asked.edges + task.edges,
        dms=(*asked.dms, *added),
        note=task.note or asked.note,
        claimed_level=task.claimed_level,
    )


def answer_by_check(play: Play, flow: Flow, position: int, task: Task, talent: str | None) -> LoggedRoll:
    """`task` is on the request's terms already."""
    answer = Answer(talent=talent, chosen=task, stand_in=stand_in_for(play, flow.seats[position]))
    answered = Request().answer(play, flow, position, answer)
    roll = advance(play, answered).seats[position].roll
    assert roll
    return roll
