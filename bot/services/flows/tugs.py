"""A tug: two telekinetics on one object. Unless the table knows of both, it is fought out by DM."""

from dataclasses import replace

from bot.services.acting import acting
from bot.services.flows.engine import advance, new_flow
from bot.services.flows.procedure import Answer, Procedure
from bot.services.flows.seats import character_of, introduce, needs_no_tap
from bot.services.flows.starting import rivals_for, started
from bot.services.flows.views import Ending, FlowView, debtors, owner_of
from bot.services.gate import Viewer
from bot.services.play import Play
from bot.services.psionics.status import awake_powers, known_powers
from bot.services.rolling import entry, log
from bot.store.flows import Flow, Role, Seat, Standing
from bot.store.state import Character
from rules.audience import Visibility
from rules.characteristics import MAX_SCORE
from rules.psionics import TELEKINESIS, shield_attempt
from rules.refusal import Refusal, within
from rules.tasks import Task

CHALLENGER, HOLDER = 0, 1
_SOMEONE = "Someone"


class Tug(Procedure):
    kind = "tug"
    declinable = True

    def title(self, play: Play, viewer: Viewer, flow: Flow) -> str:
        return f"Telekinetic tug: {_challenger(play, viewer, flow)} against {flow.seats[HOLDER].name}"

    def answer(self, play: Play, flow: Flow, position: int, answer: Answer) -> Flow:
        if answer.talent or replace(answer.extra, note="") != Task():
            raise Refusal("A tug is rating against rating. It takes a boost, and no DM, edge or talent.")
        seat = flow.seats[position]
        character = character_of(play, seat)
        if seat.for_gm or character is None or character.psi is None or not _is_telekinetic(play, character):
            return self.withdraw(play, flow, position, "lets go")
        boost = within(answer.boost, 0, MAX_SCORE, "A boost")
        character.psi.require(boost, "That boost")
        if boost:
            play.change(replace(character, psi=character.psi.spend(boost)), f"Boosted a tug by {boost}")
        return flow.with_seat(position, replace(seat, standing=Standing.DONE, boost=boost, stand_in=answer.stand_in))

    def withdraw(self, play: Play, flow: Flow, position: int, reason: str) -> Flow:
        # The same words whether the holder would not resist or could not.
        return super().withdraw(play, flow, position, "lets go")

    def conclude(self, play: Play, flow: Flow) -> tuple[Flow, Ending]:
        challenger, holder = (character_of(play, seat) for seat in flow.seats)
        if challenger is None or not _is_telekinetic(play, challenger):
            return self.call_off(play, flow), Ending("The pull fades, so no boost is spent", called_off=True)
        held_on = flow.seats[HOLDER].standing is Standing.DONE
        if not (held_on and challenger.psi and holder and holder.psi):
            return self.call_off(play, flow), Ending("Nobody pulls back, so no boost is spent", (CHALLENGER,))
        boosts = [seat.boost for seat in flow.seats]
        roll = shield_attempt(challenger.psi.rating, boosts[0], holder.psi.rating, boosts[1], play.rules).roll(
            play.dice
        )
        rolled = entry(play, challenger, self.kind, f"Tug against {holder.name}", roll)
        logged = log(play, replace(rolled, visibility=Visibility.BLIND, channel_id=flow.channel_id), tell_gms=False)
        flow = flow.with_seat(CHALLENGER, replace(flow.seats[CHALLENGER], roll=logged))
        if roll.success:
            return flow, Ending(f"It is torn from {holder.name}'s grip", (CHALLENGER,))
        return flow, Ending(f"{holder.name} keeps hold of it", (HOLDER,))

    def call_off(self, play: Play, flow: Flow) -> Flow:
        for seat in flow.seats:
            if seat.boost and (character := character_of(play, seat)) and (psi := character.psi):
                play.put_character(
                    replace(character, psi=replace(psi, points=min(psi.rating, psi.points + seat.boost)))
                )
        return flow

    def adjustable(self, play: Play, flow: Flow) -> tuple[str, ...]:
        return ("boost",)

    def view(self, play: Play, viewer: Viewer, flow: Flow, ending: Ending | None) -> FlowView:
        view = super().view(play, viewer, flow, ending)
        challenger, holder = view.seats
        remark = "" if ending else "Roll to hold on, Adjust to add a sealed boost, or Decline to let go."
        if viewer.is_gm and flow.seats[HOLDER].for_gm and not ending:
            remark = f"{holder.name} knows of no telekinesis, so has not been asked. Press Decline to end it."
        seats = (replace(challenger, name=_challenger(play, viewer, flow)), holder)
        return replace(view, seats=seats, remark=remark)

    def show(self, play: Play, flow: Flow, *, first: bool) -> None:
        if not flow.secret:
            super().show(play, flow, first=first)
        elif first:
            self._tell(play, flow, None, debtors(play, flow.seats[HOLDER]))

    def show_end(self, play: Play, flow: Flow, ending: Ending, *, had_card: bool) -> None:
        if not flow.secret:
            super().show_end(play, flow, ending, had_card=had_card)
        self._tell(
            play, flow, ending, tuple(u for seat in flow.seats for u in debtors(play, seat)) if flow.secret else ()
        )

    def _tell(self, play: Play, flow: Flow, ending: Ending | None, user_ids: tuple[int, ...]) -> None:
        for user_id in set(user_ids) - set(play.setup.gm_ids):
            play.tell(user_id, self.view(play, play.viewer_for(user_id), flow, ending))
        play.tell_gms(self.view(play, play.gms, flow, ending), asker_too=True)


def _is_telekinetic(play: Play, character: Character, viewer: Viewer | None = None) -> bool:
    powers = known_powers(play, viewer, character) if viewer else awake_powers(play, character)
    return any(known.power.discipline == TELEKINESIS for known in powers)


def _challenger(play: Play, viewer: Viewer, flow: Flow) -> str:
    """The holder feels a pull, but does not learn whose."""
    seat = flow.seats[CHALLENGER]
    character = character_of(play, seat)
    known = character and viewer.knows(character) and _is_telekinetic(play, character, viewer)
    return seat.name if known or viewer.is_gm or viewer.user_id == flow.starter_id else _SOMEONE


def tug(play: Play, against: str, boost: int, deadline: str | None, name: str | None) -> object:
    challenger = acting(play, name)
    if not _is_telekinetic(play, challenger):
        raise Refusal(f"{challenger.name} knows of no telekinetic power, and a tug takes one.")
    actor = Seat(challenger.name, challenger.id, Role.ACTOR)
    rival, *others = rivals_for(play, actor, against)
    holder = character_of(play, rival)
    if holder is None or others or holder is not play.campaign.characters[holder.id]:
        raise Refusal("A tug is against one character with a sheet, since it needs their rating.")
    # Refusing a holder who has no telekinesis would tell the challenger so. The GM is asked instead.
    rival = replace(rival, for_gm=not _is_telekinetic(play, holder) and owner_of(play, rival) is not None)
    secret = not all(_is_telekinetic(play, one, play.table) for one in (challenger, holder))
    flow = replace(new_flow(play, Tug.kind, Task(), [actor, rival], deadline), secret=secret)
    if not secret:
        introduce(play, [actor, rival])
    flow = Tug().answer(play, flow, CHALLENGER, Answer(boost=boost))
    if needs_no_tap(play, rival):
        flow = Tug().answer(play, flow, HOLDER, Answer(unattended=True))
    return started(play, advance(play, flow))
