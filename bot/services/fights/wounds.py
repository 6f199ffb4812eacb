"""Damage and healing."""

from dataclasses import dataclass, replace

from bot.services.acting import acting, still_acting
from bot.services.fights.bodies import Body, condition_of, fight_here, own_body
from bot.services.fights.turns import carry_on, fight_of
from bot.services.gate import RollView, Viewer
from bot.services.play import Play
from bot.services.rolling import entry, log
from bot.store.records import LoggedRoll
from bot.store.state import Character
from rules.audience import Visibility
from rules.characteristics import Characteristic
from rules.dice import read_formula
from rules.refusal import Refusal, listing
from rules.sheets import Sheet
from rules.wounds import PHYSICAL, Blow, Condition, RecentWounds, choices, condition, healed, wounded

_MOVABLE_BLOWS = 20


@dataclass(frozen=True, slots=True)
class Moves:
    """Where the victim may still put a blow instead."""

    character_id: int
    since: int
    index: int
    onto: tuple[Characteristic, ...]


@dataclass(frozen=True, slots=True)
class Harm:
    """A change to someone's wounds. For an NPC the table learns the condition, and none of the numbers."""

    name: str
    condition: Condition
    was: Condition
    # "damage", "healing", "move" or "undo".
    cause: str
    amount: int | None = None
    armour: int = 0
    scores: tuple[tuple[Characteristic, int, int], ...] = ()
    moves: Moves | None = None
    owner_id: int | None = None
    roll: RollView | None = None
    public: bool = False


@dataclass(frozen=True, slots=True)
class Hurt:
    """All of a `Harm`, before the gate."""

    before: Character
    after: Character
    cause: str
    amount: int
    armour: int = 0
    index: int = -1
    roll: LoggedRoll | None = None

    def seen_by(self, play: Play, viewer: Viewer) -> Harm:
        old, new = self.before.sheet, self.after.sheet
        harm = Harm(
            self.after.name,
            condition(new, play.rules),
            condition(old, play.rules),
            self.cause,
            roll=viewer.roll(self.roll) if self.roll else None,
            public=viewer.is_table,
        )
        if self.after.is_npc and not viewer.is_gm:
            return harm
        owner_id = None if self.after.owner_id == play.asker.user_id else self.after.owner_id
        return replace(
            harm,
            amount=self.amount,
            armour=self.armour,
            scores=_differences(old, new),
            moves=self._moves(play),
            owner_id=owner_id,
        )

    def _moves(self, play: Play) -> Moves | None:
        recent, sheet = self.after.recent_wounds, self.after.sheet
        if recent is None or self.before.sheet == sheet or self.cause == "undo":
            return None
        index = self.index % len(recent.blows)
        others = tuple(c for c in choices(play.rules) if recent.moved(index, c).replayed(sheet, play.rules) != sheet)
        return Moves(self.after.id, recent.since, index, others)


def _differences(old: Sheet, new: Sheet) -> tuple[tuple[Characteristic, int, int], ...]:
    return tuple((c, old.score(c), new.score(c)) for c in PHYSICAL if old.score(c) != new.score(c))


def _movable(play: Play, character: Character) -> RecentWounds | None:
    """None if a heal, an edit or an undo has come between."""
    recent = character.recent_wounds
    return recent if recent and recent.replayed(character.sheet, play.rules) == character.sheet else None


def strike(play: Play, body: Body, amount: int, *, armour: bool = True, onto: Characteristic | None = None) -> Hurt:
    before = body.character if body.is_copy else play.campaign.characters[body.character.id]
    stopped = min(amount, before.sheet.armour) if armour else 0
    blow = Blow(amount - stopped, onto)
    recent = _movable(play, before) or RecentWounds(play.now, before.sheet.wounds, ())
    # Only the latest blows are kept, or a character who never rolls would gather them without end.
    recent = recent if len(recent.blows) < _MOVABLE_BLOWS else RecentWounds(play.now, before.sheet.wounds, ())
    after = replace(before, sheet=wounded(before.sheet, blow, play.rules))
    after = replace(after, recent_wounds=None if body.is_copy else replace(recent, blows=(*recent.blows, blow)))
    _save(play, body, before, after, f"Took {blow.amount} damage")
    return Hurt(before, after, "damage", amount, stopped)


