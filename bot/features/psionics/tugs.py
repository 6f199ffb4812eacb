"""A tug: two telekinetics on one object. Unless the table knows of both, it is fought out by DM."""

from dataclasses import replace

from bot.core import cast, rolling
from bot.core.campaign import Campaign
from bot.core.cast import Actor
from bot.core.flows import engine, people, starting
from bot.core.flows.model import Flow, Role, Standing
from bot.core.flows.procedure import Answer, Procedure, Result
from bot.core.flows.views import AdjustForm, Ending, FlowView
from bot.core.gate import Viewer
from bot.core.model import Character
from bot.core.play import Play
from bot.core.views import Posted
from bot.features.psionics.model import BoostRefunded, Psi, TugBoosted, TugState
from bot.features.psionics.status import can_use, has_discipline
from rules.audience import Visibility
from rules.characteristics import SCORE
from rules.psionics import TELEKINESIS, shield_attempt
from rules.refusal import Refusal
from rules.tasks import Task

CHALLENGER, HOLDER = 0, 1
TugFlow = Flow[TugState]


class Tug(Procedure[TugState], payload=TugState):
    # The same words whether the holder would not resist or could not.
    declined = "lets go"

    def title(self, play: Play, viewer: Viewer, flow: TugFlow) -> str:
        return f"Telekinetic tug: {_challenger(play, viewer, flow)} against {flow.seats[HOLDER].name}"

    def answer(self, play: Play, flow: TugFlow, position: int, answer: Answer) -> TugFlow:
        if answer.talent or answer.extra != Task():
            raise Refusal("A tug is rating against rating. It takes a boost, and no DM, edge, talent or note.")
        actor, psi = people.actor_in(play, flow.seats[position]), _telekinetic(play, flow, position)
        helpless = answer.stand_in not in (None, people.THE_GM) and rolling.unable(play, actor)
        if flow.seats[position].for_gm or psi is None or helpless:
            return flow.with_seat(position, Standing.OUT, reason=self.declined)
        rolling.require_able(play, actor)
        if boost := SCORE.check(answer.boost, "A boost"):
            psi.require(boost, "That boost")
            key = play.change(TugBoosted(boost), psi.with_points(psi.points - boost)).key
            boosts, keys = list(flow.payload.boosts), list(flow.payload.paid_by)
            boosts[position], keys[position] = boost, key
            flow = replace(flow, payload=TugState((boosts[0], boosts[1]), (keys[0], keys[1])))
        return flow.with_seat(position, Standing.DONE, stand_in=answer.stand_in)

    def conclude(self, play: Play, flow: TugFlow, *, called_off: bool) -> tuple[TugFlow, Ending]:
        challenger, holder = (_telekinetic(play, flow, position) for position in (CHALLENGER, HOLDER))
        if called_off or not (challenger and holder and flow.seats[HOLDER].standing is Standing.DONE):
            _refund(play, flow)
            faded = Ending("The pull fades, so no boost is spent", called_off=True)
            unopposed = Ending("Nobody pulls back, so no boost is spent", (CHALLENGER,))
            return flow, engine.CALLED_OFF if called_off else unopposed if challenger else faded
        boosts, name = flow.payload.boosts, flow.seats[HOLDER].name
        roll = shield_attempt(challenger.rating, boosts[0], holder.rating, boosts[1], play.rules).roll(play.dice)
        rolled = rolling.entry(play, people.actor_in(play, flow.seats[CHALLENGER]), "tug", f"Tug against {name}", roll)
        blind = replace(rolled, visibility=Visibility.BLIND, channel_id=flow.channel_id)
        flow = replace(flow, payload=replace(flow.payload, roll=rolling.log(play, blind, None, tell_gms=False)))
        if roll.success:
            return flow, Ending(f"It is torn from {name}'s grip", (CHALLENGER,))
        return flow, Ending(f"{name} keeps hold of it", (HOLDER,))

    def check(self, campaign: Campaign, flow: TugFlow) -> bool:
        return len(flow.seats) == 2 and all(seat.character_id for seat in flow.seats)

    def form(self, play: Play, flow: TugFlow, position: int | None) -> AdjustForm:
        return replace(super().form(play, flow, position), fields=("boost",))

    def view(self, play: Play, viewer: Viewer, flow: TugFlow, ending: Ending | None) -> FlowView:
        view, roll = self.envelope(play, viewer, flow, ending), flow.payload.roll
        challenger, holder = view.seats
        remark = "" if ending else "Roll to hold on, Adjust to add a sealed boost, or Decline to let go."
        if viewer.is_gm and flow.seats[HOLDER].for_gm and not ending:
            remark = f"{holder.name} knows of no telekinesis, so has not been asked. Press Decline to end it."
        challenger = replace(challenger, name=_challenger(play, viewer, flow), roll=viewer.roll(roll) if roll else None)
        return replace(view, seats=(challenger, holder), remark=remark)

    def result(self, play: Play, flow: TugFlow, ending: Ending) -> Result | None:
        """The roll is for the GMs alone."""
        result = super().result(play, flow, ending)
        return replace(result, gms_see_more=True) if result else None

    def may_stand_in_early(self, play: Play, flow: TugFlow) -> bool:
        """A secret tug that ended at once would tell the challenger that the holder has the power."""
        return not flow.secret

    def keeps_secrets(self, flow: TugFlow) -> bool:
        return True


