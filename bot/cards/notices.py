"""Short replies: confirmations, questions and refusals."""

from bot.cards.card import Button, Card, Tone, render
from bot.cards.text import escape, line, prose
from bot.services.notices import Notice
from bot.services.tasks import Choice
from rules.refusal import Refusal


@render.register
def notice_card(notice: Notice) -> Card:
    return Card(escape(notice.title), tuple(map(line, notice.lines)), public=notice.public, pings=notice.pings)


@render.register
def choice_card(choice: Choice) -> Card:
    buttons = tuple(Button(label, choice.action, (choice.key, i)) for i, label in enumerate(choice.labels))
    return Card(escape(choice.prompt), ("No dice are rolled until you pick.",), tone=Tone.WAITING, buttons=buttons)


@render.register
def refusal_card(refusal: Refusal) -> Card:
    return Card("", (prose(str(refusal)),), tone=Tone.REFUSED)


def fault_card(reference: str) -> Card:
    advice = "Look at `/log show` before you roll again. If it keeps happening, give this code to whoever hosts the bot"
    return Card("Something went wrong", (f"{advice}: `{reference}`",), tone=Tone.FAILURE)
