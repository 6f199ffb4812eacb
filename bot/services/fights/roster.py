"""Starting a fight, joining and leaving it, and the GM's hand on its turns."""

import re
from collections.abc import Sequence
from dataclasses import replace

from bot.services import limits
from bot.services.acting import party, split_names
from bot.services.fights.bodies import Body, body_of, fight_here, fight_in, own_body
from bot.services.fights.turns import Tracker, carry_on, fight_of, mark_done, tracker, turn_for
from bot.services.flows import answers
from bot.services.flows.engine import advance, time_allowed
from bot.services.flows.procedure import THE_GM
from bot.services.flows.seats import character_of, seat_for
from bot.services.notices import Notice, notice
from bot.services.play import Play
from bot.services.rolling import entry, log
from bot.store.flows import Flow, Role
from rules.characteristics import Characteristic
from rules.dice import read_formula
from rules.fights import Combatant, Fight, Side, TurnOrder, initiative_modifier
from rules.names import exact_key, plain
from rules.refusal import Refusal, listing, within
from rules.rolls import Attempt, Modifier
from rules.sheets import UNHURT
from rules.wounds import Condition, condition

COMBATANTS = 50

_DICE = re.compile(r"(?<=[0-9])\s+([0-9]+d[0-9]*(?:[-+][0-9]+)?)(?!\S)", re.IGNORECASE)
_GROUP = re.compile(
    r"(?P<name>.+?)\s+[x*]\s*(?P<count>[0-9]{1,6})(?P<dm>\s*[-+]\s*[0-9]+)?|(?P<before>[0-9]{1,6})\s*x\s+(?P<after>.+)",
    re.IGNORECASE,
)


def start(play: Play, names: str | None, order: TurnOrder | None, deadline: str | None) -> Notice:
    play.require_gm("start a fight")
    if fight_here(play):
        raise Refusal("There is a fight here already. Add to it with /fight join, or close it with /fight end.")
    limits.room_for_one_more(len(play.campaign.flows), limits.OPEN_FLOWS, "open requests, contests and fights")
    fight = Fight(order or play.setup.settings.turn_order, allowed=time_allowed(play, deadline))
    entrants = _entrants(play, fight, split_names(names) if names else [], None)
    living = [c for c in party(play) if condition(c.sheet, play.rules) is not Condition.DEAD]
    if all(one.side is Side.OPPOSITION for one in entrants):
        entrants = [*(Combatant(character.name, Side.PARTY, character.id) for character in living), *entrants]
    if not entrants:
        raise Refusal("There is nobody to fight. Name some in the characters option, such as Guard +1 x3.")
    advance(play, turn_for(play, _admit(play, fight, entrants), play.asker.channel_id, play.asker.user_id))
    return notice(
        "The fight is on", "Initiative is rolled. /attack strikes, and /fight join adds more, such as Thug +1 2D x3."
    )


def current(play: Play) -> Flow:
    if flow := fight_here(play):
        return flow
    raise Refusal("There is no fight here. A GM starts one with /fight start.")


def join(play: Play, names: str | None, side: Side | None, flow: Flow | None = None) -> Notice:
    flow = flow or current(play)
    if side is Side.OPPOSITION:
        play.require_gm("put someone on the other side")
    entrants = _entrants(play, fight_of(flow), split_names(names) if names else [None], side)
    carry_on(play, replace(flow, fight=_admit(play, fight_of(flow), entrants)))
    return notice(
        f"{listing((one.name for one in entrants[:10]), 'and')} joined the fight",
        "Initiative is rolled, and the tracker shows where they stand.",
    )


def join_by_button(play: Play, channel_id: int) -> Notice:
    flow = fight_in(play, channel_id)
    if flow is None:
        raise Refusal("That fight is over.")
    return join(play, None, None, flow)


def leave(play: Play, names: str) -> Notice:
    play.require_gm("take someone out of a fight")
    flow = current(play)
    gone = dict.fromkeys(_combatant(own_body(play, name)).name for name in split_names(names))
    others = tuple(one for one in fight_of(flow).combatants if one.name not in gone)
    carry_on(play, replace(flow, fight=replace(fight_of(flow), combatants=others)))
    return notice("Out of the fight", listing(gone, "and"))


