"""The card of /help."""

from bot.core.views import HelpContext
from bot.ui.cards.card import Button, Card, render
from bot.ui.cards.help import TOPICS
from bot.ui.cards.text import dotted, escape
from rules.refusal import plural

TURN_TO = "help"


def _next_steps(asked: HelpContext) -> list[str]:
    if asked.campaign is None:
        return [
            "No campaign covers this channel yet.",
            "**1.** Someone with Manage Channels starts one: `/campaign create`",
            "**2.** Each player enters a character: `/character create`",
            "**3.** Roll: `/check recon`",
            "`/roll 2D` works anywhere.",
        ]
    steps = [f"⏳ You owe {plural(asked.owed, 'answer')}: `/waiting`"] if asked.owed else []
    if asked.is_gm:
        return [
            *steps,
            "You are the GM. Players join with `/character create`.",
            "`/request recon` asks the party for a check.",
            "`/character create` with `npc` makes someone for you to play.",
            "`/talent grant`, `/wealth set` and `/psi assign` hand out gifts.",
            "`/campaign show` is the party at a glance.",
        ]
    if asked.character is None:
        return [
            "You have no character here yet.",
            "`/character create` takes a name, a UPP such as `879775`, and skills.",
            "`/character import` reads a sheet that you already have.",
        ]
    return [
        *steps,
        f"You are playing **{escape(asked.character)}**.",
        f"`/check {asked.example}` rolls from your sheet. Add `adv`, `difficult` or `+1` after it.",
        "`/sheet` shows the sheet, and `/say` speaks in character.",
        "`/waiting` shows whether the table is waiting for you.",
    ]


@render.register
def help_card(asked: HelpContext) -> Card:
    title, page = next(((t.title, t.page) for t in TOPICS if t.key == asked.topic), ("Xboat", _next_steps))
    others = {"": "Start"} | {topic.key: topic.title for topic in TOPICS}
    return Card(
        title,
        tuple(filter(None, page(asked))),
        footer=dotted([asked.campaign, f"{asked.rules.name} rules"]),
        buttons=tuple(Button(name, TURN_TO, (key,)) for key, name in others.items() if key != (asked.topic or "")),
    )
