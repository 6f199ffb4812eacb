"""The bot, running on what each release stored.

Starting it is the slow part, so a file's tests share a few processes. Each uses things that no other test changes.
"""

import gzip
from copy import copy
from functools import partial

import pytest
import pytest_asyncio

from bot.host.snapshots import verify
from tests.releases.comparing import (
    differences,
    lasting_views,
    without_card_links,
)
from tests.releases.playing import (
    LIVE,
    export_and_import,
)
from tests.releases.server import VERSIONS, Release, rebuilt

shared = partial(pytest_asyncio.fixture, scope="module", loop_scope="module")


@pytest.fixture(scope="module", params=VERSIONS)
def release(request):
    return Release(request.param)


async def serving(release, folder):
    release.write_database(folder)
    async with rebuilt(release) as server:
        await server.launch(folder)
        await server.delivered()
        yield server
        await server.stop()
        verify(server.bot.database)


@shared
async def untouched(release, tmp_path_factory):
    """The release's database, for tests that only look."""
    async for server in serving(release, tmp_path_factory.mktemp("untouched")):
        yield server


@shared
async def upgraded(release, tmp_path_factory):
    """The release's database, for tests that play."""
    async for server in serving(release, tmp_path_factory.mktemp("upgraded")):
        yield server


@shared
async def restored(release, tmp_path_factory):
    """The release's backup, restored. It carries a checksum, so it is as old as it really is."""
    folder, release = tmp_path_factory.mktemp("restored"), Release(release.version, move_times=False)
    (folder / "backup.db").write_bytes(gzip.decompress((release.folder / "backup.db.gz").read_bytes()))
    async with rebuilt(release) as server:
        restore = await server.discord.run(folder, "restore", "backup.db")
        assert restore.exit_code == 0, restore.log
        await server.launch(folder)
        await server.delivered()
        server.cards = {}
        # Compared here, before any test has played on it.
        views = [view for name in LIVE for view in lasting_views(release, name)]
        server.differences = await differences(server, views, adjust=partial(without_card_links, release))
        yield server
        await server.stop()


def played_in(server, drinax, regina):
    """The server, with each of a campaign's places standing for the one channel into which it was imported."""
    moved = copy(server)
    moved.cards = {}
    moved.places = dict.fromkeys(("channel", "brawl", "post", "cabin"), drinax.channel)
    moved.places |= dict.fromkeys(("outside", "screen"), regina.channel)
    return moved


async def import_both(server, release, suffix):
    return [await server.import_campaign(release.campaign_file(name), name=f"{name} {suffix}") for name in LIVE]


@shared
async def imported(upgraded, release):
    """The release's campaign files, imported on the server that they came from."""
    return played_in(upgraded, *await import_both(upgraded, release, "at home"))


@shared
async def imported_elsewhere(upgraded, release):
    """The same on another server, where the files are all that there is to go by."""
    server = await upgraded.elsewhere()
    server.knows_places = False
    return played_in(server, *await import_both(server, release, "abroad"))


@shared
async def imported_twice(upgraded, release):
    """Imported on their own server, exported by this version, and imported on another."""
    places, server = await import_both(upgraded, release, "in passing"), await upgraded.elsewhere()
    return played_in(server, *[await export_and_import(place, server) for place in places])


@pytest.fixture(params=["upgraded", "restored", "imported", "imported_elsewhere", "imported_twice"])
def game(request, release):
    """The recorded game, by each way that it can reach this version. Only an upgrade keeps its `cards`."""
    return request.getfixturevalue(request.param)
