"""Keeping a webhook's post or a follow-up from appearing twice.

Neither takes a nonce, and discord.py sends both again after a 5xx, though Discord may have carried them out.
"""

import asyncio
from collections.abc import Awaitable, Callable
from contextvars import ContextVar
from typing import TypeVar

import aiohttp
import discord

from bot.ui.permissions import UNREACHABLE

M = TypeVar("M", bound=discord.Message)

_TRIES = 3
# In seconds: time for Discord to finish what it has begun.
_SETTLING = 0.5
_only_once = ContextVar("only_once", default=False)


class Unconfirmed(aiohttp.ClientError):
    """Discord may or may not have posted the message."""


def trace_config() -> aiohttp.TraceConfig:
    """For the client's `http_trace`. Inside `send_once`, it turns what discord.py would retry into `Unconfirmed`."""

    async def interrupt(_session: object, _context: object, request: object) -> None:
        answered = isinstance(request, aiohttp.TraceRequestEndParams) and request.response.status < 500
        if _only_once.get() and not answered:
            raise Unconfirmed

    config = aiohttp.TraceConfig()
    config.on_request_end.append(interrupt)
    config.on_request_exception.append(interrupt)
    return config


async def send_once(
    send: Callable[[], Awaitable[M]],
    channel: discord.PartialMessageable,
    after: int,
    is_it: Callable[[discord.Message], bool],
) -> discord.Message:
    """Send a public message. After an unclear answer, look for it in the channel before sending it again."""
    for _ in range(_TRIES):
        token = _only_once.set(True)
        try:
            return await send()
        except Unconfirmed:
            await asyncio.sleep(_SETTLING)
        finally:
            _only_once.reset(token)
        try:
            async for message in channel.history(limit=50, after=discord.Object(after)):
                if is_it(message):
                    return message
        except UNREACHABLE:
            raise Unconfirmed from None
    raise ConnectionError("Discord did not take the message")
