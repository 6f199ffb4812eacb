"""Psionics."""

from dataclasses import replace

from bot.cards.card import Card, Section, Tone, render
from bot.cards.rolls import note_text, reply_buttons, roll_card, roll_lines
from bot.cards.talents import MARKS
from bot.cards.text import dotted, escape, prose
from bot.services.psionics.assigning import Revelation
from bot.services.psionics.status import KnownPower, PsiStatus
from bot.services.psionics.using import PowerUse
from rules.audience import Audience
from rules.refusal import plural


def power_terms(known: KnownPower) -> str:
    power = known.power
    check = f"check {power.target}+" if known.rolled else None
    return dotted([f"{escape(power.discipline)} {known.level}", check, plural(power.cost, "point")])


def psi_lines(status: PsiStatus) -> tuple[str, ...]:
    lines = []
    if psi := status.psi:
        points = f"{psi.points} of {psi.rating} points ({status.dm:+})" if status.dm is not None else None
        lines.append(dotted([f"**PSI {psi.rating}**", points, MARKS[psi.audience]]))
    lines += (dotted([f"**{escape(k.power.name)}**", power_terms(k), MARKS[k.audience]]) for k in status.powers)
    if psi and status.natural_shield:
        boost = f"standing boost {psi.standing_boost}" if psi.standing_boost else None
        lines.append(dotted([f"Shield {'lowered' if psi.shield_lowered else 'up'}", boost]))
    if status.artificial_shield:
        lines.append(dotted(["Wears an artificial shield", MARKS[status.artificial_shield]]))
    return tuple(lines)


@render.register
def status_card(status: PsiStatus) -> Card:
    described = tuple(
        f"**{escape(k.power.name)}**: {escape(k.power.description)}" for k in status.powers if k.power.description
    )
    return Card(
        escape(f"{status.name} · Psionics"), psi_lines(status), (Section("What they do", described),), tone=Tone.SECRET
    )


@render.register
def revelation_card(news: Revelation) -> Card:
    lines = []
    if known := news.power:
        lines += [f"### {escape(known.power.name)}", escape(known.power.description), power_terms(known)]
    if news.rating is not None:
        lines.append(f"{'' if known else '### '}PSI {news.rating}")
    if known and not news.public:
        lines.append(prose("Reach for it with /psi use."))
    secret = not news.public and (known is None or known.audience is not Audience.TABLE)
    return Card(
        escape(f"🔮 {news.character}'s gift is revealed" if news.public else f"🔮 Something wakes in {news.character}"),
        tuple(filter(None, lines)),
        footer="Whom you tell is up to you" if secret else "",
        tone=Tone.SECRET,
        thumbnail=news.portrait,
        public=news.public,
    )


@render.register
def use_card(use: PowerUse) -> Card:
    if use.roll:
        card = roll_card(use.roll)
    else:
        title = dotted([use.character, f"{use.power} on {use.target}" if use.target else use.power])
        card = Card(escape(title), ("No check is needed.", note_text(use.note)), tone=Tone.SECRET)
    lines = list(card.lines)
    if use.shield_held:
        lines.append("🛡 **A shield held.** The power did not get through.")
    if cost := use.cost:
        extra = f", {use.extra} of them extra" if use.extra else ""
        lines.append(f"{plural(cost.spent, 'point')} spent{extra} · {cost.left} of {cost.rating} left")
    shield = (
        (Section(f"{escape(use.shield.title)} · roll {use.shield.number}", roll_lines(use.shield)),)
        if use.shield
        else ()
    )
    return replace(
        card,
        title=f"🔮 {card.title}",
        lines=tuple(filter(None, [*lines, prose(use.remark)])),
        sections=shield,
        tone=Tone.FAILURE if use.shield_held else card.tone,
        public=use.public,
        buttons=reply_buttons(use.reply_to, use.roll.number if use.roll else None),
    )
