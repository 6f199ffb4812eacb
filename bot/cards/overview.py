"""The party at a glance."""

from bot.cards.card import Card, Section, render
from bot.cards.sheets import condition_text
from bot.cards.talents import MARKS
from bot.cards.text import channel, dotted, escape, prose, user
from bot.services.overview import Overview
from bot.services.sheets import SheetView
from rules.characteristics import write_upp
from rules.refusal import plural


def _member(view: SheetView) -> str:
    assert view.sheet and view.owner_id
    psi = view.psi.psi if view.psi else None
    gifts = [
        condition_text(view.sheet, view.rules),
        f"Wealth {view.wealth.rating}" if view.wealth else None,
        f"PSI {psi.rating} {MARKS[psi.audience][:1]}".strip() if psi else None,
        ", ".join(f"{escape(held.talent.name)} {MARKS[held.audience][:1]}".strip() for held in view.talents),
    ]
    return dotted([f"**{escape(view.name)}** {write_upp(view.sheet.scores)}", user(view.owner_id), *gifts])


@render.register
def overview_card(overview: Overview) -> Card:
    lines = [
        f"{overview.rules} rules · GM {', '.join(map(user, overview.gm_ids))}",
        f"Played in {', '.join(map(channel, overview.places))}",
    ]
    if overview.for_gm:
        where = channel(overview.gm_channel_id) if overview.gm_channel_id else "your DMs"
        lines.append(f"Hidden rolls go to {where}")
    tech = (f"{escape(t.name)} TL {t.overall}" if t.overall is not None else escape(t.name) for t in overview.tech)
    missing = (f"{channel(place)}: {', '.join(names)}" for place, names in overview.missing_permissions.items())
    sections = (
        Section("Party", tuple(map(_member, overview.party)) or (prose("Nobody yet. Join with /character create."),)),
        Section("NPCs", (escape(", ".join(overview.npcs)),)),
        Section("Tech levels", (dotted(tech),)),
        Section("Still owed a talent", (escape(", ".join(overview.short_of_talents)),)),
        Section("⚠️ Permissions that I lack", tuple(missing)),
    )
    more = f"{overview.not_shown} more in /character list" * bool(overview.not_shown)
    footer = dotted([plural(overview.rolls, "roll"), f"{overview.waiting} waiting" * bool(overview.waiting), more])
    return Card(escape(overview.name), tuple(lines), sections, footer)
