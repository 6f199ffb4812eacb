"""A turn is a flow of its own, so a second press of Done finds it finished and cannot skip the next person."""

from dataclasses import dataclass, replace

from bot.services.fights.bodies import body_of, condition_of
from bot.services.flows.engine import advance, restart_clock
from bot.services.flows.procedure import Answer, Procedure
from bot.services.flows.seats import REFEREE
from bot.services.flows.views import Controls, Ending, all_debtors, card_link, involved, owner_of
from bot.services.gate import Viewer
from bot.services.notices import notice
from bot.services.play import Play
from bot.store.flows import Flow, Seat, Standing
from rules.fights import Combatant, Fight, Side, TurnOrder
from rules.refusal import Refusal, listing
from rules.sheets import Sheet
from rules.tasks import Task
from rules.wounds import Condition


@dataclass(frozen=True, slots=True)
class Fighter:
    name: str
    side: Side
    up: bool
    acted: bool
    condition: Condition
    # These two are None where the viewer may not know them.
    initiative: int | None
    sheet: Sheet | None


@dataclass(frozen=True, slots=True)
class Tracker:
    title: str
    channel_id: int
    order: TurnOrder
    first_side: Side
    fighters: tuple[Fighter, ...]
    public: bool
    deadline: int | None
    # None once the fight is over.
    controls: Controls | None
    remark: str = ""
    pings: tuple[int, ...] = ()


class Turn(Procedure):
    kind = "turn"

    def title(self, play: Play, viewer: Viewer, flow: Flow) -> str:
        fight = fight_of(flow)
        first = fight.find(flow.seats[0].name) if flow.seats[0] != REFEREE else None
        whose = f"the {first.side}" if first and fight.order is TurnOrder.SIDES else flow.seats[0].name
        return f"Fight: round {fight.round}, {whose}'s turn"

    def answer(self, play: Play, flow: Flow, position: int, answer: Answer) -> Flow:
        if answer.talent or answer.extra != Task():
            raise Refusal("A turn is only said to be done. Act first, with /attack or /check.")
        # One Done speaks for all of the presser's characters who are up, so a second press finds nothing to end.
        together, owner_id = not (answer.named or answer.unattended), owner_of(play, flow.seats[position])
        for i in [i for i in flow.owed if owner_of(play, flow.seats[i]) == owner_id] if together else [position]:
            flow = mark_done(flow, i, answer.stand_in if answer.unattended else None)
        return flow

    def conclude(self, play: Play, flow: Flow) -> tuple[Flow, Ending]:
        return flow, Ending("")

    def follow_on(self, play: Play, flow: Flow) -> Flow:
        return turn_for(play, fight_of(flow), flow.channel_id, flow.starter_id)

    def controls(self, flow: Flow) -> Controls:
        return Controls(flow.id, "Done", "Skip", "End the fight", adjust=False)

    def require_may_call_off(self, play: Play, flow: Flow) -> None:
        play.require_gm("end a fight")

    def receipt(self, play: Play, flow: Flow, position: int) -> object:
        seat = flow.seats[position]
        done = (one for one in flow.seats if one.standing is Standing.DONE)
        names = (
            [seat.name] if seat.stand_in else [one.name for one in done if owner_of(play, one) == owner_of(play, seat)]
        )
        return notice("Turn skipped" if seat.stand_in else "Turn over", listing(names, "and"))

    def show(self, play: Play, flow: Flow, *, first: bool) -> None:
        pings = tuple(user_id for user_id in all_debtors(play, flow) if user_id != play.asker.user_id)
        play.post_card(flow, replace(tracker(play, play.table, flow), pings=pings), refresh=not first)

    def show_end(self, play: Play, flow: Flow, ending: Ending, *, had_card: bool) -> None:
        """The old tracker shrinks to a line, since the next turn posts a new one."""
        title = self.title(play, play.table, flow)
        play.post_card(flow, notice(title, "The tracker continues below.", public=True), refresh=True)
        if skipped := [seat for seat in flow.seats if seat.stand_in]:
            names = listing((seat.name for seat in skipped), "and")
            players = tuple(filter(None, (owner_of(play, seat) for seat in skipped)))
            play.post(
                notice("Turn skipped", f"{names}: skipped by {skipped[0].stand_in}.", public=True, pings=players),
                flow.channel_id,
            )
        if ending.called_off:
            everyone = replace(flow, seats=tuple(_seat(one) for one in fight_of(flow).combatants))
            last = replace(
                tracker(play, play.table, replace(flow, seats=(REFEREE,))), controls=None, deadline=None, remark=""
            )
            over = f"The fight is over, in round {fight_of(flow).round}"
            play.post(replace(last, title=over, pings=involved(play, everyone)), flow.channel_id)


