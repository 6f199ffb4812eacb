"""Talents."""

from bot.cards.text import dotted, escape
from rules.audience import Audience
from rules.talents import HeldTalent

MARKS = {Audience.GM: "🔒 GM only", Audience.OWNER: "🤫 secret", Audience.TABLE: ""}


def talent_lines(held: HeldTalent) -> tuple[str, ...]:
    talent = held.talent
    summary = dotted([f"**{escape(talent.name)}**", escape(talent.effect_text), MARKS[held.audience]])
    return (summary, escape(talent.description)) if talent.description else (summary,)
