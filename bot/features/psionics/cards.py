"""The cards of psionics, and their part of the sheet."""

from dataclasses import replace

from bot.features.psionics.views import KnownPower, PowerUse, PsiStatus, Revelation
from bot.ui.cards.card import Card, Section, Tone, render
from bot.ui.cards.rolls import card_of, note_text, outcome_line, reply_buttons, tone_of, working_text
from bot.ui.cards.sheets import AUDIENCE_MARKS, DrawnSection, draw_section
from bot.ui.cards.text import dotted, escape, labelled, prose, signed, whole
from rules.audience import Audience
from rules.refusal import plural


def _terms(known: KnownPower) -> str:
    power = known.power
    check = labelled("check", f"{power.target}+") if known.rolled else None
    return dotted([labelled(escape(power.discipline), known.level), check, whole(plural(power.cost, "point"))])


def _lines(status: PsiStatus) -> tuple[str, ...]:
    lines = []
    if psi := status.psi:
        points = whole(f"{psi.points} of {psi.rating} points ({signed(psi.dm)})") if psi.dm is not None else None
        lines.append(dotted([f"**PSI {psi.rating}**", points, AUDIENCE_MARKS[psi.audience]]))
    lines += (dotted([f"**{escape(k.power.name)}**", _terms(k), AUDIENCE_MARKS[k.audience]]) for k in status.powers)
    if shield := status.natural_shield:
        boost = labelled("standing boost", shield.standing_boost) if shield.standing_boost else None
        lines.append(dotted([f"Shield {'lowered' if shield.lowered else 'up'}", boost]))
    if status.artificial_shield:
        lines.append(dotted(["Wears an artificial shield", AUDIENCE_MARKS[status.artificial_shield]]))
    return tuple(lines)


@render.register
def status_card(status: PsiStatus) -> Card:
    powers = (known.power for known in status.powers if known.power.description)
    described = Section("What they do", tuple(f"**{escape(one.name)}**: {escape(one.description)}" for one in powers))
    return Card(escape(f"{status.name} · Psionics"), _lines(status), (described,), tone=Tone.SECRET)


@render.register
def revelation_card(news: Revelation) -> Card:
    lines = []
    if known := news.power:
        lines += [f"### {escape(known.power.name)}", escape(known.power.description), _terms(known)]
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
    after = ["🛡 **A shield held.** The power did not get through." * use.shield_held, prose(use.remark)]
    if cost := use.cost:
        extra = f", {use.extra} of them extra" if use.extra else ""
        spent, left = whole(plural(cost.spent, "point")), whole(f"{cost.left} of {cost.rating} left")
        after.append(dotted([f"{spent} spent{extra}", left]))
    if use.is_posted:
        card = Card(escape(use.power), tuple(filter(None, after)), tone=Tone.SECRET)
    elif use.roll:
        card = card_of(use.roll, *after)
    else:
        title = dotted([use.character, f"{use.power} on {use.target}" if use.target else use.power])
        lines = ("No check is needed.", *after, note_text(use.note))
        card = Card(escape(title), tuple(filter(None, lines)), tone=Tone.SECRET)
    if roll := use.shield:
        name = dotted([escape(roll.title), labelled("roll", roll.number)])
        card = replace(card, sections=(Section(name, (outcome_line(roll), working_text(roll))),))
    return replace(
        card,
        title=f"🔮 {card.title}",
        tone=tone_of(False, for_party=use.roll.for_party if use.roll else None) if use.shield_held else card.tone,
        public=use.public,
        buttons=reply_buttons(use.reply_to, use.roll.number if use.roll else None),
    )


@draw_section.register
def sheet_section(status: PsiStatus) -> DrawnSection:
    summary = whole(f"PSI {psi.rating} {AUDIENCE_MARKS[psi.audience][:1]}".strip()) if (psi := status.psi) else ""
    return DrawnSection("Psionics", _lines(status), summary, 1)
