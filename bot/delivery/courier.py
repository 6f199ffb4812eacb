"""Empties the outbox into Discord: in order within each queue, and no queue waiting for another."""

import asyncio
from contextlib import suppress
from dataclasses import replace

import aiohttp
import discord

from bot.cards.card import Card, unseal
from bot.cards.messages import as_edit, messages
from bot.cards.text import dotted
from bot.delivery.access import everyone_reads
from bot.delivery.faults import report
from bot.delivery.scheduler import RETRY_AFTER_FAULT
from bot.services import mail
from bot.services.asker import the_bot
from bot.services.game import Game, NoCampaign
from bot.services.play import Job, Play
from bot.store import outbox
from bot.store.outbox import Queued
from bot.store.records import Route

AT_ONCE = 16
UNREACHABLE = (discord.HTTPException, aiohttp.ClientError, OSError)

_CARD_GONE = {10008, 50083}
_DM_TOO_FAST = 40003
_CAUSES = {
    10003: "it is gone",
    50001: "I cannot see it (in a private thread, mention me to add me)",
    50013: "I lack a permission there",
    160005: "the thread is locked",
    200000: "AutoMod blocked the message",
    240000: "AutoMod blocked the message",
}


def is_refusal(error: Exception) -> bool:
    """Whether Discord certainly did not, and will not, take the request."""
    return isinstance(error, discord.HTTPException) and error.status in (400, 401, 403, 404)


class Courier:
    def __init__(self, client: discord.Client, game: Game) -> None:
        self._client = client
        self._game = game
        self._sending: dict[tuple[int, int | None], asyncio.Task[None]] = {}
        # Sent, but not yet struck off because the disk refused. Another try must not send it again.
        self._sent: dict[int, int] = {}
        self._paused_until = 0

    async def step(self) -> float | None:
        if self._game.now() < self._paused_until:
            return self._paused_until
        # A queue that empties during the read would be seen with its old letter, so note the busy ones first.
        busy = set(self._sending)
        for queued in await outbox.heads(self._game.database, 2 * AT_ONCE + 1):
            if queued.due_at > self._game.now():
                return queued.due_at
            if queued.queue not in busy and len(self._sending) < AT_ONCE:
                self._sending[queued.queue] = asyncio.create_task(self._carry(queued))
        return None

    async def stop(self, patience: float) -> None:
        """What is still under way afterwards stays in the outbox."""
        if tasks := list(self._sending.values()):
            await asyncio.wait(tasks, timeout=patience)
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

    async def _carry(self, queued: Queued) -> None:
        try:
            try:
                # A deleted campaign's letters wait, in case it is restored.
                with suppress(NoCampaign):
                    await self._deliver(queued)
                self._sent.pop(queued.id, None)
            except Exception as error:
                # One broken letter must not hold up every other table's.
                report(error, "a letter")
                await self._game.database.write(mail.set_aside(queued, self._game.now()))
        except Exception as error:
            report(error, "the outbox")
            self._paused_until = self._game.now() + RETRY_AFTER_FAULT
        finally:
            del self._sending[queued.queue]
            self._game.wake(Job.OUTBOX, 0)

    async def _deliver(self, queued: Queued) -> None:
        bot = the_bot(queued.campaign_id)
        seen = await self._game.look(bot)
        card = unseal(queued.letter.card)
        message_id, failure = self._sent.get(queued.id), None
        try:
            if message_id is None and not mail.is_stale(seen, queued.letter):
                message_id = await self._send(seen, queued, card)
        except Exception as error:
            failure = error
            if not isinstance(error, UNREACHABLE):
                report(error, "a letter")
        if message_id:
            self._sent[queued.id] = message_id
        async with self._game.play(bot) as play:
            if failure:
                code = getattr(failure, "code", 0)
                cause = _CAUSES.get(code, "Discord refused it")
                mail.failed(play, queued, card.pings, cause, for_good=is_refusal(failure) and code != _DM_TOO_FAST)
            elif message_id:
                mail.delivered(play, queued, message_id)
            elif queued.letter.route is Route.GMS:
                mail.send_to_each_gm(play, queued)
            else:
                mail.discard(play, queued)
        if message_id and queued.letter.route is Route.CHANNEL:
            self._game.link(queued.campaign_id, card.rolls, message_id)

    async def _send(self, play: Play, queued: Queued, card: Card) -> int | None:
        """The message's id, or None where the GMs have no channel fit for secrets."""
        letter = queued.letter
        if letter.route is Route.CHANNEL:
            channel_id = letter.to
        else:
            # Away from its channel, a card says which campaign it is from, and calls nobody in.
            card = replace(card, footer=dotted([card.footer, play.setup.name]), pings=())
            channel_id = self._gm_channel(play) if letter.route is Route.GMS else await self._dm(letter.to or 0)
        if channel_id is None:
            return None
        channel = self._client.get_partial_messageable(channel_id)
        first, *more = messages(card, queued.campaign_id)
        if queued.message_id:
            try:
                await channel.get_partial_message(queued.message_id).edit(**as_edit(first))
            except discord.HTTPException as error:
                if error.code not in _CARD_GONE:
                    raise
            else:
                return queued.message_id
        if letter.refresh:
            first["allowed_mentions"] = discord.AllowedMentions.none()
        # Discord drops a second message with the same nonce, so a crash just after sending doubles nothing.
        sent = await channel.send(**first, nonce=f"x{queued.id}")
        for page, message in enumerate(() if letter.refresh else more):
            with suppress(discord.Forbidden):
                await channel.send(**message, nonce=f"x{queued.id}.{page}")
        return sent.id

    async def _dm(self, user_id: int) -> int:
        return (await self._client.create_dm(discord.Object(user_id))).id

    def _gm_channel(self, play: Play) -> int | None:
        """Checked at each delivery, as a channel's permissions may have been loosened since it was chosen."""
        channel_id, guild = play.setup.settings.gm_channel_id, self._client.get_guild(play.campaign.guild_id)
        if channel_id is None:
            return None
        if guild is None or guild.unavailable:
            raise ConnectionError("the server's channels have not arrived yet")
        channel = guild.get_channel(channel_id)
        return channel.id if isinstance(channel, discord.TextChannel) and not everyone_reads(channel) else None
