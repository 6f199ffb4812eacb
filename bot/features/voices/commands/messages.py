"""Builds the Discord message for a post. It is always one message, so it is sent, edited and deleted as a whole.

The author cannot choose a title, colour or footer, so their text cannot pass for a roll's card.
"""

import re
from dataclasses import replace
from typing import Any

import discord

from bot.features.voices.cards import SPEAKING_AS, brief_roll, full_roll
from bot.features.voices.views import PostView
from bot.ui.cards.card import Card
from bot.ui.messages import EMBED, Address, messages

_CONTENT, _EMBEDS = 2000, 10
_PROSE_FOOTER = "💬 In character"
_LINK = re.compile(r"<https?://[^\s<>]+>|(?P<bare>https?://[^\s<>]*[^\s<>.,:;!?\"'”’)\]*_~|`])", re.IGNORECASE)


def for_webhook(speech: PostView) -> dict[str, Any]:
    """Keyword arguments to send or edit through a webhook."""
    # A link's preview is a card that the link's owner designs.
    content = _LINK.sub(lambda found: f"<{found[0]}>" if found["bare"] else found[0], speech.text)
    if len(content) <= _CONTENT:
        return _with_rolls(content, [], speech)
    return _with_rolls(None, [_prose(speech)], speech)


def as_card(speech: PostView) -> dict[str, Any]:
    """Keyword arguments to send or edit as the bot."""
    return _with_rolls(None, [_prose(speech).set_author(name=speech.name).set_thumbnail(url=speech.portrait)], speech)


def text_of(post: discord.Message) -> str:
    text = post.content or next((e.description for e in post.embeds if e.footer.text == _PROSE_FOOTER), None)
    return text or ""


def card_with_text(card: Card, text: str, address: Address | None) -> dict[str, Any]:
    """Build a message from the card, with the post's text unsplit as its body, so that `words_in` can read it back."""
    [message] = messages(replace(card, lines=()), address)
    message["embed"].description = text or None
    return message


def words_in(message: discord.Message | None) -> tuple[str, str]:
    """Return the text and the speaker from a message built by `card_with_text`."""
    assert message
    embed = message.embeds[0]
    return embed.description or "", (embed.footer.text or "").removeprefix(SPEAKING_AS)


def _prose(speech: PostView) -> discord.Embed:
    return discord.Embed(description=speech.text).set_footer(text=_PROSE_FOOTER)


def _with_rolls(content: str | None, embeds: list[discord.Embed], speech: PostView) -> dict[str, Any]:
    cards = [page["embed"] for roll in speech.rolls for page in messages(full_roll(roll), None)]
    if len(embeds + cards) > _EMBEDS or sum(map(len, embeds + cards)) > EMBED:
        cards = [messages(brief_roll(roll), None)[0]["embed"] for roll in speech.rolls]
    return {"content": content, "embeds": embeds + cards, "allowed_mentions": discord.AllowedMentions.none()}
