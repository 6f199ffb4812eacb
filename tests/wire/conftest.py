import pytest

from tests.wire import Loopback


@pytest.fixture
async def discord():
    async with Loopback() as discord:
        yield discord
