"""Every interaction passes here: it is counted, held to its user's rate, and answered whatever goes wrong."""

import asyncio
from collections.abc import Callable

import discord
from discord import app_commands

from bot.cards.notices import fault_card
from bot.commands.buttons import route
from bot.commands.context import GameClient, Interaction
from bot.commands.declaring import answering
from bot.commands.replies import refuse
from bot.commands.unsent_posts import turn_away
from bot.delivery.faults import report
from rules.refusal import Refusal

# Typing sends several of these for each command, and none of them writes.
_AUTOCOMPLETE_COST = 0.2


class Doorman(app_commands.CommandTree[GameClient]):
    def __init__(self, client: GameClient, clock: Callable[[], float], commands_per_minute: int) -> None:
        super().__init__(
            client,
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
        )
        self._clock = clock
        self.allowance = commands_per_minute
        self._minute = 0
        self._spent: dict[int, float] = {}
        self._under_way: set[asyncio.Task[object]] = set()
        self._closing = False

    async def interaction_check(self, interaction: Interaction, /) -> bool:
        if task := asyncio.current_task():
            self._under_way.add(task)
            task.add_done_callback(self._under_way.discard)
        typing = interaction.type is discord.InteractionType.autocomplete
        if self._closing:
            objection = "The bot is restarting, and did nothing with that. Try again in a minute."
        elif self._spend(interaction.user.id, _AUTOCOMPLETE_COST if typing else 1) > self.allowance:
            objection = f"That is over the limit of {self.allowance:,} commands a minute. Wait a moment."
        else:
            return True
        if not await turn_away(interaction, objection):
            await refuse(interaction, Refusal(objection))
        return False

    async def press(self, interaction: Interaction) -> None:
        if await self.interaction_check(interaction):
            try:
                await answering(route)(interaction)
            except Exception as error:
                await refuse(interaction, fault_card(report(error, "a button or form")))

    async def on_error(self, interaction: Interaction, error: app_commands.AppCommandError, /) -> None:
        why: object
        if isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
            why = Refusal("That command has changed. Restart Discord to get the new one, and try again.")
        elif isinstance(error, app_commands.TransformerError):
            why = Refusal("I can't see the channel or person that you named. Pick one from Discord's list.")
        else:
            command = interaction.command.qualified_name if interaction.command else "?"
            why = fault_card(report(error.__cause__ or error, f"/{command}"))
        await refuse(interaction, why)

    async def drain(self, patience: float) -> None:
        self._closing = True
        if others := self._under_way - {asyncio.current_task()}:
            await asyncio.wait(others, timeout=patience)

    def _spend(self, user_id: int, cost: float) -> float:
        if (minute := int(self._clock() // 60)) != self._minute:
            self._minute, self._spent = minute, {}
        self._spent[user_id] = self._spent.get(user_id, 0) + cost
        return self._spent[user_id]
