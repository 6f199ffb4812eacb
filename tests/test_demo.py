import signal
import subprocess
import sys
from urllib.request import urlopen

import pytest
import simcord

from bot.client import Xboat
from bot.demo.crew import RULES, assemble
from tests.table import Message


@pytest.mark.parametrize("rules", RULES)
async def test_the_sample_crew_is_ready_to_play(database, rules):
    bot = Xboat(database, shard_count=1, link_delay=0)
    async with simcord.run(bot) as env:
        crew = await assemble(env, rules)
        set_up = [Message(message) for message in env.guild.channels["backstage"].history()]
        request = next(card for card in map(Message, crew.channel.history()) if "Roll" in card.buttons)
        rolled = await crew.ann.click(request.source, label="Roll")
        await bot.stop_playing()
    assert all(message.embed.title for message in set_up), "a refusal has no title"
    assert "Sharp Eyes +1" in Message(rolled.response)


def test_the_demo_serves_its_page_and_stops_cleanly():
    with subprocess.Popen(
        [sys.executable, "-m", "bot.demo", "--no-browser"], stdout=subprocess.PIPE, text=True
    ) as demo:
        try:
            url = next(line.strip() for line in demo.stdout if "http://" in line)
            with urlopen(url, timeout=10) as page:
                assert b"<html" in page.read()
        finally:
            demo.send_signal(signal.SIGINT)
        assert demo.wait(timeout=20) == 0
