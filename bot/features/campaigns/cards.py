"""The card of a campaign at a glance."""

from bot.core.views import SheetView, View
from bot.features.campaigns.views import Overview
from bot.ui.cards.card import Card, Section, render
from bot.ui.cards.sheets import DrawnSection, condition_text, draw_section
from bot.ui.cards.text import channel, dotted, escape, prose, user
from rules.characteristics import write_upp
from rules.refusal import plural


def _drawn(sections: tuple[View, ...]) -> list[DrawnSection]:
    return sorted(map(draw_section, sections), key=lambda section: section.overview_position)


def _member(view: SheetView) -> str:
    assert view.sheet and view.owner_id
    name, state = f"**{escape(view.name)}** {write_upp(view.sheet.scores)}", condition_text(view.sheet, view.rules)
    return dotted([name, user(view.owner_id), state, *(section.summary for section in _drawn(view.sections))])


@render.register
def overview_card(overview: Overview) -> Card:
    lines = [
        f"{overview.rules} rules · GM {', '.join(map(user, overview.gm_ids))}",
        f"Played in {', '.join(map(channel, overview.places))}",
    ]
    if overview.for_gm:
        where = channel(overview.gm_channel_id) if overview.gm_channel_id else "your DMs"
        lines.append(f"Hidden rolls go to {where}")
    missing = (f"{channel(place)}: {', '.join(names)}" for place, names in overview.missing_permissions.items())
    sections = (
        Section("Party", tuple(map(_member, overview.party)) or (prose("Nobody yet. Join with /character create."),)),
        Section("NPCs", (escape(", ".join(overview.npcs)),)),
        *(Section(section.heading, section.lines) for section in _drawn(overview.sections)),
        Section("⚠️ Permissions that I lack", tuple(missing)),
    )
    waiting = f"{overview.waiting} waiting" if overview.waiting else ""
    more = f"{overview.not_shown} more in /character list" if overview.not_shown else ""
    footer = dotted([plural(overview.rolls, "roll"), waiting, more])
    return Card(escape(overview.name), tuple(lines), sections, footer)
