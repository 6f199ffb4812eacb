"""Holding each field of an imported record to what commands could have put there."""

from dataclasses import fields, is_dataclass
from functools import cache
from typing import Any

from bot.services import durations, limits
from bot.services.archives.values import (
    Check,
    a_listable_name,
    a_name,
    a_portrait,
    a_rule_set,
    a_time_taken,
    line_up_to,
    number,
    plain_words,
    text_up_to,
)
from bot.services.fights.roster import COMBATANTS
from bot.services.log.amending import MAX_AMENDMENTS
from bot.store.flows import Flow, Seat
from bot.store.history import Change
from bot.store.records import Amendment, LoggedRoll, Repeat
from bot.store.state import Character, Player, Settings, Setup
from rules import dice, talents, task_strings, wealth
from rules.characteristics import MAX_SCORE
from rules.fights import Combatant, Fight
from rules.psionics import Power, PowerGrant, Psi
from rules.refusal import Refusal
from rules.rolls import Modifier, Roll, Throw
from rules.sheets import MAX_LEVEL, Sheet, SkillLevel, Weapon
from rules.skills import Skill, SkillName, Speciality
from rules.talents import Effect, Talent
from rules.tasks import Task
from rules.tech import MAX_TL, Tech
from rules.wealth import Wealth
from rules.wounds import Blow, RecentWounds


def anything(value: Any) -> None:
    """For a field with no rule of its own: a record is checked in turn, and the rest only kept small."""
    kind: type = type(value)
    if rules := _rules_for(kind):
        for name, rule in rules:
            if (part := getattr(value, name)) is not None:
                try:
                    rule(part)
                except Refusal as refusal:
                    raise Refusal(f"{name}: {refusal}") from None
    elif isinstance(value, str):
        _SOME_TEXT(value)
    elif isinstance(value, int | float):
        _SOME_NUMBER(value)
    elif isinstance(value, tuple):
        _SOME_ITEMS(value)
    elif isinstance(value, dict):
        _SOME_ITEMS(tuple(value.items()))


def _items(most: int, each: Check = anything) -> Check:
    def check(items: tuple[object, ...]) -> None:
        if len(items) > most:
            raise Refusal(f"it takes at most {most:,} entries, and has {len(items):,}.")
        for item in items:
            each(item)

    return check


def _players(players: dict[int, Player]) -> None:
    _items(_MOST_PLAYERS, _DISCORD_ID)(tuple(players))
    _items(_MOST_PLAYERS)(tuple(players.values()))


def _tech_field(field: tuple[str, int]) -> None:
    a_name(field[0])
    _TL(field[1])


_MOST_PLAYERS = 5000
_LARGEST_TOTAL = 10**13
_SOME_TEXT = text_up_to(limits.DESCRIPTION)
_SOME_NUMBER = number(-_LARGEST_TOTAL, _LARGEST_TOTAL)
_SOME_ITEMS = _items(100)
_DISCORD_ID = number(1, 2**63 - 1)
_PLACE = number(0, 2**63 - 1)
_SERIAL = number(1, 10**9)
# Up to the end of the year 9999.
_MOMENT = number(0, 253_402_300_799)
_DURATION = number(durations.SHORTEST, durations.LONGEST)
_SCORE = number(0, MAX_SCORE)
_LEVEL = number(0, MAX_LEVEL)
_DM = number(-task_strings.MAX_DM, task_strings.MAX_DM)
_TARGET = number(2, task_strings.MAX_TARGET)
_PRICE = number(0, wealth.MAX_PRICE)
_TL = number(0, MAX_TL)
# With room for the number of one of a group.
_LONG_NAME = line_up_to(limits.NAME + 10)
_AMOUNT = number(0, _LARGEST_TOTAL)
_WOUNDS = _items(3, _SCORE)
_TITLE = line_up_to(300)
_NOTE = line_up_to(2 * task_strings.MAX_NOTE + len(" · "))
_NAMES = _items(talents.MAX_SUBJECTS, a_name)

