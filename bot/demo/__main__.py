"""`python -m bot.demo`."""

import argparse
import asyncio
import webbrowser
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import simcord

from bot.client import Xboat
from bot.demo.crew import RULES, assemble
from bot.demo.markup import draw_embeds_as_discord_does
from bot.store.schema import migrate

_TOUR = """
Xboat is running against a simulated Discord, on a database that is thrown away afterwards.

    {url}

Switch between Ann, Bob and Gwen (the GM) in the page. Type / in the message box and pick a command from the list, then
fill in its options: in this page a command typed out whole is posted as chat.

  As Ann   press Roll on the request, then try /check, /sheet, /buy, /psi use, /contest, /say, /log show
  As Gwen  /campaign show, /psi reveal Kathya's Telekinesis to the table, /fight start with Thug +1 2D x2
  Anyone   /help, /waiting

The page shows one channel and no DMs. Press Ctrl+C here to stop.
"""


async def _serve(database: Path, rules: str, port: int | None, *, browser: bool) -> None:
    draw_embeds_as_discord_does()
    # Links are saved at once, as simcord would pause the page for a timer that is nearly due.
    bot = Xboat(database, shard_count=1, link_delay=0)
    async with simcord.run(bot, check_errors=False) as env:
        try:
            assert bot.user
            await bot.user.edit(username="Xboat")
            crew = await assemble(env, rules)
            viewers = [crew.ann, crew.bob, crew.gm]
            async with env.preview(crew.channel, viewers=viewers, layout="channel", port=port) as page:
                print(_TOUR.format(url=page.url), flush=True)
                if browser:
                    webbrowser.open(page.url)
                await page.wait_closed()
        finally:
            await bot.stop_playing()


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bot.demo", description="Try Xboat in a browser, with no token.")
    parser.add_argument("--rules", choices=RULES, default=RULES[0])
    parser.add_argument("--port", type=int, help="a fixed port on 127.0.0.1")
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    given = parser.parse_args()
    with TemporaryDirectory() as folder, suppress(KeyboardInterrupt):
        database = Path(folder, "demo.db")
        migrate(database)
        asyncio.run(_serve(database, given.rules, given.port, browser=not given.no_browser))


if __name__ == "__main__":
    main()
