import gc
import weakref
from itertools import count

import discord
import pytest

from bot.core.durations import DAY
from bot.host import garbage


class Cycle:
    def __init__(self):
        self.itself = self


@pytest.fixture
def clock(monkeypatch):
    """Every collection seems to take a second, and the day passes only when told to."""
    now, threshold, callbacks = [0], gc.get_threshold(), gc.callbacks[:]
    monkeypatch.setattr(garbage, "thread_time", count().__next__)
    monkeypatch.setattr(garbage, "monotonic", lambda: now[0])
    garbage.keep_collections_short()
    yield now
    gc.callbacks[:] = callbacks
    gc.set_threshold(*threshold)
    gc.unfreeze()


def test_what_survives_a_slow_collection_is_passed_over_until_the_next_day(clock):
    held = Cycle()
    watched = weakref.ref(held)
    gc.collect()
    del held
    gc.collect()
    assert watched() is not None
    clock[0] += DAY + 1
    gc.collect()
    gc.collect()
    assert watched() is None


async def test_an_answered_interaction_is_freed_without_a_collection(table):
    gc.collect()
    gc.disable()
    try:
        await table.ann.do("check", task="recon")
        assert not any(isinstance(one, discord.InteractionResponse) for one in gc.get_objects())
    finally:
        gc.enable()