RULES: dict[type, dict[str, Check]] = {
    Setup: {
        "name": a_name,
        "rules": a_rule_set,
        "gm_ids": _items(limits.GMS, _DISCORD_ID),
        "players": _players,
        "skills": _items(limits.HOUSE_SKILLS),
        "ladder": _items(len(wealth.DEFAULT_LADDER), _PRICE),
        "talents": _items(limits.TALENTS),
        "powers": _items(limits.POWERS),
        "tech": _items(limits.TECH_ENTRIES),
    },
    Settings: {"gm_channel_id": _PLACE, "reminder": _DURATION, "deadline": _DURATION, "purchase_wait": _DURATION},
    Player: {"active_id": _SERIAL, "away_until": _MOMENT},
    Skill: {"name": a_name, "specialities": _items(limits.SPECIALITIES), "aliases": _NAMES},
    Speciality: {"name": a_name, "aliases": _NAMES, "group": a_name},
    SkillName: {"skill": a_name, "speciality": a_name},
    Talent: {"name": a_listable_name, "effects": _items(talents.MAX_EFFECTS)},
    Effect: {
        "dm": _DM,
        "skills": _items(talents.MAX_SUBJECTS),
        "characteristics": _items(talents.MAX_SUBJECTS),
        "fields": _NAMES,
    },
    Power: {"name": a_name, "discipline": a_listable_name, "target": _TARGET, "cost": number(1, MAX_SCORE)},
    Tech: {"name": a_name, "overall": _TL, "fields": _items(limits.TECH_FIELDS, _tech_field)},
    Character: {
        "id": _SERIAL,
        "name": a_listable_name,
        "owner_id": _DISCORD_ID,
        "portrait": a_portrait,
        "failed_purchase_at": _MOMENT,
        "talents": _items(limits.TALENTS_PER_CHARACTER),
    },
    Sheet: {
        "scores": _items(6, _SCORE),
        "skills": _items(limits.SKILLS_PER_SHEET),
        "wounds": _WOUNDS,
        "armour": number(0, limits.ARMOUR),
        "weapons": _items(limits.WEAPONS),
    },
    SkillLevel: {"level": _LEVEL},
    Weapon: {"name": line_up_to(limits.NAME), "damage": dice.read_formula},
    Wealth: {"rating": number(0, wealth.MAX_RATING), "credit": _PRICE, "dm": _DM},
    Psi: {"rating": _SCORE, "points": _SCORE, "powers": _items(limits.POWERS_PER_CHARACTER), "standing_boost": _SCORE},
    PowerGrant: {"level": _LEVEL},
    LoggedRoll: {
        "number": _SERIAL,
        "at": _MOMENT,
        "kind": plain_words,
        "title": _TITLE,
        "channel_id": _PLACE,
        "roller_id": _DISCORD_ID,
        "character_id": _SERIAL,
        "character": _LONG_NAME,
        "player_id": _DISCORD_ID,
        "wounds": _WOUNDS,
        "note": _NOTE,
        "time": _TITLE,
        "stand_in": plain_words,
        "subject": _TITLE,
        "amendments": _items(MAX_AMENDMENTS),
        "message_id": _DISCORD_ID,
    },
    Roll: {"throws": _items(dice.MAX_TERMS), "modifiers": _items(150), "target": _TARGET, "chance": number(0, 1)},
    Throw: {
        "faces": _items(2 * dice.MAX_DICE, number(1, dice.MAX_SIDES)),
        "dropped": _items(dice.MAX_DICE, number(0, dice.MAX_DICE)),
        "sides": number(2, dice.MAX_SIDES),
        "notation": _TITLE,
    },
    Modifier: {"label": line_up_to(2 * limits.ITEM), "value": number(-dice.MAX_NUMBER, dice.MAX_NUMBER)},
    Task: {"target": _TARGET, "note": _NOTE, "time": a_time_taken},
    Flow: {
        "id": _SERIAL,
        "kind": plain_words,
        "channel_id": _PLACE,
        "starter_id": _PLACE,
        "started_at": _MOMENT,
        "deadline": _MOMENT,
        "remind_at": _MOMENT,
        "reminded": _items(_MOST_PLAYERS, _DISCORD_ID),
        "message_id": _DISCORD_ID,
        "limit": number(2, limits.SEATS),
        "seats": _items(1000),
        "damage": _AMOUNT,
    },
    Fight: {"combatants": _items(COMBATANTS), "round": _SERIAL, "allowed": _DURATION},
    Combatant: {
        "name": _LONG_NAME,
        "character_id": _SERIAL,
        "flat_dm": _DM,
        "damage": dice.read_formula,
        "wounds": _WOUNDS,
        "dexterity": _SCORE,
    },
    RecentWounds: {"since": _MOMENT, "before": _WOUNDS},
    Blow: {"amount": _AMOUNT},
    Seat: {
        "name": _LONG_NAME,
        "character_id": _SERIAL,
        "flat_dm": _DM,
        "boost": _SCORE,
        "faces": _items(3, number(1, 6)),
        "stand_in": plain_words,
        "reason": lambda reason: plain_words(reason or "none"),
    },
    Repeat: {"tries": _SERIAL, "of": _SERIAL},
    Amendment: {"at": _MOMENT, "gm_id": _DISCORD_ID, "title": _TITLE},
    Change: {"key": plain_words, "at": _MOMENT, "user_id": _DISCORD_ID, "summary": text_up_to(30_000)},
}


@cache
def _rules_for(kind: type) -> tuple[tuple[str, Check], ...]:
    if not is_dataclass(kind):
        return ()
    own = RULES.get(kind, {})
    return tuple((field.name, own.get(field.name, anything)) for field in fields(kind) if field.type is not bool)
