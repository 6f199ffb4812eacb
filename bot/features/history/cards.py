"""A page of history, with a button for each change that the reader may undo."""

from bot.core.views import OwnSheet
from bot.features.history.views import OPEN, TURN, UNDO, HistoryLine, HistoryPage
from bot.ui.cards.card import Button, Card, render
from bot.ui.cards.sheet_controls import sheet_controls
from bot.ui.cards.text import clip, dotted, escape, moment, small, user


@render.register
def history_card(page: HistoryPage) -> Card:
    whose, which = page.character_id, [page.participant_id] if page.participant_id else []
    buttons = [Button(f"Undo {entry.number}", UNDO, (whose, entry.key, *which)) for entry in page.entries if entry.key]
    if page.page > 1:
        buttons.append(Button("Newer", TURN, (whose, page.page - 1, *which), primary=True))
    if page.has_older:
        buttons.append(Button("Older", TURN, (whose, page.page + 1, *which), primary=True))
    return Card(
        escape(f"The history of {page.title}"),
        tuple(map(_entry, page.entries)) or ("No changes yet.",),
        footer=dotted([f"Page {page.page}", "newest first", "🔒 GM only" * any(e.gm_only for e in page.entries)]),
        buttons=tuple(buttons),
    )


@sheet_controls(30)
def history_button(own: OwnSheet) -> tuple[Button]:
    return (Button("History", OPEN, (own.character_id, 1)),)


def _entry(entry: HistoryLine) -> str:
    # Ten of these fit one message, which is what paging in place needs.
    summary = clip(escape(entry.summary), 300)
    marks = ["🔒" * entry.gm_only, "undone" * entry.undone]
    byline = dotted([user(entry.user_id) if entry.user_id else None, moment(entry.at), *marks])
    return f"**{entry.number}** · {summary}\n{small(byline)}"
