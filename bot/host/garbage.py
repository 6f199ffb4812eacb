"""Keeps Python's garbage collector from stalling the event loop.

A full collection visits every object, which takes over 100 ms with one large campaign in memory. So whatever survives
a slow one is frozen, and later ones pass it over. A frozen object is still freed with its last reference. Only a cycle
is not, so once a day everything is thawed for one collection.
"""

import gc
from time import monotonic, thread_time

from bot.core.durations import DAY

# In seconds. Counting objects instead is unsafe: `gc.get_objects` breaks a tuple that another thread is building.
_SLOW = 0.01
_FULL = 2


def keep_collections_short() -> None:
    began, thawed = 0.0, monotonic()

    def watch(phase: str, collection: dict[str, int]) -> None:
        nonlocal began, thawed
        if collection["generation"] != _FULL:
            return
        if phase == "start":
            began = thread_time()
        elif monotonic() - thawed > DAY:
            thawed = monotonic()
            gc.unfreeze()
        elif thread_time() - began > _SLOW:
            gc.freeze()

    # Full collections come more often, so that fewer objects gather between two of them.
    gc.set_threshold(*gc.get_threshold()[:2], 1)
    gc.freeze()
    # This has nothing to visit. It makes the collector forget the heap's size, by which it puts off full collections.
    gc.collect()
    gc.callbacks.append(watch)
