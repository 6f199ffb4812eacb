"""An import's preview, and the forms that go with it."""

from dataclasses import replace

from bot.cards.card import Blank, Button, Card, Form, Section, Tone, render
from bot.cards.sheets import sheet_blanks, sheet_card
from bot.cards.text import clip, dotted, escape, line, prose, user
from bot.services.imports.corrections import CorrectionForm
from bot.services.imports.previews import ImportForm, Preview

PASTE = "import-paste"
SAVE = "import-save"
ANSWER = "import-answer"
UPDATE = "import-update"
AS_NPC = "import-npc"
CORRECT = "import-correct"
CORRECTED = "import-corrected"
CANCEL = "import-cancel"

_UNUSED_PIECE = 60


@render.register
def paste_form(form: ImportForm) -> Form:
    example = "Kathya 7A8976\nStealth 2, Recon 1, Gun Combat (slug) 1"
    sheet = Blank("sheet", "Paste the sheet, in any layout", placeholder=example, long=True, required=True)
    return Form("Import a character", PASTE, (form.key,), (sheet,))


@render.register
def correction_form(form: CorrectionForm) -> Form:
    return Form("Correct the import", CORRECTED, (form.key,), sheet_blanks(form.current))


@render.register
def preview_card(preview: Preview) -> Card:
    card, view = sheet_card(preview.sheet), preview.sheet
    whose = f"played by {user(view.owner_id)}" if view.owner_id else "an NPC"
    sections = [Section("⚠️ Before you can save", (prose(preview.obstacle),))]
    if preview.question:
        sections.append(
            Section("❓ Please check", tuple(map(escape, (preview.question.text, *preview.further_questions))))
        )
    if preview.changes is not None:
        changes = tuple(map(escape, preview.changes)) or ("Nothing: the sheet already reads this way.",)
        sections.append(Section("Saving changes", (*changes, "Wounds stay, as does all that the GM assigned.")))
    sections.append(Section("Notes", tuple(map(line, preview.notes))))
    sections.append(Section("Not used", (dotted(escape(clip(piece, _UNUSED_PIECE)) for piece in preview.unused),)))
    state = f"Updates {escape(view.name)}" if preview.changes is not None else "A new character"
    return replace(
        card,
        lines=(f"{state}, {whose}.", *card.lines),
        sections=(*card.sections, *sections),
        footer=dotted(["Preview: nothing is saved yet", view.rules.name]),
        tone=Tone.WAITING,
        buttons=_buttons(preview),
    )


def _buttons(preview: Preview) -> tuple[Button, ...]:
    key, answers = preview.key, preview.question.answers if preview.question else ()
    return (
        *([] if preview.obstacle else [Button("Save", SAVE, (key,), primary=True)]),
        *(Button(answer.label, ANSWER, (key, i)) for i, answer in enumerate(answers)),
        *(Button(f"Update {name}", UPDATE, (key, character_id)) for character_id, name in preview.namesakes),
        *([Button("Make an NPC", AS_NPC, (key,))] if preview.may_be_npc else []),
        Button("Correct", CORRECT, (key,)),
        Button("Cancel", CANCEL, (key,)),
    )
