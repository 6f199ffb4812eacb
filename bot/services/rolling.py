"""One way to log a roll and to show it to whoever may see it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from bot.services.gate import RollView, own_view
from bot.services.play import Play
from bot.store.records import LoggedRoll, Repeat
from bot.store.state import DAY, Character, Try
from rules.audience import Audience, Visibility
from rules.checks import attempt
from rules.names import pick
from rules.refusal import Refusal
from rules.rolls import Attempt, Roll, concealing
from rules.sheets import UNHURT
from rules.talents import HeldTalent, with_talents
from rules.tasks import Task


@dataclass(frozen=True, slots=True)
class BlindRoll:
    """All that the roller of a blind roll learns."""

    number: int
    title: str
    character: str | None


@dataclass(frozen=True, slots=True)
class HiddenRoll:
    """A private or blind roll, for the GMs."""

    roll: RollView
    roller_id: int | None


def awake_talents(play: Play, character: Character) -> tuple[HeldTalent, ...]:
    return own_view(play.campaign, character).talents(character)


def invoke(play: Play, character: Character, typed: str | None) -> tuple[HeldTalent, ...]:
    """The talents named in a `talent` option."""
    if not typed or not typed.strip():
        return ()
    held = awake_talents(play, character)
    if not held:
        raise Refusal(f"{character.name} has no talent to invoke. The GM grants them.")
    advice = f"/talent list shows what {character.name} has."
    return tuple(
        pick(name, held, lambda one: one.talent.name, "talent", advice) for name in typed.split(",") if name.strip()
    )


def names_of(talents: Iterable[HeldTalent]) -> tuple[str, ...]:
    return tuple(held.talent.name for held in talents)


def any_secret(talents: Iterable[HeldTalent]) -> bool:
    return any(held.audience is not Audience.TABLE for held in talents)


def check_attempt(play: Play, character: Character, task: Task, invoked: Iterable[str] = ()) -> Attempt:
    """What a settled task rolls for this character now, talents included."""
    talented = with_talents(task, awake_talents(play, character), invoked)
    return attempt(talented, character.sheet, play.rules, play.catalogue)


def entry(play: Play, character: Character | None, kind: str, title: str, roll: Roll, note: str = "") -> LoggedRoll:
    """The campaign's next roll, made by the asker in the open. Adjust it, then pass it to `log`."""
    hidden = character is not None and character.is_hidden_npc
    return LoggedRoll(
        number=play.campaign.last_roll + 1,
        at=play.now,
        kind=kind,
        title=title,
        roll=replace(roll, modifiers=concealing(roll.modifiers)) if hidden else roll,
        channel_id=play.asker.places[0] if play.asker.places else 0,
        roller_id=play.asker.user_id or None,
        character_id=character.id if character and character.id else None,
        character=character.name if character else None,
        player_id=character.owner_id if character else None,
        note=note,
        concealed=hidden,
        wounds=character.sheet.wounds if character else UNHURT,
    )


def log(play: Play, roll: LoggedRoll, *, tell_gms: bool = True, unwatched: bool = False) -> LoggedRoll:
    """Add a roll to the log. A hidden one goes to the GMs, unless the caller tells them itself.

    `unwatched` says that the asker is not shown the roll, and so needs their copy if they are a GM.
    """
    if roll.visibility is Visibility.TABLE and roll.channel_id in play.asker.places[:1]:
        play.require_table()
    if roll.character_id is not None:
        character = note_rolling(play, roll.character_id)
        if roll.visibility is Visibility.TABLE:
            play.introduce(character)
        if earlier := [t for t in play.campaign.tries.get((character.id, roll.subject), ()) if play.now - t.at < DAY]:
            public = [one for one in earlier if one.visibility is Visibility.TABLE]
            roll = replace(roll, repeat=_repeat(public), repeat_counting_hidden=_repeat(earlier))
    play.add_roll(roll)
    if tell_gms and roll.visibility is not Visibility.TABLE and (view := play.gms.roll(roll)):
        play.tell_gms(HiddenRoll(view, roll.roller_id if roll.player_id else None), asker_too=unwatched)
    return roll


def note_rolling(play: Play, character_id: int) -> Character:
    """From here on the player's edits are announced, and damage taken stays where it is."""
    character = play.campaign.characters[character_id]
    if character.played and not character.recent_wounds:
        return character
    return play.put_character(replace(character, played=True, recent_wounds=None))


def visibility_for(play: Play, asked: Visibility | None) -> Visibility:
    """What is rolled in the GM channel stays there."""
    return Visibility.PRIVATE if play.behind_screen and asked is not Visibility.BLIND else asked or Visibility.TABLE


def _repeat(tries: list[Try]) -> Repeat | None:
    return Repeat(len(tries), tries[-1].number) if tries else None


def private_view(play: Play, roll: LoggedRoll) -> RollView | BlindRoll:
    return play.viewer.roll(roll) or BlindRoll(roll.number, roll.title, roll.character)


def show(play: Play, roll: LoggedRoll, *, secret_options: bool = False) -> RollView | BlindRoll:
    """The reply to the roller.

    Discord shows readers the options behind a public reply. Where those hold a secret, or the roller may see more
    numbers than the table, the reply is private and the table's card is posted separately.
    """
    public = play.table.roll(roll)
    if public is None:
        return private_view(play, roll)
    if secret_options or (play.is_gm and public.reading.total is None):
        play.post(public)
        return private_view(play, roll)
    return public
