"""The cards of the tracker, attacks and wounds."""

from dataclasses import replace

from bot.core.views import RollView, wounds_topic
from bot.features.fights.views import Attack, FighterView, Tracker, WoundView
from bot.ui.cards.card import Button, Card, Section, Tone, render
from bot.ui.cards.flows import buttons
from bot.ui.cards.rolls import card_of, numbers_text, small_print, tone_of, working_text
from bot.ui.cards.text import clip, dotted, escape, figure, labelled, moment, prose, small, whole
from rules.fights import Side, TurnOrder
from rules.wounds import PHYSICAL, Condition

JOIN, MOVE = "fight-join", "move-wound"

# The room for all names, and the least for one, so that a full tracker fits one message.
_NAMES, _NAME = 1200, 40
_IS_PARTY: dict[Side | None, bool] = {Side.PARTY: True, Side.OPPOSITION: False}
_GOOD_FOR_THEM = {"healing": True, "damage": False}
_DOWN = {Condition.UNCONSCIOUS: "💤", Condition.SERIOUSLY_WOUNDED: "💤", Condition.DEAD: "💀"}


def _fighter_line(fighter: FighterView, tracker: Tracker) -> str:
    over = tracker.controls is None
    mark = _DOWN.get(fighter.condition) or ("▫️" if over else "▶️" if fighter.up else "☑️" if fighter.acted else "▫️")
    name = clip(escape(fighter.name), max(_NAME, _NAMES // len(tracker.fighters)))
    sheet = fighter.sheet
    scores = [labelled(c, sheet.score(c)) for c in PHYSICAL if sheet.score(c) < sheet.full_score(c)] if sheet else []
    initiative = "" if fighter.initiative is None or over else labelled("initiative", figure(fighter.initiative))
    state = fighter.condition if fighter.condition in _DOWN else labelled("🩸", fighter.condition)
    who = f"{mark} **{name}**" if fighter.up else f"{mark} {name}"
    return dotted([who, initiative, None if fighter.condition is Condition.UNHURT else state, " ".join(scores)])


@render.register
def tracker_card(tracker: Tracker) -> Card:
    over = tracker.controls is None
    by_sides = tracker.order is TurnOrder.SIDES
    sections = [
        Section(f"The {side}", tuple(_fighter_line(f, tracker) for f in tracker.fighters if f.side is side))
        for side in sorted(Side, key=lambda side: side is not tracker.first_side)
    ]
    lines = [
        *(() if by_sides else (_fighter_line(fighter, tracker) for fighter in tracker.fighters)),
        prose(tracker.remark),
        f"Skipped if still silent {moment(tracker.deadline)}." if tracker.deadline else "",
    ]
    offered = buttons(tracker.controls) if tracker.controls else ()
    key = ["▶️ to act, in any order" if by_sides else "▶️ to act", "☑️ has acted", "/attack ends your turn"]
    return Card(
        escape(f"⚔️ {tracker.title}"),
        tuple(filter(None, lines)),
        tuple(sections) if by_sides else (),
        footer="" if over else dotted(key),
        tone=Tone.PLAIN if over else Tone.WAITING,
        public=tracker.public,
        buttons=(*offered[:1], Button("Join", JOIN, (tracker.channel_id, tracker.fight_id)), *offered[1:])
        if offered
        else (),
    )


def _wound_lines(wound: WoundView) -> list[str]:
    name = escape(wound.name)
    lines = []
    if wound.amount is not None:
        armour = ", " + whole(f"less {wound.armour} armour") if wound.armour else ""
        what = {
            "damage": f"**{whole(f'{wound.amount} damage')}**{armour}",
            "healing": f"**{whole(f'{wound.amount} healed')}**",
            "move": "Damage moved",
            "undo": "Undone by the GM",
        }
        lines.append(dotted([what[wound.cause], *(whole(f"{c} {old} → **{new}**") for c, old, new in wound.scores)]))
    if wound.condition is not wound.was or wound.amount is None:
        state = f"{name} is {'still ' * (wound.condition is wound.was)}{wound.condition}."
        lines.append(f"{_DOWN[wound.condition]} **{state}**" if wound.condition in _DOWN else state)
    return lines


def _news(wound: WoundView) -> str:
    return f"{wound.name} is {'treated' if wound.cause == 'healing' else wound.condition}"


def _sum(roll: RollView) -> str:
    total = roll.reading.total
    return working_text(roll) + ("" if total is None else " " + labelled("=", figure(total)))


def _with_wound(card: Card, wound: WoundView) -> Card:
    offered = []
    if moves := wound.moves:
        offered = [Button(f"Move to {c}", MOVE, (moves.character_id, moves.since, moves.index, c)) for c in moves.onto]
    return replace(
        card,
        topic=wounds_topic(moves.character_id, moves.index) if moves else "",
        ping_text=escape(_news(wound)) if wound.owner_id and wound.public else "",
        buttons=tuple(offered),
        pings=(wound.owner_id,) if wound.owner_id and wound.public else (),
    )


@render.register
def wound_card(wound: WoundView) -> Card:
    roll = wound.roll
    card = Card(
        escape(f"{'🩹' if wound.cause == 'healing' else '🩸'} {wound.name}"),
        (*_wound_lines(wound), *([small(_sum(roll))] if roll else [])),
        footer=numbers_text([roll.number]) if roll else "",
        tone=tone_of(_GOOD_FOR_THEM.get(wound.cause), for_party=_IS_PARTY.get(wound.side)),
        public=wound.public,
        rolls=(roll.number,) if roll and roll.number and wound.public else (),
    )
    return _with_wound(card, wound)


def _attack_tone(attack: Attack) -> Tone:
    """A hit on one of the party is bad whoever struck it, and a miss between two of them is neither good nor bad."""
    hit, (attacker, target) = attack.check.reading.success, attack.sides
    if target is Side.PARTY:
        return Tone.FAILURE if hit else Tone.PLAIN if attacker is Side.PARTY else Tone.SUCCESS
    return tone_of(hit, for_party=True if attacker is Side.PARTY else None)


@render.register
def attack_card(attack: Attack) -> Card:
    check, damage = attack.check, attack.damage
    after = _wound_lines(attack.wound) if attack.wound else []
    if attack.waits_for:
        after.append(f"The damage is for {escape(attack.waits_for)}'s player, or the GM, to take.")
    workings = [f"Damage {_sum(damage)}"] if damage and damage.reading.throws else []
    # A tick would read as good news, whoever was hit.
    word, mark = ("Hit", "💥") if check.reading.success else ("Miss", "💨")
    card = card_of(check, *after, word=word, mark=mark, workings=workings)
    card = replace(card, tone=_attack_tone(attack))
    if damage and damage.number:
        rolls = (*card.rolls, damage.number) if card.public else ()
        card = replace(card, footer=small_print(check, damage), rolls=rolls)
    return _with_wound(card, attack.wound) if attack.wound else card
