"""Takes the docs' screenshots in simcord, at a phone's width: `python -m tests.screenshots`. Needs Chromium on PATH.

With `--all FOLDER`, it takes every kind of card instead, as a player sees it and as the GM does.
"""

import argparse
import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from bot.store.schema import migrate
from tests import gallery
from tests.table import open_table

IMAGES = Path(__file__).parents[1] / "docs" / "images"
WIDTH = 390
GALLERY_HEIGHT = 1900


async def check(table):
    table.dice.load(6, 3, 2, 5, 4)
    await table.ann.do("check", task="stealth difficult adv # past the guard post")
    await table.ann.do("buy", item="Grav belt", price="20k")


async def request(table):
    table.dice.load(4, 5)
    await table.gm.do("request", task="recon", note="Something moves in the hold.")
    await table.bob.press(table.last(), "Roll")


async def revelation(table):
    await table.gm.do("psi reveal", character="Kathya", power="Telekinesis", audience="table")


async def fight(table):
    table.dice.load(6, 4, 3, 3, 4, 4, 2, 3, 5, 4, 4, 3, 2)
    await table.gm.do("fight start", characters="Boarder +1 x2")
    await table.ann.do("attack", target="Boarder 1")


async def sheet(table):
    await table.ann.do("sheet")


# Each picture's height, and its panels.
PICTURES = {"play": (590, check, request), "gifts": (820, revelation, sheet), "fight": (740, fight)}


async def play_in_new_channel(table, scene):
    table.channel = table.guild.create_text_channel("bridge")
    await table.env.settle()
    await table.gm.do("campaign channel")
    await scene(table)


async def take_for_docs(table, scratch):
    for name, (height, *scenes) in PICTURES.items():
        strip = Image.new("RGB", (WIDTH * len(scenes), height))
        for position, scene in enumerate(scenes):
            await play_in_new_channel(table, scene)
            await table.screenshot(scratch / "shot.png", table.ann, width=WIDTH, height=height)
            strip.paste(Image.open(scratch / "shot.png"), (WIDTH * position, 0))
        strip.save(IMAGES / f"{name}.png", optimize=True)


async def take_all(table, folder):
    folder.mkdir(parents=True, exist_ok=True)
    await gallery.add_cast(table)
    for scene in gallery.SCENES:
        await play_in_new_channel(table, scene)
        for who, viewer in (("player", table.ann), ("gm", table.gm)):
            await table.screenshot(folder / f"{scene.__name__}-{who}.png", viewer, width=WIDTH, height=GALLERY_HEIGHT)


async def main(scratch, folder):
    migrate(scratch / "xboat.db")
    async with open_table(scratch / "xboat.db") as table:
        await table.bot.user.edit(username="Xboat")
        await table.start()
        await table.ann.do("character edit", weapons="Autopistol 3D-3 slug", armour=3)
        await table.gm.do("wealth set", character="Kathya", rating=9)
        await table.gm.do("talent grant", character="Kathya", name="Old Spacer", effect="adv Vacc Suit")
        await table.gm.do("psi assign", character="Kathya", rating=9)
        await table.gm.do("psi grant", character="Kathya", power="Telekinesis", level=1)
        await (take_all(table, folder) if folder else take_for_docs(table, scratch))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--all", type=Path, metavar="FOLDER", help="where to put a picture of every kind of card")
    with TemporaryDirectory() as temporary:
        asyncio.run(main(Path(temporary), parser.parse_args().all))
