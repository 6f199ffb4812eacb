"""The card of a private reply, and its form."""

from bot.features.whispers.views import WHISPER, Whisper, WhisperForm
from bot.ui.cards.card import Card, Form, TextField, Tone, render
from bot.ui.cards.text import escape

SEND = "whisper"


@render.register
def whisper_form(form: WhisperForm) -> Form:
    text = TextField("text", "What they learn", long=True, required=True, max_length=WHISPER.most)
    return Form("Reply privately", SEND, (form.user_id, form.roll), (text,))


@render.register
def whisper_card(whisper: Whisper) -> Card:
    about = f"About roll {whisper.roll}" if whisper.roll else ""
    return Card("From your GM, for you alone", (escape(whisper.text),), footer=about, tone=Tone.SECRET)
