"""The tracker, attacks and wounds, as cards show them."""

from bot.core.flows.views import Controls, FlowCard
from bot.core.views import RollView, View
from rules.characteristics import Characteristic
from rules.fights import Side, TurnOrder
from rules.sheets import Sheet
from rules.wounds import Condition

# The action of a button that picks a speciality for an attack.
CHOOSE = "attack-choose"


class FighterView(View):
    name: str
    side: Side
    up: bool
    acted: bool
    condition: Condition
    # These two are None where the viewer may not know them.
    initiative: int | None
    sheet: Sheet | None


class Tracker(FlowCard):
    channel_id: int
    fight_id: int
    order: TurnOrder
    first_side: Side
    fighters: tuple[FighterView, ...]
    deadline: int | None
    # None once the fight is over.
    controls: Controls | None
    remark: str = ""


class Moves(View):
    """Where the victim may still put a blow instead."""

    character_id: int
    since: int
    index: int
    onto: tuple[Characteristic, ...]


class WoundView(View):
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
    # None for an NPC who is in no fight here.
    side: Side | None = None
    public: bool = False


class Attack(View):
    check: RollView
    damage: RollView | None
    wound: WoundView | None
    # The player's character whose consent the damage waits for.
    waits_for: str | None
    # The attacker's side and the target's.
    sides: tuple[Side | None, Side | None]