async def tug(play: Play, against: str, boost: int, deadline: str | None, name: str | None) -> Posted:
    challenger = cast.acting(play, name)
    if not can_use(play, challenger, TELEKINESIS):
        raise Refusal(f"{challenger.name} knows of no telekinetic power, and a tug takes one.")
    rival, *others = await starting.rivals_of(play, Actor.of(challenger), against)
    if others or not isinstance(holder := rival.wounds_record, Character):
        raise Refusal("A tug is against one character with a sheet, since it needs their rating.")
    # Refusing a holder who has no telekinesis would tell the challenger so. The GM is asked instead.
    seat = replace(people.seat_of(rival), for_gm=not can_use(play, holder, TELEKINESIS) and not holder.is_npc)
    secret = not all(has_discipline(play, play.table, one, TELEKINESIS) for one in (challenger, holder))
    seats = [people.seat_of(Actor.of(challenger), Role.ACTOR), seat]
    flow = replace(engine.new_flow(play, TugState(), seats, deadline), secret=secret)
    flow = Tug().answer(play, flow, CHALLENGER, Answer(boost=boost))
    if starting.needs_no_tap(play, seat):
        flow = Tug().answer(play, flow, HOLDER, Answer(unattended=True))
    return starting.started(play, engine.advance(play, flow))


def _telekinetic(play: Play, flow: TugFlow, position: int) -> Psi | None:
    """The PSI of whoever is in the seat, if they still have a telekinetic power."""
    character = play.campaign.characters[flow.seats[position].character_id or 0]
    return play.campaign.get(Psi, character.id) if can_use(play, character, TELEKINESIS) else None


def _refund(play: Play, flow: TugFlow) -> None:
    for seat, boost, key in zip(flow.seats, flow.payload.boosts, flow.payload.paid_by, strict=True):
        if boost and (psi := play.campaign.get(Psi, seat.character_id)):
            # Who ended the tug would tell the challenger whether the holder was asked.
            refunded = psi.with_points(psi.points + boost)
            play.change(BoostRefunded(boost), refunded, undoes=key or None, anonymous=True, tell_owner=False)


def _challenger(play: Play, viewer: Viewer, flow: TugFlow) -> str:
    """The challenger's name, for those who may know it. The holder feels a pull, but does not learn whose."""
    character = play.campaign.characters[flow.seats[CHALLENGER].character_id or 0]
    is_starter = viewer.user_id is not None and viewer.user_id == people.starter(play, flow)
    known = viewer.is_gm or is_starter or has_discipline(play, viewer, character, TELEKINESIS)
    return flow.seats[CHALLENGER].name if known else "Someone"
