"""One command for the whole blow: the check, the damage, the armour, and the end of the turn."""

from dataclasses import dataclass, replace

from bot.services.fights.bodies import Body, condition_of, fight_here, find_body, own_body
from bot.services.fights.roster import position_of, require_up
from bot.services.fights.turns import carry_on, mark_done
from bot.services.fights.wounds import Harm, strike, update_fights
from bot.services.flows.engine import advance, new_flow
from bot.services.flows.procedure import Answer, Procedure
from bot.services.flows.seats import character_of
from bot.services.flows.views import Controls, Ending, FlowView
from bot.services.gate import RollView, Viewer
from bot.services.notices import notice
from bot.services.play import Play
from bot.services.rolling import any_secret, check_attempt, entry, invoke, log, names_of
from bot.services.tasks import ask, read_for
from bot.store.flows import Flow, Seat, Standing
from bot.store.records import LoggedRoll
from rules.checks import Question, settle
from rules.dice import Formula, read_formula
from rules.names import pick
from rules.refusal import Refusal
from rules.rolls import Attempt, Modifier, Roll, net_edge
from rules.rule_set import AVERAGE
from rules.sheets import Weapon
from rules.tasks import Task
from rules.wounds import Condition

CHOOSE = "attack-choose"


@dataclass(frozen=True, slots=True)
class Swing:
    """An attack's options, as typed."""

    target: str
    task: str | None = None
    damage: str | None = None
    weapon: str | None = None
    talent: str | None = None
    character: str | None = None


@dataclass(frozen=True, slots=True)
class PendingAttack:
    swing: Swing
    choices: tuple[Task, ...]


@dataclass(frozen=True, slots=True)
class Attack:
    check: RollView
    damage: RollView | None
    harm: Harm | None
    # The player's character whose consent the damage waits for.
    waits_for: str | None


class AwaitedBlow(Procedure):
    """One player's damage to another's character. It has no deadline: only a tap makes it land."""

    kind = "blow"
    gm_may_answer = True

    def title(self, play: Play, viewer: Viewer, flow: Flow) -> str:
        return f"{flow.damage} damage for {flow.seats[0].name}"

    def answer(self, play: Play, flow: Flow, position: int, answer: Answer) -> Flow:
        return flow.with_seat(position, replace(flow.seats[position], standing=Standing.DONE))

    def conclude(self, play: Play, flow: Flow) -> tuple[Flow, Ending]:
        victim = character_of(play, flow.seats[0])
        if victim is None or flow.seats[0].standing is Standing.OUT:
            return flow, Ending("Called off", called_off=True)
        hurt = strike(play, Body(victim), flow.damage)
        play.post(hurt.seen_by(play, play.table), flow.channel_id)
        update_fights(play, Body(victim), hurt.after)
        return flow, Ending("Taken")

    def binds(self, flow: Flow) -> bool:
        return True

    def controls(self, flow: Flow) -> Controls:
        return Controls(flow.id, "Take it", "Apply to", adjust=False)

    def receipt(self, play: Play, flow: Flow, position: int) -> object:
        return notice(f"{flow.seats[position].name} takes the damage")

    def view(self, play: Play, viewer: Viewer, flow: Flow, ending: Ending | None) -> FlowView:
        remark = "" if ending else "It lands, less armour, when their player or the GM takes it."
        return replace(super().view(play, viewer, flow, ending), remark=remark)

    def show_end(self, play: Play, flow: Flow, ending: Ending, *, had_card: bool) -> None:
        if ending.called_off:
            super().show_end(play, flow, ending, had_card=had_card)
        else:
            play.post_card(flow, self.view(play, play.table, flow, ending), refresh=True)


async def choose(play: Play, key: str, position: int) -> object:
    pending = await play.take_draft(key, PendingAttack)
    return attack(play, pending.swing, pending.choices[position])


