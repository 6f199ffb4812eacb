"""Points discord.py at a stand-in for Discord, for tests and benchmarks."""

import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route


def use_loopback_discord(port: int) -> None:
    # A port and no address, so that no setting can send the token to another machine.
    Route.BASE = f"http://127.0.0.1:{port}/api/v10"
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/gateway")
