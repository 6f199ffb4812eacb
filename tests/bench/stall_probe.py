"""Runs a Python script, and logs each stall of its event loop: `stall_probe.py LOG SCRIPT [ARGUMENT ...]`.

A line of the log is one stall: its kind, its seconds, and the seconds of CPU that the process used meanwhile.
A "callback" is one that ran for that long. A "heartbeat" is a timer that fired that late, which also catches
another thread holding the GIL, and many short callbacks in a row.
"""

import asyncio
import os
import runpy
import sys
from time import perf_counter, process_time

BEAT, SHORTEST = 0.002, 0.005

log = os.open(sys.argv[1], os.O_WRONLY | os.O_APPEND | os.O_CREAT)
run_handle, run_forever = asyncio.Handle._run, asyncio.BaseEventLoop.run_forever


def note(kind, since, cpu_since):
    if (seconds := perf_counter() - since) > SHORTEST:
        os.write(log, f"{kind} {seconds} {process_time() - cpu_since}\n".encode())


def timed(handle):
    started = perf_counter(), process_time()
    run_handle(handle)
    note("callback", *started)


def beat(loop, due, cpu_since):
    note("heartbeat", due, cpu_since)
    loop.call_later(BEAT, beat, loop, perf_counter() + BEAT, process_time())


def run_with_heartbeat(loop):
    loop.call_soon(beat, loop, perf_counter(), process_time())
    run_forever(loop)


asyncio.Handle._run, asyncio.BaseEventLoop.run_forever = timed, run_with_heartbeat
del sys.argv[:2]
runpy.run_path(sys.argv[0], run_name="__main__")
