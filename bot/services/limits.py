"""How much of each thing there may be: well above real play, and little enough for every card to fit Discord."""

from rules.names import loose_key, one_line, without_hints
from rules.refusal import Refusal, quote

CAMPAIGNS_PER_SERVER = 100
PLACES = 50
GMS = 10
PLAYER_CHARACTERS = 300
CHARACTERS_PER_PLAYER = 50
NPCS = 500
SKILLS_PER_SHEET = 100
WEAPONS = 10
ARMOUR = 99
HOUSE_SKILLS = 100
SPECIALITIES = 40
TALENTS = 300
TALENTS_PER_CHARACTER = 20
POWERS = 100
POWERS_PER_CHARACTER = 40
TECH_ENTRIES = 100
TECH_FIELDS = 20
OPEN_FLOWS = 100
SEATS = 25
NAME = 50
ITEM = 100
DESCRIPTION = 500
LINK = 500
LIST_TEXT = 4000
MESSAGE = 2000


def room_for_one_more(count: int, limit: int, what: str) -> None:
    if count >= limit:
        raise Refusal(f"The limit of {limit:,} {what} has been reached.")


def text(typed: str, limit: int, what: str) -> str:
    if len(typed) > limit:
        raise Refusal(f"{what} takes at most {limit:,} characters, and this has {len(typed):,}.")
    return typed.strip()


def name(typed: str, what: str, limit: int = NAME) -> str:
    cleaned = text(one_line(without_hints(typed)), limit, what)
    if not loose_key(cleaned):
        raise Refusal(f"{what} needs a letter or a digit, and {quote(typed)} has none.")
    return cleaned


def listable_name(typed: str, what: str) -> str:
    cleaned = name(typed, what)
    if "," in cleaned:
        raise Refusal(f"{what} cannot hold a comma, as commas part the names in a list.")
    return cleaned
