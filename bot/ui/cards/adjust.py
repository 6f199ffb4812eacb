"""The form behind a flow's Adjust button."""

from bot.core.flows.views import AdjustForm
from bot.ui.cards.card import MOST_FIELDS, ChoiceField, Field, Form, Option, TextField, render
from rules.talents import Talent
from rules.task_strings import MAX_NOTE

ADJUSTED = "flow-adjusted"

_EDGES = (
    Option("None", "none"),
    Option("Advantage", "adv", "The best two of three dice"),
    Option("Disadvantage", "dis", "The worst two of three dice"),
)
FIELDS: dict[str, Field] = {
    "edge": ChoiceField("edge", "An edge of your own", _EDGES, "none", required=True),
    "task": TextField("task", "Dice modifiers (DMs)", placeholder="+1[tools] -2[dark]", max_length=400),
    "own task": TextField("task", "Another skill, or dice modifiers", placeholder="dex +1[tools]", max_length=400),
    "difficulty": TextField("task", "The difficulty instead", placeholder="difficult, or 10+", max_length=40),
    "note": TextField("note", "What you do", max_length=MAX_NOTE),
    "character": TextField("character", "Who joins", placeholder="An NPC, or Guard +1", max_length=100),
    "boost": TextField("boost", "PSI points to boost with", placeholder="0", max_length=3),
}


def talent_fields(talents: tuple[Talent, ...]) -> tuple[Field, ...]:
    """The field that offers these talents, if there are any."""
    options = tuple(Option(talent.name, talent.name, talent.effect_text) for talent in talents)
    return (ChoiceField("talent", "Talents to invoke", options, several=True),) if talents else ()


@render.register
def adjust_form(form: AdjustForm) -> Form:
    fields = [FIELDS[name] for name in form.fields]
    fields[1:1] = talent_fields(form.talents)
    # Without room for this, it is asked for afterwards.
    if form.skills and len(fields) < MOST_FIELDS:
        fields.insert(
            0, ChoiceField("skill", "What you roll", tuple(Option(one.label, one.key) for one in form.skills))
        )
    seat = () if form.position is None else (form.position,)
    return Form(form.title, ADJUSTED, (form.flow_id, *seat), tuple(fields))