def attack(play: Play, swing: Swing, chosen: Task | None = None) -> object:
    attacker, target = own_body(play, swing.character), find_body(play, swing.target)
    striker, struck = attacker.character, target.character
    _require_able(play, attacker, target)
    task = chosen or read_for(play, [striker], swing.task or "")
    weapon, formula = _arms(attacker, swing, task)
    if weapon and not task.skill:
        task = replace(task, skill=weapon.skill)
    invoked = invoke(play, striker, swing.talent)
    try:
        task, attempt = _attempt(play, attacker, task, names_of(invoked))
    except Question as question:
        pending = PendingAttack(replace(swing, character=striker.name), tuple(t for _, t in question.choices))
        return ask(play, question, CHOOSE, pending)

    roll = attempt.roll(play.dice)
    title = f"{weapon.name if weapon and not striker.is_hidden_npc else 'Attack'} at {struck.name}"
    check = log(play, replace(entry(play, attacker.character, "attack", title, roll), note=task.note))
    if struck.id:
        play.introduce(struck)
    damage = _roll_damage(play, attacker, struck.name, formula, roll) if roll.success else None
    amount = max(0, damage.roll.total) if damage else 0
    waits = amount > 0 and not play.is_gm and struck.owner_id not in (None, play.asker.user_id)
    hurt = strike(play, target, amount) if damage and not waits else None

    def seen_by(viewer: Viewer) -> Attack:
        seen = viewer.roll(check)
        assert seen
        harm = hurt.seen_by(play, viewer) if hurt else None
        return Attack(seen, viewer.roll(damage) if damage else None, harm, struck.name if waits else None)

    secret_options = any_secret(invoked) or (play.is_gm and (striker.is_npc or struck.is_npc))
    if secret_options:
        play.post(seen_by(play.table))
    if waits:
        blow = new_flow(play, AwaitedBlow.kind, Task(), [Seat(struck.name, struck.id)], "off")
        advance(play, replace(blow, damage=amount))
    if hurt:
        update_fights(play, target, hurt.after)
    _end_turn(play, attacker)
    return seen_by(play.viewer if secret_options else play.table)


def _roll_damage(play: Play, attacker: Body, victim: str, formula: Formula, hit: Roll) -> LoggedRoll:
    effect = [Modifier("Effect", hit.effect or 0)] if play.rules.effect_adds_to_damage else []
    return log(play, entry(play, attacker.character, "damage", f"Damage to {victim}", formula.roll(play.dice, *effect)))


def _require_able(play: Play, attacker: Body, target: Body) -> None:
    name = attacker.character.name
    if attacker.character == target.character:
        raise Refusal(f"{name} cannot be their own target. To hurt them, use /damage.")
    if (state := condition_of(play, attacker)).is_down:
        raise Refusal(f"{name} is {state}, and cannot attack.")
    if condition_of(play, target) is Condition.DEAD and (target.combatant or play.viewer.sees_scores(target.character)):
        raise Refusal(f"{target.character.name} is already dead. Pick another target.")
    if play.is_gm:
        return
    elsewhere = (f.fight for f in play.campaign.flows.values() if f.fight and f.channel_id != play.asker.channel_id)
    fighting = {one.character_id for fight in elsewhere for one in fight.combatants if one.wounds is None}
    for body in (attacker, target):
        if body.combatant is None and body.character.id in fighting:
            raise Refusal(
                f"{body.character.name} is in a fight in another channel. Attack there; /waiting links to it."
            )
    if flow := fight_here(play):
        if attacker.combatant is None:
            raise Refusal(f"{name} is not in this fight yet. Enter it with /fight join.")
        require_up(flow, attacker.combatant)


def _arms(attacker: Body, swing: Swing, task: Task) -> tuple[Weapon | None, Formula]:
    """The weapon named, or else the first that the task's skill fits."""
    name, weapons = attacker.character.name, attacker.character.sheet.weapons
    weapon: Weapon | None
    if swing.weapon:
        weapon = pick(swing.weapon, weapons, lambda one: one.name, "weapon on that sheet", "/character edit adds one.")
    else:
        weapon = next((one for one in weapons if not task.skill or Task(one.skill).is_met_by(task)), None)
    if swing.damage:
        return weapon if swing.weapon or not task.subject else None, read_formula(swing.damage)
    if attacker.combatant and attacker.combatant.damage and not swing.weapon:
        return weapon, read_formula(attacker.combatant.damage)
    if weapon is None:
        fitting = f" for {task.skill}" if task.skill else ""
        add = "" if attacker.is_improvised else ", or add a weapon with /character edit"
        raise Refusal(f"{name} has no weapon{fitting}. Give dice in the damage option, such as 1D or 3D-3{add}.")
    return weapon, read_formula(weapon.damage)


def _attempt(play: Play, attacker: Body, task: Task, invoked: tuple[str, ...]) -> tuple[Task, Attempt]:
    if attacker.combatant and attacker.is_improvised:
        modifiers = (Modifier("", attacker.combatant.flat_dm), *task.dms)
        return task, Attempt(modifiers, task.target or AVERAGE, play.rules.naturals, net_edge(task.edges))
    task = settle(task, attacker.character.sheet, play.rules, play.catalogue)
    return task, check_attempt(play, attacker.character, task, invoked)


def _end_turn(play: Play, attacker: Body) -> None:
    flow = fight_here(play)
    if flow and attacker.combatant and (position := position_of(flow, attacker.combatant)) is not None:
        carry_on(play, mark_done(flow, position))
