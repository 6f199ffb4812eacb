"""The log's pages, one roll in full, and files."""

from dataclasses import replace

from bot.cards.card import Button, Card, Upload, render
from bot.cards.notices import notice_card
from bot.cards.rolls import heading, note_text, outcome_text, roll_card, sum_text
from bot.cards.text import clip, dotted, escape, link, moment, user
from bot.services.log.amending import Amended
from bot.services.log.pages import NEWER, OLDER, TURN, Entry, Page
from bot.services.packing import Parcel
from rules.audience import Visibility

# Keeps a page within one message, so that its buttons can replace it whole.
_NOTE = 60
_HEADING = 130
_SUM = 150


def _summary(entry: Entry) -> str:
    roll = entry.roll
    number = link(replace(roll.link, label=f"#{roll.number}")) if roll.link else f"\\#{roll.number}"
    by = user(entry.roller_id) if entry.roller_id and not roll.character else None
    total = sum_text(roll.reading)
    if len(total) > _SUM:
        total = "🎲 …" if roll.reading.total is None else f"🎲 … = **{roll.reading.total}**"
    marks = [
        moment(roll.at),
        f"🔒 {roll.visibility}" if roll.visibility is not Visibility.TABLE else None,
        f"🔁 repeat of {roll.repeat.of}" if roll.repeat else None,
        "✏️ amended" if roll.amendments else None,
        note_text(clip(roll.note, _NOTE)),
    ]
    lines = (
        f"**{number}** {dotted([by, clip(heading(roll), _HEADING)])}",
        dotted([outcome_text(roll.reading, roll.rules), total]),
        dotted(marks),
    )
    return "\n".join(filter(None, lines)) + "\n"


@render.register
def page_card(page: Page) -> Card:
    wanted = page.wanted
    narrowed = dotted([page.character, wanted.kind, wanted.visibility])
    asked = (wanted.character_id or "", wanted.kind or "", wanted.visibility or "")
    turns = (("Newer", NEWER, page.newer), ("Older", OLDER, page.older))
    nothing = "No such rolls that you can see." if narrowed or page.newer else "No rolls yet. `/check` makes one."
    return Card(
        escape(dotted([f"The log of {page.campaign}", narrowed])),
        tuple(_summary(entry) + "\n" for entry in page.entries) or (nothing,),
        footer="Newest first. The roll option shows one in full." if page.entries else "",
        buttons=tuple(Button(label, TURN, (way, start, *asked)) for label, way, start in turns if start),
    )


@render.register
def entry_card(entry: Entry) -> Card:
    roll, card = entry.roll, roll_card(entry.roll)
    by = f" by {user(entry.roller_id)}" if entry.roller_id and not roll.stand_in else ""
    source = link(replace(roll.link, label="Go to the message")) if roll.link else None
    return replace(card, lines=(*card.lines, dotted([f"Rolled {moment(roll.at)}{by}", source])))


@render.register
def amended_card(amended: Amended) -> Card:
    roll, card = amended.roll, roll_card(amended.roll)
    name = f"roll {roll.number}"
    told = f"✏️ Amends {link(replace(roll.link, label=name)) if roll.link else name}, with the same dice."
    rest = " What followed from it is for the GM to put right." * amended.had_consequences
    # The log goes on linking to the message that showed the dice being rolled.
    return replace(card, lines=(told + rest, *card.lines), rolls=())


@render.register
def parcel_card(parcel: Parcel) -> Card:
    return replace(notice_card(parcel.notice), uploads=(Upload(parcel.name, parcel.content),))
