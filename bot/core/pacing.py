"""Long work on the event loop, in slices short enough that no other table waits for it."""

import asyncio
from collections.abc import AsyncIterator, Iterable
from time import perf_counter
from typing import TypeVar

T = TypeVar("T")

# In seconds.
_SLICE = 0.003


async def paced(items: Iterable[T]) -> AsyncIterator[T]:
    """The items, with a pause for other tasks whenever making and using them has taken a slice of time."""
    paused = perf_counter()
    for item in items:
        yield item
        if perf_counter() - paused > _SLICE:
            await asyncio.sleep(0)
            paused = perf_counter()
