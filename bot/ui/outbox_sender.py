"""Empties the outbox into Discord: in order within each queue, and with no queue or campaign waiting for another."""

import asyncio
from collections import Counter
from contextlib import suppress
from dataclasses import replace

import discord

from bot.core import outbox, place_notes
from bot.core.asker import the_bot
from bot.core.errors import report
from bot.core.flows import resuming
from bot.core.game import Game, NoCampaign
from bot.core.outbox import Queued
from bot.core.play import Play, Route
from bot.core.scheduler import RETRY_AFTER_FAULT
from bot.core.unit_of_work import OUTBOX
from bot.store import outbox as rows
from bot.store.database import AnyRow
from bot.ui.cards.card import Card, from_json
from bot.ui.cards.text import dotted
from bot.ui.context import GameClient
from bot.ui.messages import address_of, as_edit, messages
from bot.ui.permissions import UNREACHABLE, everyone_reads, is_refusal

AT_ONCE = 64
# So that one campaign's DMs cannot take every slot.
DMS_AT_ONCE = 4
_CARD_GONE = {10008, 50083}
_PLACE_GONE, _DM_TOO_FAST = 10003, 40003
_CAUSES = {
    _PLACE_GONE: "it is gone",
    50001: "I cannot see it (in a private thread, mention me to add me)",
    50013: "I lack a permission there",
    160005: "the thread is locked",
    200000: "AutoMod blocked the message",
    240000: "AutoMod blocked the message",
}


class OutboxSender:
    def __init__(self, client: GameClient, game: Game) -> None:
        self._client = client
        self._game = game
        # By queue: the row that is being sent, and the task that sends it.
        self._sending: dict[tuple[int, int | None], tuple[int, asyncio.Task[None]]] = {}
        # Sent, but not yet struck off because the disk refused. Another try must not send it again.
        self._sent: dict[int, int] = {}
        self._paused_until = 0

    async def step(self) -> float | None:
        """The scheduler's job: start sending whatever is due."""
        if self._game.now() < self._paused_until:
            return self._paused_until
        # A queue that empties during the read would be seen with its old row, so note the busy ones first.
        busy, dms = dict(self._sending), Counter(campaign_id for campaign_id, user_id in self._sending if user_id)
        full = [campaign_id for campaign_id, count in dms.items() if count >= DMS_AT_ONCE]
        found = await rows.heads(self._game.database, [row_id for row_id, _ in busy.values()], full, AT_ONCE)
        for row in found:
            queue = row.campaign_id, row.user_id
            if row.due_at > self._game.now():
                return int(row.due_at)
            if len(self._sending) >= AT_ONCE:
                return None
            if queue not in busy and not (row.user_id and dms[row.campaign_id] >= DMS_AT_ONCE):
                dms[row.campaign_id] += bool(row.user_id)
                self._sending[queue] = row.id, asyncio.create_task(self._carry(row))
        return self._game.now() if len(found) == AT_ONCE else None

    async def stop(self, patience: float) -> None:
        """Wait for what is being sent. Whatever takes longer stays in the outbox."""
        if tasks := [task for _, task in self._sending.values()]:
            await asyncio.wait(tasks, timeout=patience)
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

    async def _carry(self, row: AnyRow) -> None:
        try:
            try:
                # A deleted campaign's rows wait, in case it is restored.
                with suppress(NoCampaign):
                    await self._deliver(row.campaign_id, Queued.from_row(row))
                self._sent.pop(row.id, None)
            except Exception as error:
                # One broken row must not hold up every other table's.
                report(error, "a message in the outbox")
                await self._game.database.commit(outbox.retry_later(row.id, row.attempts, self._game.now()))
        except Exception as error:
            report(error, "the outbox")
            self._paused_until = self._game.now() + RETRY_AFTER_FAULT
        finally:
            del self._sending[row.campaign_id, row.user_id]
            self._game.wake(OUTBOX, 0)

    async def _deliver(self, campaign_id: int, queued: Queued) -> None:
        seen, card = await self._game.look(the_bot(campaign_id)), from_json(queued.outgoing.card)
        message_id, failure, outgoing, outsiders = self._sent.get(queued.id), None, queued.outgoing, set[int]()
        try:
            if message_id is None and outbox.may_go(seen, outgoing):
                if outgoing.route is Route.CHANNEL and card.pings:
                    outsiders = await self._client.places.outsiders(seen, outgoing.to or 0, card.pings)
                pings = tuple(user_id for user_id in card.pings if user_id not in outsiders)
                message_id = await self._send(seen, queued, replace(card, pings=pings))
        except Exception as error:
            failure = error
            if not isinstance(error, UNREACHABLE):
                report(error, "a message in the outbox")
        if message_id:
            self._sent[queued.id] = message_id
        async with self._game.play(the_bot(campaign_id)) as play:
            if failure:
                code = getattr(failure, "code", 0)
                cause = _CAUSES.get(code, "Discord refused it")
                outbox.failed(play, queued, card.pings, cause, for_good=is_refusal(failure) and code != _DM_TOO_FAST)
                if code == _PLACE_GONE and outgoing.route is Route.CHANNEL:
                    place_notes.note_gone(play, outgoing.to or 0)
                    await resuming.gather(play)
            elif message_id:
                outbox.delivered(play, queued, message_id)
                outbox.tell_outsiders(play, outgoing.to or 0, () if outgoing.refresh else outsiders)
            else:
                outbox.not_sent(play, queued)
        if message_id and outgoing.route is Route.CHANNEL:
            self._game.link(campaign_id, card.rolls, outgoing.to or 0, message_id)

    async def _send(self, play: Play, queued: Queued, card: Card) -> int | None:
        """The message's id, or None where the GMs have no channel fit for secrets."""
        outgoing = queued.outgoing
        if outgoing.route is Route.CHANNEL:
            channel_id = outgoing.to
        else:
            # Away from its channel, a card says which campaign it is from, and calls nobody in.
            card = replace(card, footer=dotted([card.footer, play.setup.name]), pings=())
            channel_id = self._gm_channel(play) if outgoing.route is Route.GMS else await self._dm(outgoing.to or 0)
        if channel_id is None:
            return None
        channel = self._client.get_partial_messageable(channel_id)
        first, *more = messages(card, address_of(play.campaign))
        if queued.message_id:
            try:
                return (await channel.get_partial_message(queued.message_id).edit(**as_edit(first))).id
            except discord.HTTPException as error:
                if error.code not in _CARD_GONE:
                    raise
        if outgoing.refresh:
            first["allowed_mentions"] = discord.AllowedMentions.none()
        # Discord drops a second message with the same nonce, so a crash just after sending doubles nothing.
        nonce = f"x{play.campaign.generation}{queued.id}"
        sent = await channel.send(**first, nonce=nonce)
        for page, message in enumerate(() if outgoing.refresh else more):
            with suppress(discord.Forbidden):
                await channel.send(**message, nonce=f"{nonce}.{page}")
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
