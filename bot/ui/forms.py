"""Handling a submitted form. One that is refused comes back with what was typed."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import wraps
from inspect import isawaitable
from typing import Any

from discord import ComponentType

from bot.core import refused_forms
from bot.core.play import Play
from bot.core.refused_forms import RefusedForm
from bot.ui.cards.card import TRY_AGAIN, Button, Form, Section, render
from bot.ui.cards.notices import refusal_card
from bot.ui.cards.text import escape
from bot.ui.context import Interaction, asker_of
from bot.ui.replies import Service, informed, refuse, reply
from bot.ui.routing import C, argument_reader, on_press, require_admitted
from rules.refusal import Refusal

REOPEN = "form-again"

# For each form's action: how to draw that form afresh from its id's arguments.
_OPENERS: dict[str, Callable[[Play, tuple[str, ...]], Awaitable[Form]]] = {}


def on_submit(action: str, opener: Service[...], *, in_place: bool = False) -> Callable[[C], C]:
    """Handle a form, as `on_press` does.

    `opener` is a service that changes nothing. Given the form's arguments, it returns the form's view, or refuses
    someone who may no longer use it.
    """
    read = argument_reader(opener)

    async def open_form(play: Play, args: tuple[str, ...]) -> Form:
        view = opener(play, *read(args))
        form = render(await view if isawaitable(view) else view)
        assert isinstance(form, Form)
        return form

    def register(callback: C) -> C:
        @on_press(action, in_place=in_place, admits_itself=True)
        @wraps(callback)
        async def submit(interaction: Interaction, /, *args: str, **typed: str) -> None:
            try:
                require_admitted(interaction)
                await callback(interaction, *args, **typed)
            except Refusal as refusal:
                await _give_back(interaction, refusal, action, args, typed)

        _OPENERS[action] = open_form
        return callback

    return register


async def _give_back(
    interaction: Interaction, refusal: Refusal, action: str, args: tuple[str, ...], typed: dict[str, str]
) -> None:
    """Refuse with a button that opens the form again; or, where it cannot open, with the words to copy."""
    card, play = refusal_card(refusal), None
    try:
        # Someone who is over the rate limit must cause no write, and a bot that is stopping may make none.
        require_admitted(interaction)
        async with interaction.client.game.play(await asker_of(interaction)) as play:
            await _OPENERS[action](play, args)
            key = refused_forms.keep(play, refusal, action, args, typed)
        card = replace(card, buttons=(Button(TRY_AGAIN, REOPEN, (key,), primary=True),))
    except Refusal:
        lines = (escape(line) for text in _words(interaction) for line in text.splitlines())
        card = replace(card, sections=(Section("What you typed", tuple(lines)),))
    await refuse(interaction, card, play)


def _words(interaction: Interaction) -> list[str]:
    """What the submitted form's text fields hold."""
    fields = (row["component"] for row in dict[str, Any](interaction.data or {})["components"])
    return [field.get("value") or "" for field in fields if field["type"] == ComponentType.text_input.value]


@on_press(REOPEN)
async def reopen(interaction: Interaction, key: str) -> None:
    play = await informed(interaction, thorough=False)
    refused = await play.read_draft(key, RefusedForm)
    form = await _OPENERS[refused.action](play, refused.args)
    fields = tuple(replace(field, value=refused.typed.get(field.key, field.value)) for field in form.fields)
    await reply(interaction, replace(form, fields=fields), play)
