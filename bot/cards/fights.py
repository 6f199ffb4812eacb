"""The tracker, attacks, and wounds."""

from dataclasses import replace

from bot.cards.card import Button, Card, Section, Tone, render
from bot.cards.flows import buttons
from bot.cards.rolls import outcome_text, roll_card, sum_text, without_typed_marks
from bot.cards.text import clip, dotted, escape, moment, prose
from bot.services.fights.attacks import Attack
from bot.services.fights.turns import Fighter, Tracker
from bot.services.fights.wounds import Harm
from rules.fights import Side, TurnOrder
from rules.wounds import PHYSICAL, Condition

JOIN, MOVE = "fight-join", "move-wound"

# So that a full tracker fits one message.
_NAME = 40
_DOWN = {Condition.UNCONSCIOUS: "💤", Condition.SERIOUSLY_WOUNDED: "💤", Condition.DEAD: "💀"}


def _fighter_line(fighter: Fighter, *, over: bool) -> str:
    mark = _DOWN.get(fighter.condition) or ("▫️" if over else "▶️" if fighter.up else "☑️" if fighter.acted else "▫️")
    name = clip(escape(fighter.name), _NAME)
    sheet = fighter.sheet
    scores = [f"{c} {sheet.score(c)}" for c in PHYSICAL if sheet.score(c) < sheet.full_score(c)] if sheet else []
    hurt = fighter.condition is not Condition.UNHURT
    return dotted(
        [
            f"{mark} {f'**{name}**' if fighter.up else name}"
            + (f" ({fighter.initiative})" if fighter.initiative is not None else ""),
            f"{'' if fighter.condition in _DOWN else '🩸 '}{fighter.condition}" if hurt else None,
            " ".join(scores),
        ]
    )


@render.register
def tracker_card(tracker: Tracker) -> Card:
    over = tracker.controls is None
    by_sides = tracker.order is TurnOrder.SIDES
    sections = [
        Section(f"The {side}", tuple(_fighter_line(f, over=over) for f in tracker.fighters if f.side is side))
        for side in sorted(Side, key=lambda side: side is not tracker.first_side)
    ]
    lines = [
        *(() if by_sides else (_fighter_line(fighter, over=over) for fighter in tracker.fighters)),
        prose(tracker.remark),
        f"Skipped if still silent {moment(tracker.deadline)}." if tracker.deadline else "",
    ]
    offered = buttons(tracker.controls) if tracker.controls else ()
    return Card(
        escape(f"⚔️ {tracker.title}"),
        tuple(filter(None, lines)),
        tuple(sections) if by_sides else (),
        footer=""
        if over
        else dotted(["▶️ to act" + ", in any order" * by_sides, "☑️ has acted", "/attack ends your turn"]),
        tone=Tone.PLAIN if over else Tone.WAITING,
        public=tracker.public,
        pings=tracker.pings,
        buttons=(*offered[:1], Button("Join", JOIN, (tracker.channel_id,)), *offered[1:]) if offered else (),
    )


def _harm_lines(harm: Harm) -> list[str]:
    name = escape(harm.name)
    lines = []
    if harm.amount is not None:
        armour = f", less {harm.armour} armour" if harm.armour else ""
        what = {
            "damage": f"{harm.amount} damage{armour}",
            "healing": f"{harm.amount} healed",
            "move": "Damage moved",
            "undo": "Undone by the GM",
        }
        lines.append(dotted([what[harm.cause], *(f"{c} {old} → **{new}**" for c, old, new in harm.scores)]))
    if harm.condition is not harm.was or harm.amount is None:
        state = f"{name} is {'still ' * (harm.condition is harm.was)}{harm.condition}."
        lines.append(f"{_DOWN[harm.condition]} **{state}**" if harm.condition in _DOWN else state)
    return lines


def _with_harm(card: Card, harm: Harm) -> Card:
    moves = harm.moves
    offered = (
        [Button(f"Move to {c}", MOVE, (moves.character_id, moves.since, moves.index, c)) for c in moves.onto]
        if moves
        else []
    )
    return replace(
        card,
        footer=dotted([card.footer, "can be moved until their next roll" * bool(offered)]),
        buttons=tuple(offered),
        pings=(harm.owner_id,) if harm.owner_id and harm.public else (),
    )


@render.register
def harm_card(harm: Harm) -> Card:
    roll = harm.roll
    card = Card(
        escape(f"{'🩹' if harm.cause == 'healing' else '🩸'} {harm.name}"),
        (*([sum_text(without_typed_marks(roll.reading))] if roll else []), *_harm_lines(harm)),
        footer=f"Roll {roll.number}" if roll else "",
        tone=Tone.SUCCESS if harm.cause == "healing" else Tone.FAILURE,
        public=harm.public,
        rolls=(roll.number,) if roll and roll.number and harm.public else (),
    )
    return _with_harm(card, harm)


@render.register
def attack_card(attack: Attack) -> Card:
    card, damage = roll_card(attack.check), attack.damage
    reading = attack.check.reading
    verdict = outcome_text(reading, attack.check.rules, "**Hit**" if reading.success else "**Miss**")
    card = replace(card, lines=(verdict, *card.lines[1:]))
    if damage is None:
        return card
    lines = [sum_text(without_typed_marks(damage.reading)), *(_harm_lines(attack.harm) if attack.harm else ())]
    if attack.waits_for:
        lines.append(f"Waits for {escape(attack.waits_for)}'s player, or the GM.")
    card = replace(
        card,
        sections=(Section(escape(f"{damage.title} · roll {damage.number}"), tuple(filter(None, lines))),),
        rolls=(*card.rolls, damage.number) if card.public and damage.number else (),
    )
    return _with_harm(card, attack.harm) if attack.harm else card
