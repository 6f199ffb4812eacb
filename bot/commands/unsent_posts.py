"""A player's words are never lost: until a post is up they are in a private message, with a button to try again."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from typing import Any

import discord

from bot.cards.messages import as_edit, read_custom_id
from bot.cards.posts import EDIT, SAY, Kept, kept_message
from bot.commands.buttons import form_answers
from bot.commands.context import Interaction, asker_of
from bot.delivery.courier import UNREACHABLE
from bot.delivery.faults import report
from bot.services.voices import Words
from rules.refusal import Refusal

_STILL_HERE = "I was interrupted. Look in the channel, and if your words are not there, try again."


async def show_privately(interaction: Interaction, message: dict[str, Any]) -> bool:
    """As the one reply, in place of whatever it showed before. False if Discord would not take it."""
    response, source = interaction.response, interaction.message
    try:
        if response.is_done():
            await interaction.edit_original_response(**as_edit(message))
        elif source and source.flags.ephemeral:
            await response.edit_message(**as_edit(message))
        else:
            await response.send_message(**message, ephemeral=True)
    except UNREACHABLE:
        return False
    return True


async def tell_later(interaction: Interaction, result: object) -> None:
    """By DM, for when the reply cannot be shown."""
    with suppress(Refusal, *UNREACHABLE):
        async with interaction.client.game.play(await asker_of(interaction)) as play:
            play.tell(interaction.user.id, result)


@dataclass
class Safekeeping:
    interaction: Interaction
    words: Words

    async def acknowledge(self) -> None:
        """Before any call to Discord that may be slow. The post goes ahead even if this comes too late."""
        await self._show(Kept(self.words, _STILL_HERE, failed=False))

    async def give_back(self, why: str) -> None:
        kept = Kept(self.words, why)
        if not await self._show(kept):
            await tell_later(self.interaction, kept)

    async def _show(self, kept: Kept) -> bool:
        return await show_privately(self.interaction, kept_message(kept, self.interaction.extras.get("campaign_id")))


@asynccontextmanager
async def safekeeping(interaction: Interaction, words: Words) -> AsyncIterator[Safekeeping]:
    """If the block fails in any way, the words are given back. If not, the private reply is cleared away."""
    keeper = Safekeeping(interaction, words)
    try:
        yield keeper
    except Refusal as refusal:
        await keeper.give_back(str(refusal))
    except Exception as error:
        await keeper.give_back(
            "Something went wrong. Look in the channel and at /log show before you try again. "
            f"If it keeps happening, give this code to whoever hosts the bot: {report(error, 'a post')}"
        )
    else:
        if interaction.response.is_done():
            with suppress(*UNREACHABLE):
                await interaction.delete_original_response()


def said_in_form(args: tuple[str, ...], text: str, speaker: str) -> Words:
    emote, *rolls = map(int, args)
    return Words(text, speaker, bool(emote), tuple(rolls))


async def turn_away(interaction: Interaction, why: str) -> bool:
    """Give back the words of a post that is refused before its handler runs. False if the interaction has none."""
    data: dict[str, Any] = dict(interaction.data or {})
    words = None
    if interaction.type is discord.InteractionType.application_command and data["name"] == SAY:
        given = {option["name"]: option["value"] for option in data.get("options", ())}
        words = Words(given.get("text", ""), given.get("character", ""), given.get("emote", False))
    elif interaction.type is discord.InteractionType.modal_submit and data["custom_id"].split(":")[0] in (SAY, EDIT):
        action, campaign_id, args = read_custom_id(data["custom_id"])
        answers = form_answers(data)
        words = (
            said_in_form(tuple(args), **answers) if action == SAY else Words(answers["text"], message_id=int(args[0]))
        )
        interaction.extras["campaign_id"] = campaign_id
    if words is None or not words.text:
        return False
    return await show_privately(interaction, kept_message(Kept(words, why), interaction.extras.get("campaign_id")))
