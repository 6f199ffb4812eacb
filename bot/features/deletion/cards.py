"""The cards of deleting a campaign."""

from bot.features.deletion.views import DELETE, KEEP, UNDO, Deletion, DeletionQuestion
from bot.ui.cards.card import Button, Card, Tone, render
from bot.ui.cards.text import date, escape, user
from rules.refusal import plural


@render.register
def question_card(question: DeletionQuestion) -> Card:
    contents = f"{plural(question.characters, 'character')} and {plural(question.rolls, 'roll')}"
    return Card(
        escape(f"Delete {question.name}?"),
        (
            f"Its {contents} go with it, and the table is told.",
            "A GM can bring it back for 30 days; then it is erased. `/campaign export` makes a copy to keep.",
        ),
        tone=Tone.WAITING,
        buttons=(Button("Delete", DELETE, (question.asked_at,), danger=True), Button("Cancel", KEEP)),
    )


@render.register
def deletion_card(deletion: Deletion) -> Card:
    return Card(
        escape(f"{deletion.name} has been deleted"),
        (
            f"{user(deletion.by_id)} deleted it. Date of erasure: {date(deletion.erased_at)}.",
            "Until then a GM can bring it back, with the button or with `/campaign restore`.",
        ),
        public=True,
        buttons=(Button("Undo", UNDO),),
    )
