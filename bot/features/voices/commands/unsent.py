"""A player's words are never lost: until a post is up they are in a private message, with a button to try again."""

from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from typing import Any

from bot.core.errors import report
from bot.features.voices import held
from bot.features.voices.cards import unsent_reply
from bot.features.voices.commands.messages import holding
from bot.features.voices.views import Unsent, Words
from bot.ui.context import Interaction, asker_of
from bot.ui.messages import as_edit
from bot.ui.permissions import UNREACHABLE
from bot.ui.routing import require_admitted
from rules.refusal import Refusal

_STILL_HERE = "I was interrupted. Look in the channel, and if your words are not there, try again."


async def show_privately(interaction: Interaction, message: dict[str, Any]) -> bool:
    """Show the message as the one reply, in place of whatever that showed before. False if Discord will not take it."""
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
def only_logging_faults(doing: str) -> Iterator[None]:
    """For bookkeeping whose failure must not change what the author is told."""
    try:
        yield
    except Refusal:
        pass
    except Exception as error:
        report(error, doing)


class Safekeeping:
    """The words of one try at a post or an edit. Set `words` to whatever the next try should start from."""

    def __init__(self, interaction: Interaction, words: Words) -> None:
        self.words, self._interaction, self._typed = words, interaction, words.text

    async def acknowledge(self) -> None:
        """Call before any request to Discord that may be slow. The post goes ahead even if this comes too late."""
        await self._show(Unsent(self.words, _STILL_HERE, failed=False))

    async def give_back(self, why: str) -> None:
        """Show the words with the cause, and hold them too. If they cannot be shown, they go by DM."""
        interaction, unsent = self._interaction, Unsent(self.words, why)
        shown = await self._show(unsent)
        with only_logging_faults("keeping a refused post"):
            # Someone who is over the rate limit must cause no write, and a bot that is stopping may make none.
            require_admitted(interaction)
            async with interaction.client.game.play(await asker_of(interaction)) as play:
                if shown:
                    await held.keep(play, unsent, self._typed)
                else:
                    play.tell(interaction.user.id, unsent)

    async def _show(self, unsent: Unsent) -> bool:
        message = holding(unsent_reply(unsent), unsent.words.text, self._interaction.extras.get("address"))
        return await show_privately(self._interaction, message)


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
        with suppress(*UNREACHABLE):
            await interaction.delete_original_response()