def _save(play: Play, body: Body, before: Character, after: Character, what: str) -> None:
    if not body.is_copy and (differences := _differences(before.sheet, after.sheet)):
        play.change(after, f"{what}: {', '.join(f'{c} {old} → {new}' for c, old, new in differences)}")


def update_fights(play: Play, body: Body, after: Character) -> None:
    """Call once the card that tells of the wounds is queued, so that any new turn comes after it."""
    if body.combatant and body.is_copy and (flow := fight_here(play)):
        combatant = replace(body.combatant, wounds=after.sheet.wounds)
        carry_on(play, replace(flow, fight=fight_of(flow).with_combatant(combatant)))
        return
    for flow in list(play.campaign.flows.values()):
        if flow.fight and any(one.character_id == after.id for one in flow.fight.combatants):
            carry_on(play, flow)


def _amount(play: Play, body: Body, typed: str, title: str) -> tuple[int, LoggedRoll | None]:
    formula = read_formula(typed)
    roll = formula.roll(play.dice)
    if not formula.pools:
        if roll.total <= 0:
            raise Refusal("Give an amount above 0, as a number or as dice: 5, or 3D-3.")
        return roll.total, None
    # Dice against an NPC's condition would tell the table its scores.
    visibility = Visibility.BLIND if body.character.is_npc else Visibility.TABLE
    rolled = entry(play, None, "dice", f"{title} {body.character.name}: {formula.text}", roll)
    return max(0, roll.total), log(play, replace(rolled, visibility=visibility), tell_gms=False)


def _require_choice(play: Play, onto: Characteristic | None) -> None:
    if onto and onto not in choices(play.rules):
        raise Refusal(f"In {play.rules.name} damage comes off END first. The choice is {listing(choices(play.rules))}.")


def damage(play: Play, typed: str | None, name: str | None, onto: Characteristic | None, *, armour: bool) -> Harm:
    body = own_body(play, name) if name else Body(acting(play, None))
    _require_choice(play, onto)
    if not typed:
        if onto is None:
            raise Refusal("Give an amount, such as 5 or 3D-3; or onto alone, to move the last blow.")
        return _move(play, body.character, None, -1, onto)
    amount, roll = _amount(play, body, typed, "Damage to")
    return _announce(play, body, replace(strike(play, body, amount, armour=armour, onto=onto), roll=roll))


def heal(play: Play, typed: str | None, name: str | None, first: Characteristic | None) -> Harm:
    body = own_body(play, name) if name else Body(acting(play, None))
    before, state = body.character, condition_of(play, body)
    if state is Condition.UNHURT:
        raise Refusal(f"{before.name} is not hurt.")
    if state is Condition.DEAD:
        play.require_gm("heal the dead")
    amount, roll = _amount(play, body, typed, "Healing for") if typed else (sum(before.sheet.wounds), None)
    after = replace(before, sheet=healed(before.sheet, amount, first), recent_wounds=None)
    _save(play, body, before, after, "Healed")
    return _announce(
        play, body, Hurt(before, after, "healing", sum(before.sheet.wounds) - sum(after.sheet.wounds), roll=roll)
    )


def move(play: Play, character_id: int, since: int, index: int, onto: Characteristic) -> Harm:
    return _move(play, still_acting(play, character_id), since, index, onto)


def _move(play: Play, before: Character, since: int | None, index: int, onto: Characteristic) -> Harm:
    recent = _movable(play, before)
    if recent is None or since not in (None, recent.since) or index >= len(recent.blows):
        raise Refusal(f"Damage can be moved only until {before.name}'s next roll or healing.")
    recent = recent.moved(index % len(recent.blows), onto)
    after = replace(before, sheet=recent.replayed(before.sheet, play.rules), recent_wounds=recent)
    if after.sheet == before.sheet:
        raise Refusal(f"Putting it on {onto} would change nothing.")
    _save(play, Body(before), before, after, "Moved damage")
    return _announce(play, Body(before), Hurt(before, after, "move", recent.blows[index].amount, index=index))


def _announce(play: Play, body: Body, hurt: Hurt) -> Harm:
    """A GM's options for an NPC hold its numbers, so the table gets a card of its own."""
    is_npc = body.character.is_npc
    if is_npc and (body.combatant or play.table.knows(body.character)):
        play.post(hurt.seen_by(play, play.table))
    update_fights(play, body, hurt.after)
    return hurt.seen_by(play, play.viewer if is_npc else play.table)
