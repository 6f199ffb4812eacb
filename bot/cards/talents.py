"""Talents."""

from bot.cards.card import Card, Section, Tone, render
from bot.cards.text import dotted, escape, prose
from bot.services.talents import TalentList, TalentNews
from rules.audience import Audience
from rules.talents import HeldTalent

MARKS = {Audience.GM: "🔒 GM only", Audience.OWNER: "🤫 secret", Audience.TABLE: ""}


def talent_lines(held: HeldTalent) -> tuple[str, ...]:
    talent = held.talent
    summary = dotted([f"**{escape(talent.name)}**", escape(talent.effect_text), MARKS[held.audience]])
    return (summary, escape(talent.description)) if talent.description else (summary,)


@render.register
def news_card(news: TalentNews) -> Card:
    talent = news.held.talent
    lines = [escape(talent.description), f"**Effect:** {escape(talent.effect_text)}" if talent.effects else ""]
    if not news.public and talent.effects:
        invoked = any(effect.invoked for effect in talent.effects)
        lines.append(
            prose("Invoke it with the talent option of /check." if invoked else "It counts in your rolls by itself.")
        )
    secret = news.held.audience is not Audience.TABLE
    return Card(
        escape(f"✨ {news.character}'s talent {'has changed' if news.reworded else 'comes to light'}: {talent.name}"),
        tuple(filter(None, lines)),
        footer="Only you and the GM know; the table sees an unnamed modifier" if secret else "",
        tone=Tone.SECRET,
        thumbnail=news.portrait,
        public=news.public,
    )


@render.register
def list_card(talents: TalentList) -> Card:
    sections = [
        Section(escape(name), tuple(line for one in held for line in talent_lines(one)))
        for name, held in talents.by_character
    ]
    unheld = tuple(dotted([f"**{escape(talent.name)}**", escape(talent.effect_text)]) for talent in talents.unheld)
    owed = (
        (f"Fewer than two talents: {escape(', '.join(talents.short_of_talents))}",) if talents.short_of_talents else ()
    )
    nothing = () if sections or unheld else (prose("None to show. A GM awards them with /talent grant."),)
    return Card("Talents", (*nothing, *owed), (*sections, Section("Written, not yet in play", unheld)))
