"""Marker words are planted at each audience, and must turn up nowhere else."""

import logging
import re
import shutil

import pytest

from tests.leaks.walk import Walk
from tests.table import open_table

GM_ONLY, OWNER_ONLY = "Gmsecret", "Ownersecret"
# In capitals, so that an echo of what was typed is not taken for a leak: a prefix, a whole name, and a near miss.
PROBES = ["VEXIL", "VEXIL GMSECRET", "QUILL OWNERSECRAT"]


async def plant(table, *, gm_secrets=True):
    """Without `gm_secrets`, the GM has hidden other things, and given Kathya nothing dormant."""
    gm, ann = table.gm, table.ann
    hidden = f"Vexil {GM_ONLY}" if gm_secrets else "Someone Else"
    own = f"Quill {OWNER_ONLY}"
    await table.start()
    await gm.do("wealth set", character="Kathya", rating=7)
    await gm.do("character create", name=hidden, upp="ZZZZZZ", skills=f"Lore {GM_ONLY} 1", npc=True)
    await gm.do("character create", name="Guard", upp="XYXYXY" if gm_secrets else "YXYXYX", npc=True)
    await gm.do("character edit", character="Guard", weapons=f"{hidden} 1D slug")
    await gm.do("talent grant", character="Kathya", name=own, description=OWNER_ONLY, effect="+1 DEX, INT, Wealth")
    await gm.do("psi define", name=own, discipline="Telekinesis", description=OWNER_ONLY)
    await gm.do("psi assign", character="Kathya", rating=9)
    await gm.do("psi grant", character="Kathya", power=own, audience="owner")
    if gm_secrets:
        for name in ("Kathya", "Brandt", "Guard"):
            await gm.do(
                "talent grant", character=name, name=hidden, description=GM_ONLY, effect="+5 STR", audience="gm"
            )
        await gm.do("psi define", name=hidden, discipline=f"Deep {GM_ONLY}", description=GM_ONLY)
        await gm.do("psi assign", character="Brandt", rating=12)
        for name in ("Kathya", "Brandt"):
            await gm.do("psi grant", character=name, power=hidden, level=4)
            await gm.do("psi grant", character=name, power="Probe")
            await gm.do("psi grant", character=name, power="Microkinesis", level=3)
    await gm.do("check", task=f"dex # {hidden}", character=hidden, visibility="private")
    await gm.do("check", task=f"dex +1[{hidden}]", character="Guard")
    await ann.do("check", task="stealth")
    await ann.do("check", task=f"recon # {OWNER_ONLY}", visibility="private")
    await gm.do("check", task=f"recon # {hidden}", character="Kathya", visibility="blind")
    await ann.do("psi use", power=own, note=OWNER_ONLY)
    await gm.submit(await gm.press(gm.dms()[-1], "Reply privately"), text=OWNER_ONLY)
    await ann.do("psi tug", against="Guard", boost=1)
    await gm.do("opposed", task="stealth", character="Kathya", against="Guard", their_task=f"dex +1[{hidden}]")
    await ann.do("contest", task="stealth", against="Brandt")
    await gm.do("request", task="recon", visibility="private")
    await table.bob.do("teamwork", task="mechanic")
    await gm.do("fight start", characters="Guard x2")
    await ann.do("say", text="Quietly now. [[dex]]")
    rival = table.join("Rita", manages_channels=True)
    await rival.do("campaign create", table.guild.create_text_channel("elsewhere"), name="Another")
    return {"owner": ann, "player": table.bob, "manager": table.join("Max", manages_server=True), "rival GM": rival}


async def gm_buttons(table):
    """Buttons that only a GM was offered, which a former GM could still press."""
    cards = [*table.gm.dms(), await table.gm.do("character history", character="Kathya"), await table.gm.do("log show")]
    cards.append(await table.gm.press(await table.gm.do("waiting"), "More on #2"))
    return {(custom_id.split(":")[0], label): custom_id for card in cards for label, custom_id in card.buttons.items()}


async def walk(path, role, **world):
    async with open_table(path) as table:
        # A button pressed with made-up arguments may fail, as long as it fails quietly.
        table.faults_expected = True
        seats = await plant(table, **world)
        unoffered = (await gm_buttons(table)).values()
        seen = await Walk(table, seats[role], PROBES).everything(table.posted(), unoffered)
        inboxes = {name: "\n".join(dm.markdown for dm in seat.dms()) for name, seat in seats.items()}
        return seen, "\n".join(message.markdown for message in table.posted()), inboxes


def without_ids(text):
    return re.sub(r"[0-9]{15,}|\b[0-9a-f]{16}\b|`[0-9A-F]{8}`", "#", text)


@pytest.mark.parametrize("role", ["owner", "player", "manager", "rival GM"])
async def test_no_marker_turns_up_where_it_does_not_belong(database, caplog, role):
    caplog.set_level(logging.INFO)
    twin = shutil.copy(database, database.with_name("twin.db"))
    seen, public, inboxes = await walk(database, role)

    for one in seen:
        assert GM_ONLY not in one.text and "XYXYXY" not in one.text, one
        assert OWNER_ONLY not in one.text or (role == "owner" and one.private), one
        assert "Something went wrong" not in one.text or one.doing.startswith("the button"), one
    for text in (public, caplog.text, *(inbox for name, inbox in inboxes.items() if name != "owner")):
        assert GM_ONLY not in text and OWNER_ONLY not in text
    assert GM_ONLY not in inboxes["owner"] and OWNER_ONLY in inboxes["owner"]
    assert any(OWNER_ONLY in one.text for one in seen) is (role == "owner")

    if role in ("owner", "player"):
        # What only GMs know changes no word of any reply, so no difference between two errors can betray it.
        unaware, _, _ = await walk(twin, role, gm_secrets=False)
        ours, theirs = ([one for one in run if not one.doing.startswith("the button")] for run in (seen, unaware))
        for one, other in zip(ours, theirs, strict=True):
            assert (one.doing, without_ids(one.text)) == (other.doing, without_ids(other.text))
