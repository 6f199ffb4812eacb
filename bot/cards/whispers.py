"""A GM's private reply."""

from bot.cards.card import Blank, Card, Form, Tone, render
from bot.cards.text import escape
from bot.services import limits
from bot.services.whispers import Whisper, WhisperForm

SEND = "whisper"


@render.register
def whisper_form(form: WhisperForm) -> Form:
    blank = Blank("text", "What they learn", long=True, required=True, max_length=limits.MESSAGE)
    return Form("Reply privately", SEND, (form.user_id, form.roll), (blank,))


@render.register
def whisper_card(whisper: Whisper) -> Card:
    about = f"About roll {whisper.roll}" if whisper.roll else ""
    return Card("From your GM, for you alone", (escape(whisper.text),), footer=about, tone=Tone.SECRET)
