"""The first pass over a campaign's file: every record is within bounds, and they agree with each other."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from bot.services import limits
from bot.services.archives import bounds
from bot.services.fights.turns import Turn
from bot.services.log.amending import is_two_dice
from bot.store.flows import Flow
from bot.store.history import Change
from bot.store.records import LoggedRoll
from bot.store.state import Character, Setup
from rules.fights import Fight
from rules.names import exact_key
from rules.psionics import STARTER_POWERS, PowerGrant
from rules.refusal import Refusal, quote, within
from rules.rolls import Edge, Roll, dice_needed
from rules.wealth import DEFAULT_LADDER, checked_ladder

# A player who has their data erased leaves their characters as NPCs, beyond the limit on those.
MOST = {"characters": 2 * (limits.PLAYER_CHARACTERS + limits.NPCS), "flows": 2 * limits.OPEN_FLOWS}
MOST_RECORDS = 1_000_000


@dataclass
class Survey:
    setup: Setup | None = None
    server_id: int | None = None
    characters: dict[int, Character] = field(default_factory=dict)
    flows: dict[int, Flow] = field(default_factory=dict)
    rolls: int = 0
    last_roll: int = 0
    _mentioned: set[int | None] = field(default_factory=set)

    def take(self, member: str, position: int, record: object) -> None:
        try:
            within(position, 0, MOST.get(member, MOST_RECORDS), "the number of items")
            if member == "server_id" and isinstance(record, int):
                self.server_id = record
            elif member != "precision":
                bounds.anything(record)
                self._note(record)
        except Refusal as refusal:
            raise Refusal(f"In {member}{f', item {position:,}' * bool(position)}: {refusal}") from None

    def finish(self) -> Setup:
        setup, cast = self.setup, self.characters.values()
        assert setup is not None
        if strangers := {one for one in self._mentioned if one is not None} - set(self.characters):
            raise Refusal(f"It refers to character {min(strangers)}, who is not in it.")
        for npcs in (False, True):
            _require_distinct((c.name for c in cast if c.is_npc is npcs and not c.retired), "characters")
        talents = {talent.name for talent in setup.talents}
        powers = {power.name for power in (*STARTER_POWERS, *setup.powers)}
        for character in cast:
            unknown = [grant.name for grant in character.talents if grant.name not in talents]
            unknown += [grant.name for grant in _powers(character) if grant.name not in powers]
            if unknown:
                raise Refusal(f"{character.name} has {quote(unknown[0])}, which the file does not define.")
        return setup

    def _note(self, record: object) -> None:
        match record:
            case Setup():
                _check_setup(record)
                self.setup = record
                self._mentioned.update(player.active_id for player in record.players.values())
            case Character():
                _check_character(record)
                if self.characters.setdefault(record.id, record) is not record:
                    raise Refusal(f"another character has the id {record.id}.")
            case Flow():
                if self.flows.setdefault(record.id, record) is not record:
                    raise Refusal(f"another flow has the id {record.id}.")
                if record.fight:
                    _check_fight(record, record.fight)
                    self._mentioned.update(one.character_id for one in record.fight.combatants)
                for seat in record.seats:
                    self._mentioned.add(seat.character_id)
                    if seat.roll:
                        _check_dice(seat.roll.roll)
            case LoggedRoll():
                if record.number <= self.last_roll:
                    raise Refusal(f"roll {record.number} follows roll {self.last_roll}, and numbers must rise.")
                for reading in (record.roll, *(old.roll for old in record.amendments)):
                    _check_dice(reading)
                self.last_roll, self.rolls = record.number, self.rolls + 1
                self._mentioned.add(record.character_id)
            case Change():
                if record.before and not (record.after and record.after.id == record.before.id):
                    raise Refusal("its before and after are not the same character.")
                for character in filter(None, (record.before, record.after)):
                    _check_character(character)
                    self._mentioned.add(character.id)


def _require_distinct(found: Iterable[str], what: str) -> None:
    names = list(found)
    counts = Counter(map(exact_key, names))
    if twice := next((name for name in names if counts[exact_key(name)] > 1), None):
        raise Refusal(f"Two {what} are called {quote(twice)}.")


def _check_setup(setup: Setup) -> None:
    if len(setup.ladder) != len(DEFAULT_LADDER):
        raise Refusal(f"the Wealth ladder needs {len(DEFAULT_LADDER)} scores.")
    checked_ladder(setup.ladder)
    _require_distinct((skill.name for skill in setup.skills), "skills")
    _require_distinct((talent.name for talent in setup.talents), "talents")
    _require_distinct((power.name for power in setup.powers), "powers")
    _require_distinct((tech.name for tech in setup.tech), "tech levels")


def _powers(character: Character) -> tuple[PowerGrant, ...]:
    return character.psi.powers if character.psi else ()


def _check_character(character: Character) -> None:
    if len({held.name for held in character.sheet.skills}) < len(character.sheet.skills):
        raise Refusal("a skill is on the sheet twice.")
    _require_distinct((grant.name for grant in character.talents), "talents")
    _require_distinct((grant.name for grant in _powers(character)), "powers")
    if character.recent_wounds and not character.recent_wounds.blows:
        raise Refusal("recent wounds need a blow.")
    if character.psi:
        within(character.psi.points, 0, character.psi.rating, "PSI points")


def _check_fight(flow: Flow, fight: Fight) -> None:
    if flow.kind != Turn.kind:
        raise Refusal("only a turn carries a fight.")
    _require_distinct((one.name for one in fight.combatants), "combatants")
    if any(one.character_id is None and one.wounds is None for one in fight.combatants):
        raise Refusal("a combatant needs a character, or wounds of their own.")


def _check_dice(roll: Roll) -> None:
    for throw in roll.throws:
        if not throw.faces or max(throw.faces) > throw.sides or max(throw.dropped, default=0) >= len(throw.faces):
            raise Refusal("its dice cannot have fallen like that.")
    if roll.target is None and roll.edge is Edge.NONE and roll.chance is None:
        return
    if not is_two_dice(roll) or len(roll.dice) < dice_needed(roll.edge):
        raise Refusal("a check keeps two six-sided dice, of three with an edge.")
