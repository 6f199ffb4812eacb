"""What only GMs know stays so when a GM leaves, a power is granted or a change is undone."""

import pytest

from tests.features.privacy.test_privacy import forget

SECRET = "Zanzibar"


@pytest.mark.parametrize("leaves_by", ["being forgotten", "being removed"])
async def test_a_former_gm_reads_no_more_in_the_gm_channel(table, leaves_by):
    cy = table.join("Cy")
    await table.gm.do("campaign gm", user=cy)
    screen = table.private_channel("screen", table.gm, cy)
    await table.gm.do("campaign settings", gm_channel=screen)
    if leaves_by == "being forgotten":
        await forget(cy)
    else:
        await table.gm.do("campaign gm", user=cy, remove=True)
    await table.ann.do("check", task="recon", visibility="blind", note=SECRET)
    assert SECRET not in await cy.has_seen() and SECRET in table.gm.dms()[-1]


async def test_a_gm_channel_stays_when_a_player_is_forgotten(table):
    screen = table.private_channel("screen", table.gm)
    await table.gm.do("campaign settings", gm_channel=screen)
    await forget(table.bob)
    await table.ann.do("check", task="recon", visibility="blind", note=SECRET)
    assert SECRET in table.last(screen)


@pytest.mark.parametrize("audience", ["owner", "table"])
@pytest.mark.parametrize("known", [0, 1])
async def test_a_power_granted_with_no_level_takes_the_level_that_its_player_knew_of(table, known, audience):
    await table.gm.do("psi assign", character="Kathya", rating=9)
    if known:
        await table.gm.do("psi grant", character="Kathya", power="Telempathy", level=known, audience="owner")
    await table.gm.do("psi grant", character="Kathya", power="Probe", level=4)
    await table.gm.do("psi grant", character="Kathya", power="Life Detection", audience=audience)
    used = await table.ann.do("psi use", power="Life Detection")
    assert f"Telepathy +{known}" in (table.last() if audience == "table" else used)
    for command in ("psi status", "sheet", "character history"):
        await table.ann.do(command)
    seen = await table.ann.has_seen()
    assert "Telepathy 4" not in seen and "level 4" not in seen and "Probe" not in seen


async def test_undoing_a_transfer_to_a_forgotten_player_shows_nobody_the_scores(table):
    await table.gm.do("character transfer", character="Kathya")
    history = await table.gm.do("character history", character="Kathya")
    await table.gm.do("character edit", character="Kathya", upp="XYXYXY")
    await forget(table.ann)
    await table.gm.press(history, "Undo 1")
    for _ in range(2):
        for seat in (table.ann, table.bob):
            for command in ("sheet", "character export", "character history"):
                await seat.do(command, character="Kathya")
            await seat.do("campaign show")
            assert "XYXYXY" not in await seat.has_seen()
        await table.gm.do("character restore", character="Kathya")
    assert "XYXYXY" in await table.gm.do("sheet", character="Kathya")