def fight_of(flow: Flow) -> Fight:
    assert flow.fight
    return flow.fight


def is_able(play: Play, combatant: Combatant) -> bool:
    body = body_of(play, combatant)
    return not (body.character.retired or condition_of(play, body).is_down)


def _seat(combatant: Combatant) -> Seat:
    return Seat(combatant.name, combatant.character_id)


def turn_for(play: Play, fight: Fight, channel_id: int, starter_id: int | None) -> Flow:
    """The next turn. With nobody able, or a whole round of silence, it waits for as long as it takes."""
    fight, up = fight.next_turn(lambda one: is_able(play, one))
    seats = tuple(map(_seat, up)) or (REFEREE,)
    flow = Flow(
        play.next_flow_id(), Turn.kind, channel_id, starter_id, play.now, Task(), seats, fight=fight, by_gm=True
    )
    return restart_clock(play, flow, fight.allowed if up and not _is_idle(fight) else None)


def _is_idle(fight: Fight) -> bool:
    return fight.round > fight.last_active_round + 1


def mark_done(flow: Flow, position: int, skipped_by: str | None = None) -> Flow:
    seat, fight = flow.seats[position], fight_of(flow)
    if combatant := fight.find(seat.name):
        fight = fight.with_combatant(replace(combatant, acted=True))
    if not skipped_by:
        fight = replace(fight, last_active_round=fight.round)
    return replace(flow.with_seat(position, replace(seat, standing=Standing.DONE, stand_in=skipped_by)), fight=fight)


def carry_on(play: Play, flow: Flow) -> None:
    """After a change to who is in the fight, or to their wounds."""
    fight = fight_of(flow)
    for position in flow.owed:
        combatant = fight.find(flow.seats[position].name)
        waits_for_anyone = flow.seats[position] == REFEREE and not any(is_able(play, one) for one in fight.combatants)
        if not (waits_for_anyone or (combatant and is_able(play, combatant))):
            flow = flow.with_seat(position, replace(flow.seats[position], standing=Standing.OUT))
    if fight.order is TurnOrder.SIDES and flow.owed and (leader := fight.find(flow.seats[flow.owed[0]].name)):
        seated = set(flow.owed_names)
        late = (c for c in fight.combatants if c.side is leader.side and not c.acted and c.name not in seated)
        added = tuple(_seat(one) for one in late if is_able(play, one))
        flow = replace(flow, seats=flow.seats + added)
        if unaware := tuple({owner_of(play, seat) or 0 for seat in added} - {0, play.asker.user_id}):
            # An edit to the tracker pings nobody.
            flow = restart_clock(play, flow, fight.allowed if flow.deadline else None)
            names = listing((seat.name for seat in added[:10]), "and")
            play.post(
                notice(f"Also up: {names}", (card_link(play, flow, "The tracker"),), public=True, pings=unaware),
                flow.channel_id,
            )
    advance(play, flow)


def tracker(play: Play, viewer: Viewer, flow: Flow) -> Tracker:
    fight, up = fight_of(flow), set(flow.owed_names)

    def fighter(combatant: Combatant) -> Fighter:
        body = body_of(play, combatant)
        numbers = viewer.is_gm or not body.character.is_npc
        initiative, sheet = (combatant.initiative, body.character.sheet) if numbers else (None, None)
        return Fighter(
            combatant.name,
            combatant.side,
            combatant.name in up,
            combatant.acted,
            condition_of(play, body),
            initiative,
            sheet,
        )

    present = [one for one in fight.combatants if not body_of(play, one).character.retired]
    standing = {one.side for one in present if is_able(play, one)}
    remark = "Nobody acted for a whole round, so this turn has no deadline." if _is_idle(fight) else ""
    if len(standing) < len({one.side for one in present}):
        remark = "One side is down. The GM can close with /fight end."
    return Tracker(
        title=Turn().title(play, viewer, flow),
        channel_id=flow.channel_id,
        order=fight.order,
        first_side=fight.first_side,
        fighters=tuple(map(fighter, present)),
        public=viewer.is_table,
        deadline=flow.deadline,
        controls=Turn().controls(flow),
        remark=remark,
    )
