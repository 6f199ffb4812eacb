"""A post in character: always one message, so that it arrives, changes and goes as a whole.

Its prose never has a title, a colour or a footer of its author's choosing, which only a real roll's card has.
"""

import re
from dataclasses import dataclass, replace
from typing import Any

import discord

from bot.cards.card import Blank, Button, Card, Form, Section, Tone, render
from bot.cards.messages import EMBED, messages
from bot.cards.rolls import outcome_text, roll_card
from bot.cards.text import clip, dotted, escape, prose, user
from bot.services import limits
from bot.services.gate import RollView
from bot.services.posts import Deleted
from bot.services.voices import POST_LENGTH, Speech, Words
from rules.refusal import listing

SAY, SAY_AGAIN = "say", "say_again"
EDIT, EDIT_AGAIN = "edit_post", "edit_post_again"

_PROSE_FOOTER = "💬 In character"
_SPEAKER = "Speaking as "
_SPEAKER_LENGTH = 100
_BRIEF_TITLE = 200
_EMBEDS = 10
_LINK = re.compile(r"<https?://[^\s<>]+>|(?P<bare>https?://[^\s<>]*[^\s<>.,:;!?\"'”’)\]*_~|`])", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Kept:
    """Words shown back to their author alone, with how they stand."""

    words: Words
    why: str
    failed: bool = True


def under_own_name(speech: Speech) -> dict[str, Any]:
    """Keyword arguments to send or edit through a webhook."""
    # A link's preview is a card that the link's owner designs.
    content = _LINK.sub(lambda found: f"<{found[0]}>" if found["bare"] else found[0], speech.text)
    if len(content) <= limits.MESSAGE:
        return _message(content, [], speech)
    return _message(None, [_prose(speech)], speech)


def as_card(speech: Speech) -> dict[str, Any]:
    """Keyword arguments to send or edit as the bot."""
    return _message(None, [_prose(speech).set_author(name=speech.name).set_thumbnail(url=speech.portrait)], speech)


def text_of(message: discord.Message) -> str:
    text = message.content or next((e.description for e in message.embeds if e.footer.text == _PROSE_FOOTER), None)
    return text or ""


def _prose(speech: Speech) -> discord.Embed:
    return discord.Embed(description=speech.text).set_footer(text=_PROSE_FOOTER)


def _message(content: str | None, embeds: list[discord.Embed], speech: Speech) -> dict[str, Any]:
    cards = [page["embed"] for roll in speech.rolls for page in messages(_roll(roll), None)]
    if len(embeds + cards) > _EMBEDS or sum(map(len, embeds + cards)) > EMBED:
        cards = [messages(_brief_roll(roll), None)[0]["embed"] for roll in speech.rolls]
    return {"content": content, "embeds": embeds + cards, "allowed_mentions": discord.AllowedMentions.none()}


def _roll(roll: RollView) -> Card:
    """The post has the portrait already."""
    return replace(roll_card(roll), thumbnail=None)


def _brief_roll(roll: RollView) -> Card:
    card, total = _roll(roll), roll.reading.total
    result = dotted([outcome_text(roll.reading, roll.rules), None if total is None else f"🎲 = **{total}**"])
    footer = f"Roll {roll.number} · in full with /log show"
    return Card(clip(card.title, _BRIEF_TITLE), (result,), footer=footer, tone=card.tone)


def form_args(words: Words) -> tuple[int, ...]:
    return (words.message_id,) if words.message_id else (int(words.emote), *words.rolls)


@render.register
def post_form(words: Words) -> Form:
    hint = "" if words.message_id else "Markdown works. [[stealth adv]] or [[2D+1]] rolls as you post."
    text = Blank("text", "Your post", words.text, hint, long=True, required=True, max_length=POST_LENGTH)
    if words.message_id:
        return Form("Edit your post", EDIT, form_args(words), (text,))
    speaker = Blank("speaker", _SPEAKER.strip(), words.speaker, "Your active character", max_length=_SPEAKER_LENGTH)
    return Form("Act in character" if words.emote else "Speak in character", SAY, form_args(words), (text, speaker))


@render.register
def kept_card(kept: Kept) -> Card:
    words = kept.words
    titles = ("Saving…", "Not saved") if words.message_id else ("Posting…", "Not posted")
    stand = f"{_rolls(words.rolls)} with it, and will not be rolled again." if words.rolls else ""
    return Card(
        titles[kept.failed],
        tuple(words.text.splitlines()),
        (Section("Why" if kept.failed else "If this stays here", (prose(kept.why), stand)),),
        footer=_SPEAKER + words.speaker[:_SPEAKER_LENGTH] if words.speaker else "",
        tone=Tone.REFUSED if kept.failed else Tone.WAITING,
    )


def kept_message(kept: Kept, campaign_id: int | None) -> dict[str, Any]:
    """With a button that opens the form again. The message itself holds the words, so nothing has to be stored."""
    words = kept.words
    again = Button("Edit and try again", EDIT_AGAIN if words.message_id else SAY_AGAIN, form_args(words), kept.failed)
    return _holding(replace(kept_card(kept), buttons=(again,)), words.text, campaign_id)


def kept_in(message: discord.Message) -> tuple[str, str]:
    """The text and the speaker in a `kept_message`."""
    embed = message.embeds[0]
    return embed.description or "", (embed.footer.text or "").removeprefix(_SPEAKER)


@render.register
def deleted_card(deleted: Deleted) -> Card:
    stay = f"{_rolls(deleted.rolls)} in the log." if deleted.rolls else ""
    by = Section("Deleted by", (user(deleted.by_id), stay))
    return Card(escape(f"Deleted: {deleted.name}'s post"), tuple(deleted.text.splitlines()), (by,), tone=Tone.REFUSED)


def deleted_message(deleted: Deleted, *, done: bool) -> dict[str, Any]:
    card = deleted_card(deleted) if done else Card("Deleting…", tone=Tone.WAITING)
    return _holding(card, deleted.text, None)


def _holding(card: Card, text: str, campaign_id: int | None) -> dict[str, Any]:
    """The card around the text, which is kept in one piece."""
    [message] = messages(replace(card, lines=()), campaign_id)
    message["embed"].description = text or None
    return message


def _rolls(numbers: tuple[int, ...]) -> str:
    named = listing(map(str, numbers), "and")
    return f"Roll {named} stays" if len(numbers) == 1 else f"Rolls {named} stay"
