"""Who sits in a flow, and what they bring when they answer."""

import re
from dataclasses import replace

from bot.services import limits
from bot.services.acting import acting, named
from bot.services.fights.bodies import body_of, combatants_here
from bot.services.flows.procedure import THE_GM, Answer
from bot.services.flows.views import is_hidden, owner_of
from bot.services.play import Play
from bot.services.rolling import awake_talents, entry, invoke, log, names_of, note_rolling
from bot.services.tasks import read_for
from bot.store.flows import Flow, Role, Seat, Standing
from bot.store.state import Character
from rules.checks import Question, require_rollable, settle, settle_for_best, time_taken
from rules.contests import Hand, hand_of
from rules.names import Unknown, exact_key, plain, without_hints
from rules.refusal import Refusal
from rules.rolls import Attempt, Modifier, net_edge, throw_for
from rules.rule_set import AVERAGE
from rules.talents import with_talents
from rules.task_strings import typed_dm
from rules.tasks import Task

REFEREE = Seat(THE_GM, role=Role.REFEREE)

_IMPROVISED = re.compile(r"(?P<name>.*\S)\s+\(?(?P<dm>[-+]\s*[0-9]{1,6})\)?|(?P<joined>.*\S)(?P<plus>\+[0-9]{1,6})")


def improvised(play: Play, typed: str) -> tuple[str, int] | None:
    """The name and flat DM in `Guard +1`, unless that is some character's whole name."""
    found = _IMPROVISED.fullmatch(plain(without_hints(typed)).strip())
    if not found or any(exact_key(c.name) == exact_key(found[0]) for c in play.viewer.characters()):
        return None
    play.require_gm("improvise an opponent or set another side's DMs")
    dm = typed_dm(int("".join((found["dm"] or found["plus"]).split())))
    name = limits.name(found["name"] or found["joined"], "An opponent's name")
    if any(exact_key(c.name) == exact_key(name) and not c.retired for c in play.viewer.characters()):
        raise Refusal(
            f"{name} has a sheet, which a flat DM would replace. Name them alone and put the DM in their task."
        )
    return name, dm.value


def seat_for(play: Play, typed: str | None, role: Role, *, own: bool = False) -> Seat:
    """`own` takes a character that the asker controls, by default their active one."""
    if typed and (made_up := improvised(play, typed)):
        return Seat(made_up[0], role=role, flat_dm=made_up[1])
    fighting = [one for one in combatants_here(play) if one.wounds is not None and (play.is_gm or not own)]
    if member := next((one for one in fighting if exact_key(one.name) == exact_key(without_hints(typed or ""))), None):
        return Seat(member.name, member.character_id, role, flat_dm=None if member.character_id else member.flat_dm)
    try:
        character = acting(play, typed) if own else named(play, typed or "")
    except Unknown as unknown:
        raise Refusal(f"{unknown}{' To improvise someone, add a DM: Guard +1.' * play.is_gm}") from None
    return Seat(character.name, character.id, role)


def character_of(play: Play, seat: Seat) -> Character | None:
    """For one of a group in a fight, a copy with their own name and wounds."""
    if seat.character_id is None:
        return None
    stored = play.campaign.characters[seat.character_id]
    fighting = (one for flow in play.campaign.flows.values() if flow.fight for one in flow.fight.combatants)
    same = (one for one in fighting if (one.name, one.character_id) == (seat.name, stored.id))
    member = next(same, None) if seat.name != stored.name else None
    return body_of(play, member).character if member else stored


def introduce(play: Play, seats: list[Seat]) -> None:
    for character in filter(None, (character_of(play, seat) for seat in seats)):
        play.introduce(character)


def shared_task(play: Play, typed: str, seats: list[Seat]) -> Task:
    """A task for several sheets. A player's may name only their own unlisted skills, as others' could be hidden."""
    cast = [c for seat in seats if (c := character_of(play, seat)) and play.viewer.sees_scores(c)]
    task = read_for(play, cast, typed)
    require_rollable(task, play.rules)
    if task.claimed_level is not None:
        raise Refusal(
            f"Levels come from each sheet. For a DM, leave a space before its sign: {task.skill} -{task.claimed_level}."
        )
    return task


def difficulty(play: Play, flow: Flow) -> str:
    return play.rules.difficulty_label(flow.task.target or AVERAGE)


def needs_referee(play: Play, task: Task) -> list[Seat]:
    return [REFEREE] if not play.is_gm and task.target not in (None, AVERAGE) else []


def confirm_difficulty(flow: Flow, position: int, answer: Answer) -> Flow:
    """A difficulty that no GM confirmed in time falls back to Average."""
    if answer.talent or replace(answer.extra, target=None, note="") != Task():
        raise Refusal("To change the difficulty, give only the new one, such as difficult.")
    lapsed = answer.unattended and answer.stand_in != THE_GM
    target = AVERAGE if lapsed else answer.extra.target or flow.task.target
    seat = replace(REFEREE, standing=Standing.DONE, reason="did not confirm the difficulty, so it is Average" * lapsed)
    return replace(flow.with_seat(position, seat), task=replace(flow.task, target=target))


