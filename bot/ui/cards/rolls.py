"""The one card for a roll, and its parts for cards that list several."""

from dataclasses import replace

from bot.core.views import BlindRoll, HiddenRoll, Reading, RollView
from bot.ui.cards.card import Button, Card, Section, Tone, render
from bot.ui.cards.text import dotted, escape, moment, percent, user
from rules.audience import Visibility
from rules.rolls import Edge, Modifier, Source, Throw
from rules.rule_set import RuleSet

TYPED = "✎"
REPLY = "reply"
_SEEN_BY = {Visibility.PRIVATE: "private: the roller and GMs", Visibility.BLIND: "blind: GMs only"}


def modifier_text(modifier: Modifier) -> str:
    text = f"{modifier.value:+} {escape(modifier.label)}".strip()
    return text + TYPED if modifier.source is Source.TYPED else text


def _faces(throw: Throw) -> str:
    return " ".join(f"~~{face}~~" if i in throw.dropped else str(face) for i, face in enumerate(throw.faces))


def sum_text(reading: Reading) -> str:
    """`🎲 6 5 ~~2~~ (advantage)  +1 DEX  = 12`, less whatever the reader may not know."""
    named = len(reading.throws) > 1
    parts = [f"{escape(throw.notation)} ({_faces(throw)})" if named else _faces(throw) for throw in reading.throws]
    if parts:
        parts[0] = f"🎲 {parts[0]}" + (f" ({reading.edge})" if reading.edge is not Edge.NONE else "")
    parts += map(modifier_text, reading.modifiers)
    if reading.total is not None:
        parts.append(f"= **{reading.total}**")
    return "  ".join(parts)


def outcome_text(reading: Reading, rules: RuleSet, word: str = "") -> str:
    if reading.success is None:
        return ""
    effect = reading.effect
    margin = f"{rules.margin_name} {effect:+}" if effect is not None else ""
    if effect is not None and reading.success != (effect >= 0):
        margin = f"natural {reading.throws[0].value}"
    return dotted([word or f"**{rules.outcome(reading.success, effect)}**", margin])


def heading(roll: RollView) -> str:
    target = roll.reading.target
    return escape(dotted([roll.character, roll.title, roll.rules.difficulty_label(target) if target else None]))


def note_text(note: str) -> str:
    return f"“{escape(note)}”" if note else ""


def without_typed_marks(reading: Reading) -> Reading:
    """For a dice formula, in which every number is typed."""
    return replace(reading, modifiers=tuple(Modifier(m.label, m.value) for m in reading.modifiers))


def _own_sum(roll: RollView) -> Reading:
    return without_typed_marks(roll.reading) if roll.kind in ("dice", "damage") else roll.reading


def roll_lines(roll: RollView) -> tuple[str, ...]:
    lines = [outcome_text(roll.reading, roll.rules), sum_text(_own_sum(roll)), note_text(roll.note)]
    if roll.time:
        lines.append(f"⏱ {escape(roll.time)}")
    if roll.answers_request:
        lines.append("Answers the GM's request, on its terms.")
    if roll.stand_in:
        lines.append(f"Rolled for them by {roll.stand_in}.")
    if roll.repeat:
        lines.append(f"🔁 Repeat: try {roll.repeat.tries + 1} within a day, after roll {roll.repeat.of}")
    return tuple(filter(None, lines))


def tone_of(success: bool | None) -> Tone:
    return Tone.PLAIN if success is None else Tone.SUCCESS if success else Tone.FAILURE


@render.register
def roll_card(roll: RollView) -> Card:
    reading = _own_sum(roll)
    footer = [
        f"Roll {roll.number}" if roll.number else "Not logged: no campaign here",
        f"{percent(reading.chance)} chance" if reading.chance is not None else None,
        f"{TYPED} typed in" if any(m.source is Source.TYPED for m in reading.modifiers) else None,
        _SEEN_BY.get(roll.visibility) if roll.number else None,
    ]
    corrected = [
        Section(
            "Amended; it had read",
            (
                heading(replace(roll, character=None, title=old.title, reading=old.reading)),
                outcome_text(old.reading, roll.rules),
                sum_text(old.reading),
                f"{user(old.gm_id) if old.gm_id else 'A GM'} amended it {moment(old.at)}.",
            ),
        )
        for old in roll.amendments
    ]
    return Card(
        heading(roll),
        roll_lines(roll),
        tuple(corrected),
        footer=dotted(footer),
        tone=tone_of(reading.success),
        thumbnail=roll.portrait,
        public=roll.public,
        rolls=(roll.number,) if roll.public and roll.number else (),
    )


@render.register
def blind_card(roll: BlindRoll) -> Card:
    title = escape(dotted([roll.character, roll.title]))
    return Card(title, ("Rolled blind: only the GMs see the result.",), footer=f"Roll {roll.number}", tone=Tone.SECRET)


def reply_buttons(user_id: int | None, roll: int | None) -> tuple[Button, ...]:
    return (Button("Reply privately", REPLY, (user_id, roll or 0)),) if user_id else ()


@render.register
def hidden_card(hidden: HiddenRoll) -> Card:
    card = roll_card(hidden.roll)
    by = (f"From {user(hidden.roller_id)}",) if hidden.roller_id else ()
    return replace(card, lines=card.lines + by, buttons=reply_buttons(hidden.roller_id, hidden.roll.number))
