"""The form behind a flow's Adjust button."""

from dataclasses import replace

from bot.core.flows.views import AdjustForm
from bot.ui.cards.card import Form, TextField, render
from rules.task_strings import MAX_NOTE

ADJUSTED = "flow-adjusted"

_FIELDS = {
    "task": TextField("task", "An edge or DMs", placeholder="adv +1[cover]", max_length=400),
    "own task": TextField("task", "Another skill, an edge or DMs", placeholder="recon adv +1[cover]", max_length=400),
    "difficulty": TextField("task", "The difficulty instead", placeholder="difficult, or 10+", max_length=40),
    "note": TextField("note", "What you do", max_length=MAX_NOTE),
    "talent": TextField("talent", "A talent to invoke", max_length=100),
    "character": TextField("character", "Who joins", placeholder="An NPC, or Guard +1", max_length=100),
    "boost": TextField("boost", "PSI points to boost with", placeholder="0", max_length=3),
}


@render.register
def adjust_form(form: AdjustForm) -> Form:
    fields = _FIELDS | {"talent": replace(_FIELDS["talent"], placeholder=", ".join(form.talents))}
    seat = () if form.position is None else (form.position,)
    return Form(form.title, ADJUSTED, (form.flow_id, *seat), tuple(fields[name] for name in form.fields))