def done(play: Play, name: str | None) -> object:
    flow = current(play)
    if not name:
        return answers.answer(play, flow.id, answers.Typed())
    combatant = _combatant(own_body(play, name))
    advance(play, mark_done(flow, require_up(flow, combatant)))
    return notice("Turn over", combatant.name)


def skip(play: Play, name: str | None) -> object:
    play.require_gm("skip a turn")
    flow = current(play)
    if not name:
        return answers.finish(play, flow.id)
    combatant = _combatant(own_body(play, name))
    advance(play, mark_done(flow, require_up(flow, combatant), THE_GM))
    return notice("Turn skipped", combatant.name)


def show(play: Play) -> Tracker:
    return tracker(play, play.viewer, current(play))


def end(play: Play) -> Notice:
    play.require_gm("end a fight")
    answers.cancel(play, current(play).id)
    return notice("The fight is over", "Wounds stay on the sheets until /heal.")


def position_of(flow: Flow, combatant: Combatant) -> int | None:
    return next((i for i in flow.owed if flow.seats[i].name == combatant.name), None)


def require_up(flow: Flow, combatant: Combatant) -> int:
    position = position_of(flow, combatant)
    if position is None:
        up = listing(flow.owed_names[:8], "and")
        raise Refusal(f"It is not {combatant.name}'s turn. The fight is waiting for {up}.")
    return position


def _combatant(body: Body) -> Combatant:
    if body.combatant is None:
        raise Refusal(f"{body.character.name} is not in this fight. Enter it with /fight join.")
    return body.combatant


def _entrants(play: Play, fight: Fight, names: Sequence[str | None], side: Side | None) -> list[Combatant]:
    entrants: list[Combatant] = []
    for typed in names:
        dice = _DICE.search(plain(typed)) if typed and play.is_gm else None
        typed = dice.string[: dice.start()] + dice.string[dice.end() :] if dice else typed
        group = _GROUP.fullmatch(plain(typed)) if typed and play.is_gm else None
        single = (group["after"] or group["name"] + " " + (group["dm"] or "")) if group else typed
        seat = seat_for(play, single, Role.OTHER, own=True)
        character = character_of(play, seat)
        is_player = character is not None and not character.is_npc
        one = Combatant(
            seat.name, side or (Side.PARTY if is_player else Side.OPPOSITION), seat.character_id, seat.flat_dm or 0
        )
        one = replace(one, damage=read_formula(dice[1]).text) if dice else one
        if not group:
            entrants.append(one if character else replace(one, wounds=UNHURT))
            continue
        if is_player:
            raise Refusal(f"{seat.name} is a player's character. Only an NPC comes in numbers.")
        count = within(int(group["count"] or group["before"]), 1, COMBATANTS, "A group's size")
        taken = {other.name for other in (*fight.combatants, *entrants)}
        free = [name for n in range(1, count + len(taken) + 1) if (name := f"{seat.name} {n}") not in taken]
        entrants += [replace(one, name=name, wounds=UNHURT) for name in free[:count]]
    return entrants


def _admit(play: Play, fight: Fight, entrants: list[Combatant]) -> Fight:
    """Initiative is rolled at once, so that nobody waits a day for it."""
    within(len(fight.combatants) + len(entrants), 1, COMBATANTS, "The number in a fight")
    seen = list(fight.combatants)
    for one in entrants:
        same_sheet = one.wounds is None and any(o.character_id == one.character_id and o.wounds is None for o in seen)
        if same_sheet or any(exact_key(other.name) == exact_key(one.name) for other in seen):
            raise Refusal(f"{one.name} is in the fight already. For several of one NPC, write it like Guard x3.")
        seen.append(one)
    return fight.joined_by([_with_initiative(play, one) for one in entrants])


def _with_initiative(play: Play, combatant: Combatant) -> Combatant:
    body = body_of(play, combatant)
    sheet = body.character.sheet
    modifier = Modifier("", combatant.flat_dm) if body.is_improvised else initiative_modifier(sheet, play.rules)
    roll = Attempt((modifier,), None, play.rules.naturals).roll(play.dice)
    log(play, entry(play, body.character, "initiative", "Initiative", roll))
    return replace(combatant, initiative=roll.total, dexterity=sheet.score(Characteristic.DEX))
