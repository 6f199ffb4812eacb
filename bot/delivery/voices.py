"""Carrying a post to its channel: through a webhook where that works, and otherwise as the bot's own card."""

import asyncio
from collections import OrderedDict
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple
from weakref import WeakKeyDictionary, WeakValueDictionary

import discord
from discord.utils import MISSING

from bot.cards.posts import as_card, under_own_name
from bot.delivery.courier import UNREACHABLE, is_refusal
from bot.services.voices import Speech
from bot.store.posts import Posted
from rules.refusal import Refusal

WEBHOOK_NAME = "Xboat voices"
WEBHOOKS_KEPT = 1000

_UNKNOWN_MESSAGE, _ARCHIVED = 10008, 50083
_WEBHOOK_GONE = {10015, 50027}
_BLOCKED = {200000, 200001, 240000}
_NO_ACCESS = "I lack a permission here; /campaign show lists what a server manager has to give me."
_CAUSES = {
    _UNKNOWN_MESSAGE: "That post has been deleted.",
    50001: _NO_ACCESS,
    50013: _NO_ACCESS,
    160005: "This thread is locked. Ask a moderator to unlock it.",
    **dict.fromkeys(_BLOCKED, "The server's AutoMod blocked it. Change the wording."),
}


class _Key(NamedTuple):
    id: int
    token: str


class _Keyring:
    """The latest channels' webhooks. A token lets anyone post, so it is held in memory only."""

    def __init__(self) -> None:
        self.keys: OrderedDict[int, _Key] = OrderedDict()
        self.locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def keep(self, channel_id: int, key: _Key) -> None:
        self.keys[channel_id] = key
        self.keys.move_to_end(channel_id)
        if len(self.keys) > WEBHOOKS_KEPT:
            self.keys.popitem(last=False)


_KEYRINGS: WeakKeyDictionary[discord.Client, _Keyring] = WeakKeyDictionary()


class _WebhookGone(Exception):
    pass


class Sent(NamedTuple):
    message_id: int
    webhook_id: int | None


@dataclass(frozen=True, slots=True)
class Stage:
    """One channel or thread. Whatever Discord will not do there is raised as a `Refusal`."""

    client: discord.Client
    channel_id: int
    # A thread is reached through its parent's webhook.
    parent_id: int | None
    manages_webhooks: bool

    async def post(self, speech: Speech, nonce: int) -> Sent:
        try:
            if self.manages_webhooks and (sent := await self._try_webhook(speech)):
                return sent
            return Sent((await self._channel.send(**as_card(speech), nonce=nonce)).id, None)
        except UNREACHABLE as error:
            raise _refusal(error) from error

    async def edit(self, posted: Posted, speech: Speech) -> None:
        async def apply() -> None:
            if webhook_id := posted.post.webhook_id:
                webhook = await self._webhook(webhook_id)
                await webhook.edit_message(posted.message_id, **under_own_name(speech), thread=self._thread)
            else:
                await self._channel.get_partial_message(posted.message_id).edit(**as_card(speech))

        try:
            await self._change(apply)
        except _WebhookGone:
            raise Refusal(
                "The webhook that posted this is gone, or I may no longer use it, so Discord allows no edit. "
                "Post it anew with /say."
            ) from None
        except UNREACHABLE as error:
            raise _refusal(error) from error

    async def delete(self, posted: Posted) -> None:
        async def through_webhook() -> None:
            webhook = await self._webhook(posted.post.webhook_id)
            await webhook.delete_message(posted.message_id, thread=self._thread)

        try:
            if posted.post.webhook_id:
                with suppress(_WebhookGone):
                    return await self._change(through_webhook)
            await self._change(self._channel.get_partial_message(posted.message_id).delete)
        except UNREACHABLE as error:
            if posted.post.webhook_id and _code(error) == 50013:
                raise Refusal(
                    "The webhook that posted this is gone, or I may no longer use it. Ask a moderator to delete it."
                ) from error
            if _code(error) != _UNKNOWN_MESSAGE:
                raise _refusal(error) from error

    @property
    def _channel(self) -> discord.PartialMessageable:
        return self.client.get_partial_messageable(self.channel_id)

    @property
    def _home_id(self) -> int:
        return self.parent_id or self.channel_id

    @property
    def _thread(self) -> discord.abc.Snowflake:
        return discord.Object(self.channel_id) if self.parent_id else MISSING

    @property
    def _keyring(self) -> _Keyring:
        return _KEYRINGS.setdefault(self.client, _Keyring())

    async def _try_webhook(self, speech: Speech) -> Sent | None:
        """None where a card may yet work. The second try is for a webhook deleted or moved since its last use."""
        for _ in range(2):
            try:
                webhook = await self._webhook(None)
                sent: discord.WebhookMessage = await webhook.send(
                    **under_own_name(speech),
                    username=speech.name,
                    avatar_url=speech.portrait or MISSING,
                    thread=self._thread,
                    wait=True,
                )
                if sent.channel.id in (self.channel_id, self._home_id):
                    return Sent(sent.id, webhook.id)
                self._forget()
                await webhook.delete_message(sent.id)
            except _WebhookGone:
                return None
            except UNREACHABLE as error:
                # A card must not carry what AutoMod has refused, nor double a post that may have got through.
                if _code(error) in _BLOCKED or not is_refusal(error):
                    raise
                # In a thread, a webhook that was moved answers that it knows no such channel.
                if _code(error) not in {*_WEBHOOK_GONE, 10003}:
                    return None
                self._forget()
        return None

    async def _change(self, apply: Callable[[], Awaitable[None]]) -> None:
        try:
            await apply()
        except discord.HTTPException as error:
            if error.code in _WEBHOOK_GONE:
                self._forget()
                raise _WebhookGone from error
            if error.code != _ARCHIVED:
                raise
            await self.client.http.edit_channel(self.channel_id, archived=False)
            await apply()

    def _forget(self) -> None:
        self._keyring.keys.pop(self._home_id, None)

    async def _webhook(self, wanted_id: int | None) -> discord.Webhook:
        """The one that made a post, or with None any of the bot's own, made if need be."""
        keyring = self._keyring
        async with keyring.locks.setdefault(self._home_id, asyncio.Lock()):
            key = keyring.keys.get(self._home_id)
            if key is None or wanted_id not in (None, key.id):
                key = await self._look_up(wanted_id)
            keyring.keep(self._home_id, key)
        return discord.Webhook.partial(*key, client=self.client)

    async def _look_up(self, wanted_id: int | None) -> _Key:
        if not self.manages_webhooks:
            raise _WebhookGone
        home = self.client.get_channel(self._home_id) or await self.client.fetch_channel(self._home_id)
        if not isinstance(home, discord.TextChannel | discord.ForumChannel | discord.VoiceChannel):
            raise _WebhookGone
        own = (hook for hook in await home.webhooks() if hook.token and hook.user == self.client.user)
        found = next((hook for hook in own if wanted_id in (None, hook.id)), None)
        if found is None and wanted_id is None:
            found = await home.create_webhook(name=WEBHOOK_NAME, reason="For /say")
        if found is None or found.token is None:
            raise _WebhookGone
        return _Key(found.id, found.token)


def _code(error: BaseException) -> int:
    return error.code if isinstance(error, discord.HTTPException) else 0


def _refusal(error: BaseException) -> Refusal:
    return Refusal(
        _CAUSES.get(_code(error), "Discord did not confirm it. Look in the channel, and if it is not there, try again.")
    )