def needs_no_tap(play: Play, seat: Seat) -> bool:
    """The starter's own side, and for a GM every NPC's."""
    if seat.role is Role.REFEREE:
        return False
    owner_id = owner_of(play, seat)
    return play.is_gm if owner_id is None else owner_id == play.asker.user_id and seat.role is Role.ACTOR


def stand_in_for(play: Play, seat: Seat) -> str | None:
    """Marks a roll that a GM makes for a player."""
    return None if seat.for_gm or owner_of(play, seat) in (None, play.asker.user_id) else THE_GM


def decide(play: Play, flow: Flow, seat: Seat, answer: Answer, *, free_choice: bool) -> Task:
    """The seat's settled task. With `free_choice`, the answer may name another skill or characteristic."""
    task = answer.chosen or _adjusted(play, flow, seat.task or flow.task, answer.extra, free_choice=free_choice)
    character = character_of(play, seat)
    if character is None:
        return task
    return (settle_for_best if answer.unattended else settle)(task, character.sheet, play.rules, play.catalogue)


def _adjusted(play: Play, flow: Flow, given: Task, extra: Task, *, free_choice: bool) -> Task:
    if extra.target not in (None, flow.task.target or AVERAGE):
        raise Refusal(f"The difficulty is {difficulty(play, flow)}, and an answer cannot change it.")
    task = replace(given.plus(replace(extra, target=None), play.rules), claimed_level=extra.claimed_level)
    if free_choice and given.skill and extra.characteristic and not extra.skill:
        paired = replace(task, characteristic=extra.characteristic, skill_alone=False)
        alone = replace(paired, skill=None)
        raise Question(f"Use {given.skill} too?", [(paired.subject, paired), (f"{alone.subject} alone", alone)])
    if free_choice and extra.subject:
        return replace(task, skill=extra.skill, characteristic=extra.characteristic, skill_alone=extra.skill_alone)
    usual = play.catalogue.usual_characteristic(extra.skill or given.skill) if given.skill else None
    fixed = given.skill_alone or given.characteristic or usual
    other_characteristic = fixed and (extra.characteristic or extra.skill_alone) not in (False, fixed)
    if other_characteristic or (extra.skill and not given.is_met_by(extra)):
        raise Refusal(
            f"This asks for {given.subject}. An answer can add an edge, a DM or a talent, but not change that."
        )
    if not fixed:
        task = replace(task, characteristic=extra.characteristic, skill_alone=extra.skill_alone)
    return replace(task, skill=extra.skill if extra.skill and extra.skill.speciality else given.skill)


def hand_for(play: Play, seat: Seat, task: Task, answer: Answer) -> Hand:
    character = character_of(play, seat)
    if character is None:
        return Hand((Modifier("", seat.flat_dm or 0),), (), task.dms, task.edges, concealed=True)
    talented = with_talents(task, awake_talents(play, character), names_of(invoke(play, character, answer.talent)))
    return replace(hand_of(talented, character.sheet, play.rules, play.catalogue), concealed=is_hidden(play, seat))


def commit(play: Play, flow: Flow, position: int, task: Task, hand: Hand, answer: Answer, *, throws: bool) -> Flow:
    """Seal a seat's answer. The starter's dice wait for the end, so that they can still call it off."""
    seat = flow.seats[position]
    if seat.character_id:
        note_rolling(play, seat.character_id)
    waits = seat.role is Role.ACTOR and not flow.by_gm
    faces = throw_for(net_edge(hand.edges), play.dice) if throws and not waits else ()
    done = replace(seat, standing=Standing.DONE, task=task, hand=hand, faces=faces, stand_in=answer.stand_in)
    return flow.with_seat(position, done)


def unseal(play: Play, flow: Flow, position: int, attempt: Attempt) -> Flow:
    """Read a seat's dice, throwing them if that is still to do, and log the roll."""
    seat = flow.seats[position]
    assert seat.task and seat.hand
    roll = attempt.read(seat.faces) if seat.faces else attempt.roll(play.dice)
    character = character_of(play, seat)
    logged = replace(
        entry(play, character, flow.kind, seat.task.subject, roll),
        roll=roll,
        character=seat.name,
        concealed=seat.hand.concealed,
        channel_id=flow.channel_id,
        roller_id=character.owner_id if character else None,
        stand_in=seat.stand_in,
        note=seat.task.note,
        time=time_taken(seat.task, play.dice),
    )
    return flow.with_seat(position, replace(seat, roll=log(play, logged)))
