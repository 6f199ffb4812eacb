"""Schedules the daily backup. Run as a module, it makes one."""

import asyncio
import logging
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

from bot.host.backups import HOUR, back_up_daily, daily_is_due
from bot.host.folder import DataFolder
from bot.host.logs import start_logging

log = logging.getLogger(__name__)


async def back_up_every_day(folder: DataFolder, keep: int, log_level: str) -> None:
    """Runs each backup in a process of its own, as reading the records would stall the bot. `keep` 0 makes none."""
    command = [sys.executable, "-P", "-m", __name__, str(folder.path), str(keep), log_level]
    while keep:
        failed = True
        try:
            if daily_is_due(folder, now := time.time()):
                await asyncio.to_thread(subprocess.run, command, check=True)
            failed = daily_is_due(folder, now)
        except (OSError, subprocess.CalledProcessError) as error:
            log.error("The daily backup did not finish. %s", error)
        # A timer set for midnight would be a month late once the clock is set back a month.
        await asyncio.sleep(HOUR if failed else 60)


if __name__ == "__main__":
    # Ctrl-C reaches this process too.
    with suppress(KeyboardInterrupt):
        start_logging(sys.argv[3])
        back_up_daily(DataFolder(Path(sys.argv[1])), int(sys.argv[2]), time.time())
