"""Runs a Python script, and logs each stall of its event loop: `stall_probe.py LOG SCRIPT [ARGUMENT ...]`.

A stall is the time between two beats of a fast timer. That catches one long callback, many short ones in a row, and
another thread that holds the GIL. Each is a line of JSON: its seconds, the seconds of CPU that the process used
meanwhile, and where most of those went.
"""

import asyncio
import gc
import json
import os
import runpy
import signal
import sys
import traceback
from collections import Counter
from pathlib import Path
from time import perf_counter, process_time

# In seconds.
BEAT, SHORTEST, SAMPLE = 0.002, 0.01, 0.005
PRODUCT = tuple(str(Path(__file__).parents[2] / package) + os.sep for package in ("bot", "rules"))

log = os.open(sys.argv[1], os.O_WRONLY | os.O_APPEND | os.O_CREAT)
run_forever = asyncio.BaseEventLoop.run_forever
spent, collection_began = Counter(), [0.0]


def sample(_, frame):
    own = [one.f_code for one, _ in traceback.walk_stack(frame) if one.f_code.co_filename.startswith(PRODUCT)]
    names = [f"{Path(code.co_filename).stem}.{code.co_name}" for code in own if not code.co_name.startswith("<")]
    spent[" < ".join(names[:3]) or "a library, or another thread"] += SAMPLE


def collecting(phase, _):
    if phase == "start":
        collection_began[0] = process_time()
    else:
        spent["garbage collection"] += process_time() - collection_began[0]


def beat(loop, due, cpu_since):
    if (seconds := perf_counter() - due) > SHORTEST:
        where = max(spent, key=spent.get, default="")
        os.write(log, f"{json.dumps([seconds, process_time() - cpu_since, where])}\n".encode())
    spent.clear()
    signal.setitimer(signal.ITIMER_PROF, SAMPLE, SAMPLE)
    loop.call_later(BEAT, beat, loop, perf_counter() + BEAT, process_time())


def run_with_heartbeat(loop):
    loop.call_soon(beat, loop, perf_counter(), process_time())
    try:
        run_forever(loop)
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)


signal.signal(signal.SIGPROF, sample)
gc.callbacks.append(collecting)
asyncio.BaseEventLoop.run_forever = run_with_heartbeat
del sys.argv[:2]
runpy.run_path(sys.argv[0], run_name="__main__")
