"""Psionics."""

from bot.cards.card import Card, Tone, render
from bot.cards.talents import MARKS
from bot.cards.text import dotted, escape, plural
from bot.services.psionics.status import KnownPower, PsiStatus


def power_text(known: KnownPower) -> str:
    power = known.power
    return dotted(
        [
            f"**{escape(power.name)}**",
            f"{escape(power.discipline)} {known.level}",
            f"{power.target}+" if known.rolled else None,
            plural(power.cost, "point"),
            MARKS[known.audience],
        ]
    )


def psi_lines(status: PsiStatus) -> tuple[str, ...]:
    lines = []
    if psi := status.psi:
        points = f"{psi.points} of {psi.rating} points ({status.dm:+})" if status.dm is not None else None
        lines.append(dotted([f"**PSI {psi.rating}**", points, MARKS[psi.audience]]))
    lines += map(power_text, status.powers)
    if psi and status.natural_shield:
        boost = f"standing boost {psi.standing_boost}" if psi.standing_boost else None
        lines.append(dotted([f"Shield {'lowered' if psi.shield_lowered else 'up'}", boost]))
    if status.artificial_shield:
        lines.append(dotted(["Wears an artificial shield", MARKS[status.artificial_shield]]))
    return tuple(lines)


@render.register
def status_card(status: PsiStatus) -> Card:
    return Card(escape(f"{status.name} · Psionics"), psi_lines(status), tone=Tone.SECRET)
