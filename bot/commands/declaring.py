"""Declaring a command. Its docstring gives Discord its descriptions, and a `Refusal` is simply its answer."""

from collections.abc import Callable, Coroutine
from functools import wraps
from typing import Any

from discord import app_commands

from bot.commands.context import Interaction, asker_of
from bot.commands.replies import refuse
from bot.services.play import Play
from rules.refusal import Refusal

Callback = Callable[..., Coroutine[Any, Any, None]]
Command = app_commands.Command[Any, ..., None]


def answering(callback: Callback) -> Callback:
    @wraps(callback)
    async def answer(interaction: Interaction, /, *args: object, **options: object) -> None:
        try:
            await callback(interaction, *args, **options)
        except Refusal as refusal:
            await refuse(interaction, refusal, await _standing(interaction))

    return answer


async def _standing(interaction: Interaction) -> Play | None:
    """A refusal is a private reply too, and so can bring the asker any letters held for them."""
    try:
        return await interaction.client.game.look(await asker_of(interaction))
    except Refusal:
        return None


def slash(group: app_commands.Group | None = None, name: str | None = None) -> Callable[[Callback], Command]:
    def declare(callback: Callback) -> Command:
        command = group.command if group else app_commands.command
        return command(name=name or callback.__name__)(answering(callback))

    return declare


def message_menu(name: str) -> Callable[[Callback], app_commands.ContextMenu]:
    return lambda callback: app_commands.ContextMenu(name=name, callback=answering(callback))
