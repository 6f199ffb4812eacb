"""A GM corrects how a roll was read. The dice stay, and so does the old reading."""

from dataclasses import dataclass, replace

from bot.services import limits
from bot.services.flows.engine import advance
from bot.services.gate import RollView
from bot.services.log.pages import seen_roll
from bot.services.play import Play
from bot.services.rolling import awake_talents, check_attempt
from bot.services.tasks import read_for
from bot.store import log
from bot.store.records import Amendment, LoggedRoll
from bot.store.state import Character
from rules.audience import Visibility
from rules.checks import Question, settle
from rules.refusal import Refusal, listing
from rules.rolls import Attempt, Edge, Modifier, Roll, Source, concealing, dice_needed, guarded, net_edge
from rules.task_strings import read_note
from rules.tasks import Task

MAX_AMENDMENTS = 5
_NO_READING = ("dice", "damage")


@dataclass(frozen=True, slots=True)
class Amended:
    roll: RollView
    # Whether the roll decided something more, such as a contest or a wound, which is not redone.
    had_consequences: bool


def is_two_dice(roll: Roll) -> bool:
    if len(roll.throws) != 1:
        return False
    throw = roll.throws[0]
    return throw.sides == 6 and len(throw.faces) <= 3 and len(throw.kept) == 2 and throw.value == sum(throw.kept)


async def amend(play: Play, number: int, typed: str) -> Amended:
    play.require_gm("amend a roll")
    old = await seen_roll(play, number)
    if not is_two_dice(old.roll) or old.kind in _NO_READING:
        raise Refusal(f"Roll {number} is not a check, so it has no reading to correct. Roll again if it was wrong.")
    limits.room_for_one_more(len(old.amendments), MAX_AMENDMENTS, "amendments to one roll")
    character = play.campaign.characters.get(old.character_id or 0)
    new = _reread(play, old, character, read_for(play, [character] if character else [], typed))
    if (new.title, new.roll) == (old.title, old.roll):
        raise Refusal(
            f"That is how roll {number} reads already. Give what changes: a skill, a characteristic, a difficulty, "
            "or DMs in place of the typed ones (+0 for none)."
        )
    new = replace(new, amendments=(*old.amendments, Amendment(play.now, play.asker.user_id, old.title, old.roll)))
    play.write(log.correct(play.campaign.id, new))
    _correct_open_cards(play, new)
    return _announce(play, new)


def _correct_open_cards(play: Play, roll: LoggedRoll) -> None:
    """A request that is still open holds its own copy of each answer."""
    for flow in list(play.campaign.flows.values()):
        for position, seat in enumerate(flow.seats):
            if seat.roll and seat.roll.number == roll.number:
                advance(play, flow.with_seat(position, replace(seat, roll=replace(roll, message_id=None))))


def _reread(play: Play, old: LoggedRoll, character: Character | None, given: Task) -> LoggedRoll:
    if given.time:
        raise Refusal("An amendment cannot change the time taken. Leave it out, or put it in a note after #.")
    if given.target and old.roll.target is None:
        raise Refusal(f"In roll {old.number} only the total counted, so it takes no difficulty.")
    typed = tuple(
        m for m in (given.dms or old.roll.modifiers) if m.source is Source.TYPED and (m.value or not given.dms)
    )
    task = replace(
        old.task or Task(),
        target=given.target or old.roll.target,
        edges=given.edges or (old.task.edges if old.task else ()),
        dms=tuple(m for m in (old.task.dms if old.task else ()) if m.source is not Source.TYPED) + typed,
    )
    retasked = _with_subject(play, old, character, task, given)
    new = replace(old, task=retasked if old.task else None, note=_with_reason(old.note, given.note))
    if character and retasked.subject != task.subject:
        modifiers, edge = _from_sheet(play, old, character, retasked)
        title = old.title.replace(task.subject, retasked.subject)
        new = replace(new, title=title, subject=old.subject and str(retasked.skill or retasked.characteristic))
    else:
        # The sheet may have changed since, so its DMs stay as they were on the day.
        untyped = tuple(m for m in old.roll.modifiers if m.source is not Source.TYPED)
        modifiers, edge = (untyped + typed if given.dms else old.roll.modifiers), old.roll.edge
    attempt = Attempt(
        concealing(modifiers) if old.concealed else modifiers,
        task.target,
        play.rules.naturals,
        net_edge(given.edges) if given.edges else edge,
    )
    return replace(new, roll=_same_dice(attempt, old))


