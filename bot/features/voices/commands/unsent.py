"""Keeps a post's text in a private message, with a button to try again, until the post is in the channel."""

from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from typing import Any

from bot.core.errors import report
from bot.features.voices import held
from bot.features.voices.cards import unsent_reply
from bot.features.voices.commands.messages import card_with_text
from bot.features.voices.views import TypedPost, UnsentPost
from bot.ui.context import Interaction, asker_of
from bot.ui.messages import as_edit
from bot.ui.permissions import UNREACHABLE
from bot.ui.routing import require_admitted
from rules.refusal import Refusal

_STILL_HERE = "I was interrupted. Look in the channel, and if your words are not there, try again."


async def show_privately(interaction: Interaction, message: dict[str, Any]) -> bool:
    """Send the private reply, or replace what it shows. Return False if Discord does not accept it."""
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


@contextmanager
def suppress_and_log(doing: str) -> Iterator[None]:
    """Log an error instead of raising it, and ignore a refusal, so that neither changes what the author is told."""
    try:
        yield
    except Refusal:
        pass
    except Exception as error:
        report(error, doing)


class Safekeeping:
    """Shows the author their text during one try at a post or edit. Set `words` to what a retry starts from."""

    def __init__(self, interaction: Interaction, words: TypedPost) -> None:
        self.words, self._interaction, self._typed = words, interaction, words.text

    async def acknowledge(self) -> None:
        """Show that the post is under way. Call this before any slow request; the post goes ahead even if it fails."""
        await self._show(UnsentPost(self.words, _STILL_HERE, failed=False))

    async def give_back(self, why: str) -> None:
        """Show the author their text and why it failed, and hold it for later. If that reply fails, send a DM."""
        interaction, unsent = self._interaction, UnsentPost(self.words, why)
        shown = await self._show(unsent)
        with suppress_and_log("keeping a refused post"):
            # Someone who is over the rate limit must cause no write, and a bot that is stopping may make none.
            require_admitted(interaction)
            async with interaction.client.game.play(await asker_of(interaction)) as play:
                if shown:
                    await held.keep(play, unsent, self._typed)
                else:
                    play.tell(interaction.user.id, unsent)

    async def _show(self, unsent: UnsentPost) -> bool:
        message = card_with_text(unsent_reply(unsent), unsent.words.text, self._interaction.extras.get("address"))
        return await show_privately(self._interaction, message)


@asynccontextmanager
async def safekeeping(interaction: Interaction, words: TypedPost) -> AsyncIterator[Safekeeping]:
    """Give the author their text back if the block raises. If it succeeds, delete the private reply."""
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
        with suppress(*UNREACHABLE):
            await interaction.delete_original_response()
