from bot.features.tech.cards import era


def test_eras():
    assert [era(level) for level in (3, 4, 9, 10, 12, 15)] == [
        *("Primitive", "Industrial", "Pre-Stellar", "Early Stellar", "Average Stellar", "High Stellar")
    ]


async def test_tech_levels(table):
    await table.gm.do("tech set", name="Earth", level=9)
    await table.gm.do("tech set", name="earth", level=12, field="computers")
    await table.gm.do("tech set", name="Jump drive", level=15)
    assert "Earth · TL 9 (Pre-Stellar)\n↳ computers TL 12 (Average Stellar)" in await table.ann.do(
        "tech show", name="EARTH"
    )
    assert "Jump drive TL 15" in await table.ann.do("campaign show")
    assert "Only a GM" in await table.ann.refused("tech remove", name="Earth")
    await table.gm.do("tech remove", name="Earth", field="comp")
    await table.gm.do("tech remove", name="Jump drive")
    assert (await table.ann.do("tech show")).text == "Tech levels\nEarth · TL 9 (Pre-Stellar)"


async def test_a_removal_is_in_history_and_can_be_undone(table):
    await table.gm.do("tech set", name="Earth", level=9, field="computers")
    await table.gm.do("tech remove", name="Earth")
    page = await table.gm.do("character history", campaign=True)
    assert "Undid: Removed the tech level of Earth" in await table.gm.press(page, "Undo 1")
    assert "computers TL 9" in await table.ann.do("tech show")
