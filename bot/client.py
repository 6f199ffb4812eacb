"""The bot, put together."""

import pkgutil
from collections.abc import Iterator
from functools import partial
from importlib import import_module
from pathlib import Path
from random import SystemRandom
from types import ModuleType
from typing import Any

import discord
from discord import app_commands

from bot import cards, commands
from bot.cards.card import seal
from bot.commands.context import GameClient, Interaction
from bot.commands.doorman import Doorman
from bot.delivery.courier import Courier
from bot.delivery.deadlines import keep_deadlines
from bot.delivery.departures import check_departures
from bot.delivery.scheduler import Scheduler
from bot.services.deletion import DEPARTURES, PURGE, purge
from bot.services.game import Game
from bot.services.play import Job, Surroundings
from bot.store.database import Database
from bot.store.links import Links
from rules.rolls import Dice

# Seconds that a stop waits for commands, and then for letters. A job under way, such as a backup, is always finished.
_PATIENCE = 4


def _clock() -> float:
    return discord.utils.utcnow().timestamp()


def _modules(package: ModuleType) -> list[ModuleType]:
    return [import_module(found.name) for found in pkgutil.walk_packages(package.__path__, f"{package.__name__}.")]


def top_level_commands() -> Iterator[
    app_commands.Command[Any, ..., Any] | app_commands.Group | app_commands.ContextMenu
]:
    """Whatever `bot.commands` defines. Importing the modules also registers their buttons and the cards."""
    _modules(cards)
    for value in {id(value): value for module in _modules(commands) for value in vars(module).values()}.values():
        is_command = isinstance(value, app_commands.Command | app_commands.Group) and value.parent is None
        if is_command or isinstance(value, app_commands.ContextMenu):
            yield value


class Xboat(GameClient):
    def __init__(
        self,
        database: Path,
        *,
        dice: Dice | None = None,
        commands_per_minute: int = 600,
        shard_count: int | None = None,
        link_delay: int = 5,
    ) -> None:
        """`link_delay` is how many seconds the links from rolls to their messages gather before they are saved."""
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            shard_count=shard_count,
        )
        store = Database(database)
        self.scheduler = Scheduler(_clock)
        self.game = Game(
            Surroundings(store, Links(store), dice or SystemRandom(), _clock, seal, {}), self.scheduler.wake, link_delay
        )
        self.tree = Doorman(self, _clock, commands_per_minute)
        self._courier = Courier(self, self.game)
        self._playing = False
        for command in top_level_commands():
            self.tree.add_command(command)
        self.scheduler.add(Job.OUTBOX, self._courier.step)
        self.scheduler.add(Job.FLOWS, partial(keep_deadlines, self.game))
        self.scheduler.add(Job.LINKS, self.game.surroundings.links.save)
        self.scheduler.add(PURGE, partial(purge, self.game))
        self.scheduler.add(DEPARTURES, partial(check_departures, self, self.game))

    async def setup_hook(self) -> None:
        await self.game.open()
        self._playing = True
        await self.tree.sync()
        self.scheduler.start()

    async def on_ready(self) -> None:
        self.scheduler.wake(DEPARTURES, 0)

    async def on_guild_join(self, _: discord.Guild) -> None:
        self.scheduler.wake(DEPARTURES, 0)

    on_guild_remove = on_guild_join

    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            await self.tree.press(interaction)

    async def stop_playing(self) -> None:
        """Finish what is under way, and close the database."""
        if self._playing:
            self._playing = False
            await self.tree.drain(_PATIENCE)
            await self.scheduler.stop()
            await self._courier.stop(_PATIENCE)
            await self.game.close()

    async def close(self) -> None:
        try:
            await self.stop_playing()
        finally:
            await super().close()