def _with_subject(play: Play, old: LoggedRoll, character: Character | None, task: Task, given: Task) -> Task:
    """A skill brings its usual characteristic, as in /check. A characteristic alone keeps the skill."""
    named = given.characteristic or given.skill_alone
    if given.skill in (None, task.skill) and not named:
        return task
    wanted = replace(
        task,
        skill=given.skill or task.skill,
        characteristic=given.characteristic,
        skill_alone=given.skill_alone,
        claimed_level=given.claimed_level,
    )
    if wanted.subject == task.subject:
        return task
    if character is None or old.task is None:
        raise Refusal(
            f"Roll {old.number} was no plain check, so only its DMs and difficulty can change. Give just those."
        )
    try:
        return replace(settle(wanted, character.sheet, play.rules, play.catalogue), claimed_level=None)
    except Question as question:
        raise Refusal(f"{question} Write {listing(choice.subject for _, choice in question.choices[:8])}.") from None


def _from_sheet(play: Play, old: LoggedRoll, character: Character, task: Task) -> tuple[tuple[Modifier, ...], Edge]:
    labels = {modifier.label for modifier in old.roll.modifiers if modifier.source is not Source.TYPED}
    still_invoked = [
        held.talent.name
        for held in awake_talents(play, character)
        if held.talent.name in labels and any(effect.covers(task, None) for effect in held.talent.effects)
    ]
    as_it_was = replace(character, sheet=replace(character.sheet, wounds=old.wounds))
    attempt = check_attempt(play, as_it_was, task, still_invoked)
    if character.is_hidden_npc:
        return concealing(attempt.modifiers), attempt.edge
    if character.owner_id == old.player_id:
        return attempt.modifiers, attempt.edge
    # The roll's player has handed the character on, and may not learn its later secrets.
    return tuple(map(guarded, attempt.modifiers)), attempt.edge


def _same_dice(attempt: Attempt, old: LoggedRoll) -> Roll:
    faces, needed = old.roll.dice, dice_needed(attempt.edge)
    if len(faces) < needed:
        raise Refusal(
            f"With {attempt.edge} roll {old.number} would need a third die, and an amendment rolls none. "
            "Add “adv dis” to read it with no edge, or ask for a new roll."
        )
    roll = attempt.read(faces[:needed])
    if len(faces) == needed:
        return roll
    # Without an edge the last die would never have been thrown.
    return replace(roll, throws=(replace(roll.throws[0], faces=faces, dropped=tuple(range(needed, len(faces)))),))


def _with_reason(note: str, reason: str) -> str:
    return read_note(" · ".join(dict.fromkeys(filter(None, (note, reason)))))


def _announce(play: Play, roll: LoggedRoll) -> Amended:
    """Everyone who saw the roll sees its correction, and nobody else."""
    more = roll.kind != "check"
    own, public = play.viewer.roll(roll), play.table.roll(roll)
    assert own is not None
    if public is not None:
        # An imported roll's channel may be anyone's, so only one that the campaign covers is trusted.
        where = roll.channel_id if roll.channel_id in play.campaign.places else play.asker.channel_id
        # Discord shows readers the options behind a public reply.
        if public.reading.total is not None and where == play.asker.channel_id:
            return Amended(public, more)
        play.post(Amended(public, more), where)
        return Amended(own, more)
    play.tell_gms(Amended(own, more))
    roller_id = roll.roller_id
    if roll.visibility is Visibility.PRIVATE and roller_id and roller_id not in play.setup.gm_ids:
        theirs = play.viewer_for(roller_id).roll(roll)
        assert theirs is not None
        play.tell(roller_id, Amended(theirs, more))
    return Amended(own, more)
