import pytest

from tests.wire import Loopback
from tests.wire.table import set_table


@pytest.fixture
async def discord():
    async with Loopback() as discord:
        yield discord


@pytest.fixture
async def bot(discord, tmp_path):
    return await discord.launch(tmp_path)


@pytest.fixture
async def table(discord, bot):
    return await set_table(discord.guild)
