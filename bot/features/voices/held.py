"""Stores the text of refused posts, because the private reply that returns it is lost when Discord is closed."""

from rapidfuzz import fuzz

from bot.core import outbox
from bot.core.checksum import checksum
from bot.core.codec import decode, encode
from bot.core.play import Outgoing, Play, Route
from bot.core.views import Channel, Notice, notice
from bot.features.voices.views import HeldPost, TypedPost, UnsentPost
from rules.names import one_line
from rules.refusal import Refusal

# For one author in one campaign. Beyond it the oldest goes.
MOST_HELD = 20
# Out of 100: how alike two texts must be to count as tries at the same post.
_ALIKE = 70


async def keep(play: Play, unsent: UnsentPost, typed: str) -> None:
    """Hold a refused post, replacing earlier tries at it. `typed` is its text before any roll was made."""
    if not one_line(typed):
        return
    await release(play, typed, making_room=True)
    card = play.dependencies.draw(HeldPost(unsent, play.asker.channel_id))
    play.send(Outgoing(Route.USER, play.asker.user_id, card, words=encode(unsent.words)), held=True)


async def release(play: Play, text: str, *, making_room: bool = False) -> None:
    """Drop the held posts that resemble this text. If none does, `making_room` drops the oldest of a full list."""
    held = await _held(play)
    alike = [row_id for row_id, words in held.items() if fuzz.ratio(words.text, text) >= _ALIKE]
    if dropped := alike or (list(held)[:1] if making_room and len(held) >= MOST_HELD else []):
        await outbox.acknowledge(play, *dropped)


async def reopen(play: Play, channel_id: int, text_checksum: int) -> TypedPost | Notice:
    """Reopen the form for a held post. Its button is shown in any channel, but works only where it was written."""
    if play.asker.channel_id != channel_id:
        where = ("Run /sheet in ", Channel(channel_id), ", and press the button that comes with it.")
        return notice("That was written for another channel", where)
    for words in (await _held(play)).values():
        if checksum(words.text) == text_checksum:
            return words
    raise Refusal("I no longer keep those words: they were posted, replaced or put away. Copy them into /say.")


async def _held(play: Play) -> dict[int, TypedPost]:
    """The asker's held words, by their row in the outbox, oldest first."""
    return {row.id: decode(TypedPost, row.outgoing.words) for row in await outbox.held(play) if row.outgoing.words}
