"""Sheets, the cast, and the form that edits a sheet."""

from dataclasses import replace

from bot.cards.card import Blank, Button, Card, Form, Section, render
from bot.cards.psionics import psi_lines
from bot.cards.talents import talent_lines
from bot.cards.text import dotted, escape, line, prose, user
from bot.services.characters import Created
from bot.services.edits import Edit, SheetForm
from bot.services.sheets import Cast, CastMember, SheetView
from rules.characteristics import CHARACTERISTICS, Characteristic, write_upp
from rules.rule_set import RuleSet
from rules.sheets import Sheet
from rules.wealth import Means, write_price
from rules.wounds import Condition, condition

EDIT, MAKE_NPC, CAST = "edit-sheet", "make-npc", "cast"


def wealth_text(wealth: Means) -> str:
    return f"Wealth {wealth.rating} ({wealth.dm:+}) · Credit score {write_price(wealth.credit)}"


def condition_text(sheet: Sheet, rules: RuleSet) -> str:
    state = condition(sheet, rules)
    return "" if state is Condition.UNHURT else f"🩸 {state.capitalize()}"


def _score(sheet: Sheet, characteristic: Characteristic, rules: RuleSet) -> str:
    now, full = sheet.score(characteristic), sheet.full_score(characteristic)
    return f"{characteristic} **{now}**{f'/{full}' if now != full else ''} ({rules.characteristic_dm(now):+})"


@render.register
def sheet_card(view: SheetView) -> Card:
    sheet = view.sheet
    lines, sections = [], []
    if sheet:
        scores = [_score(sheet, characteristic, view.rules) for characteristic in CHARACTERISTICS]
        lines += [dotted(scores[:3]), dotted(scores[3:]), condition_text(sheet, view.rules)]
        lines.append(wealth_text(view.wealth) if view.wealth else "")
        skills = [
            f"{escape(str(h.name))} **{h.level}**" + " (pick a speciality)" * (h.name in view.unpicked)
            for h in sheet.skills
        ]
        sections.append(Section("Skills", (", ".join(skills) or "None yet: add one with `/character skill`.",)))
        arms = [
            escape(dotted([f"{weapon.name} {weapon.damage}", str(weapon.skill) * (str(weapon.skill) != weapon.name)]))
            for weapon in sheet.weapons
        ]
        sections.append(Section("Arms", (*arms, f"Armour {sheet.armour}" if sheet.armour else "")))
    else:
        lines.append("The GM keeps this NPC's scores.")
    sections.append(Section("Talents", tuple(text for held in view.talents for text in talent_lines(held))))
    sections.append(Section("Psionics", psi_lines(view.psi) if view.psi else ()))
    return Card(
        escape(dotted([view.name, write_upp(sheet.scores) if sheet else None])),
        tuple(filter(None, lines)),
        tuple(sections),
        footer=dotted([view.rules.name, "NPC" if view.owner_id is None else None, "retired" if view.retired else None]),
        thumbnail=view.portrait,
        public=view.public,
    )


@render.register
def created_card(created: Created) -> Card:
    card = sheet_card(created.sheet)
    saved = Section("Saved", tuple(map(line, created.remarks)))
    hide = (Button("Make it a hidden NPC", MAKE_NPC, (created.own_id,)),) if created.own_id else ()
    return replace(card, sections=(*card.sections, saved), buttons=hide)


def sheet_blanks(now: Edit) -> tuple[Blank, ...]:
    return (
        Blank("name", "Name", now.name or "", required=True, max_length=100),
        Blank("upp", "UPP: STR DEX END INT EDU SOC", now.upp or "", required=True, max_length=50),
        Blank("skills", "Skills", now.skills or "", "Stealth 2, Recon 1", long=True),
    )


@render.register
def sheet_form(form: SheetForm) -> Form:
    now = form.current
    blanks = (
        *sheet_blanks(now),
        Blank("weapons", "Weapons: name, dice, skill", now.weapons or "", "Autopistol 3D-3 Gun Combat", long=True),
        Blank("armour", "Armour", now.armour or "", max_length=10),
    )
    return Form(f"Edit {now.name}", EDIT, (form.character_id,), blanks)


@render.register
def cast_card(cast: Cast) -> Card:
    def names(members: list[CastMember]) -> tuple[str, ...]:
        return (", ".join(escape(member.name) + " 🔒" * member.unseen for member in members),)

    present = [member for member in cast.members if not member.retired]
    players = [
        dotted([f"**{escape(m.name)}**" if m.active else escape(m.name), user(m.owner_id), "active" * m.active])
        for m in present
        if m.owner_id
    ]
    unseen = any(member.unseen for member in cast.members)
    turns = {"Back": cast.page - 1, "Next": cast.page + 1}
    return Card(
        escape(f"The cast of {cast.campaign}"),
        tuple(players)
        or (prose("No player has a character yet. Enter one with /character create.") * (cast.page == 1),),
        (
            Section("NPCs", names([member for member in present if member.owner_id is None])),
            Section("Retired", names([member for member in cast.members if member.retired])),
        ),
        footer=dotted(
            [f"Page {cast.page} of {cast.pages}" * (cast.pages > 1), "🔒 the table has not met them" * unseen]
        ),
        buttons=tuple(Button(label, CAST, (page,)) for label, page in turns.items() if 1 <= page <= cast.pages),
    )
