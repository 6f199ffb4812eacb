import gzip
import json

from tests.table import Message

SHEET = "Nell Ward 7A8976 Age 30 Skills: Recon 2, Gun Combat (slug) 1"


async def imported(seat, **options):
    return await seat.press(await seat.do("character import", **options), "Save")


async def post(table, seat, content, *attachments):
    return Message(await seat.actor.send(table.channel, content, attachments=attachments))


async def test_a_preview_saves_nothing_and_save_works_once_even_after_a_restart(table):
    preview = await table.ann.do("character import", text=SHEET + ", Juggling 1")
    assert preview.private and "Nell Ward · 7A8976" in preview and "Not used\nAge 30" in preview
    assert "Juggling is not in this campaign's list" in preview
    assert "Nell" not in await table.ann.do("character list")
    twin = await table.ann.do("character import", text=SHEET)
    await table.restart()
    assert "Saved" in await table.ann.press(preview, "Save")
    assert "Nell Ward ·" in await table.ann.do("check", task="recon")
    again = await table.ann.press(twin, "Save")
    assert "Nothing was saved" in again and "Juggling 1 → unskilled" in again
    assert "Nothing was imported" in await table.ann.press(again, "Cancel")
    assert "Juggling 1" in await table.ann.do("sheet")


async def test_a_form_a_file_and_a_message(table):
    form = await table.ann.do("character import", name="By Form")
    assert "By Form · 7A8976" in await table.ann.submit(form, sheet=SHEET.replace(" Skills", "\nSkills"))
    assert "Nell Ward · 7A8976" in await table.ann.do("character import", file=("n.txt", SHEET.encode("utf-8-sig")))
    attached = await post(table, table.bob, "Here she is", ("nell.txt", SHEET.encode()))
    assert f"played by {table.ann.mention}" in await table.ann.menu("Import character", attached)
    preview = await table.gm.menu("Import character", await post(table, table.bob, f"```\n{SHEET}\n```"))
    assert "Their player has been told" in await table.gm.press(preview, "Save")
    assert "Nell Ward · 7A8976" in await table.bob.do("sheet", character="Nell Ward")
    shared = await table.ann.menu("Import character", await table.ann.do("sheet", share=True))
    assert "Updates Kathya" in shared and "already reads this way" in shared


async def test_what_cannot_be_a_sheet_is_refused(table):
    for content, cause in [
        (b"x" * (1024 * 1024 + 1), "over 1 MB"),
        (b"\x89PNG\r\n", "not UTF-8 text"),
        (b"[" * 10_000, "nested"),
        (b"[" * 100_000, "over 50,000 values"),
        (b"Dear diary", "no scores"),
    ]:
        assert cause in await table.ann.refused("character import", file=("sheet", content))
    assert "not both" in await table.ann.refused("character import", text=SHEET, file=("a", b"a"))
    assert "Only a GM" in await table.ann.refused("character import", text=SHEET, npc=True)
    assert "Only a GM" in await table.ann.refused("character import", player=table.bob)


async def test_doubts_are_settled_with_buttons_or_a_form(table):
    preview = await table.ann.do("character import", text="UPP 777777 STR 8 DEX 7 END 7 INT 7 EDU 7 SOC 7 Steath-2")
    assert "Save" not in preview.buttons
    preview = await table.ann.press(await table.ann.press(preview, "877777"), "Stealth 2")
    assert "found no name" in preview and "Save" not in preview.buttons
    form = await table.ann.press(preview, "Correct")
    assert form.values == {"name": "", "upp": "877777", "skills": "Stealth 2"}
    preview = await table.ann.submit(form, name="Brandt", skills="Stealth 2, Medic 1")
    assert "already a character called Brandt" in preview and "Save" not in preview.buttons
    preview = await table.ann.submit(await table.ann.press(preview, "Correct"), name="Wren")
    saved = await table.ann.press(preview, "Save")
    assert "Wren · 877777" in saved and "Medic 1, Stealth 2" in saved


async def test_importing_again_shows_the_differences_and_is_announced_once_played(table):
    await table.ann.do("character edit", armour=5)
    await table.ann.do("check", task="recon")
    preview = await table.ann.do("character import", text="Lt Kathya Orr 7B8976 Stealth-2, Recon-2")
    assert "A new character" in preview
    preview = await table.ann.press(preview, "Update Kathya")
    assert "DEX 10 → 11\nRecon 1 → 2\nCarouse 1 → unskilled" in preview
    await table.ann.press(preview, "Save")
    assert "Recon 1 → 2" in table.last()
    assert "Armour 5" in await table.ann.do("sheet")


async def test_a_hidden_npc_is_neither_updated_nor_betrayed_by_a_players_import(table):
    preview = await table.gm.do("character import", text="Nell Ward BBBBBB Recon-4")
    await table.gm.press(await table.gm.press(preview, "Make an NPC"), "Save")
    assert "no character called" in await table.ann.refused("character export", character="Nell Ward")
    preview = await table.ann.do("character import", text=SHEET)
    assert "A new character" in preview and list(preview.buttons) == ["Save", "Correct", "Cancel"]
    await table.ann.press(preview, "Save")
    assert "BBBBBB" in await table.gm.do("sheet", character="Nell Ward (NPC)")
    await imported(table.gm, text="Nell Ward CCCCCC", npc=True)
    assert "CCCCCC" in await table.gm.do("sheet", character="Nell Ward (NPC)")
    assert "7A8976" in await table.ann.do("sheet")


async def test_both_exports_import_back_the_same(table):
    await table.ann.do("character edit", weapons="Snub 3D-3 slug", armour=5, portrait="https://example.com/k.png")
    export = await table.ann.do("character export")
    data, block = [await file.read() for file in export.source.attachments]
    assert export.private and block.decode().strip() in export
    await imported(table.bob, file=("kathya.json", data), name="Twin")
    copy = json.loads(await (await table.bob.do("character export")).file())
    assert copy == json.loads(data) | {"name": "Twin"}
    assert "already reads this way" in await table.ann.do("character import", text=" ".join(block.decode().split()))


async def gifted(table):
    await table.gm.do("wealth set", character="Kathya", rating=9, dm=2)
    await table.gm.do("talent grant", character="Kathya", name="Catlike", description="Quiet.", effect="+1 Stealth")
    await table.gm.do("psi assign", character="Kathya", rating=8, audience="owner")
    await table.gm.do("psi grant", character="Kathya", power="Probe", level=1, audience="owner")


async def exported(seat, **options):
    return json.loads(await (await seat.do("character export", **options)).file())


async def test_an_export_holds_only_what_the_asker_may_see(table):
    await gifted(table)
    before = await table.ann.do("character export")
    await table.gm.do("talent grant", character="Kathya", name="Cursed", audience="gm")
    await table.gm.do("psi grant", character="Kathya", power="Teleport")
    after = await table.ann.do("character export")
    assert (after.text, await after.file()) == (before.text, await before.file())
    assert b"Catlike" in await after.file() and "Catlike" not in after and "holds secrets" in after
    wealth = {"rating": 9, "credit": None, "dm": 2}
    others = await exported(table.bob, character="Kathya")
    assert others["assigned"] == {"wealth": wealth, "talents": [], "psionics": None}
    assert "Cursed" in str(await exported(table.gm, character="Kathya"))


async def test_only_a_gms_import_brings_gifts_and_importing_again_keeps_them_and_wounds(table):
    await gifted(table)
    data = await exported(table.gm, character="Kathya") | {"name": "Twin", "wounds": [0, 0, 3]}
    preview = await table.bob.do("character import", text=json.dumps(data), name="Cheat")
    assert "Left out PSI, Wealth and talents" in preview
    await table.bob.press(preview, "Save")
    assert not any((await exported(table.gm, character="Cheat"))["assigned"].values())
    preview = await table.gm.do("character import", text=json.dumps(data), player=table.bob)
    assert "Saving also gives: Wealth 9, Catlike (owner), PSI 8 (owner), Probe 1 (owner)" in preview
    await table.gm.press(preview, "Save")
    assert await exported(table.gm, character="Twin") == data
    await imported(table.bob, text="Twin 7A8977-F Wealth: 15 Skills: Recon 3")
    assert await exported(table.gm, character="Twin") == data | {"upp": "7A8977", "skills": {"Recon": 3}}


async def test_a_campaign_export_is_sent_to_its_own_command(table):
    content = json.dumps({"format": "xboat-campaign", "version": 1}).encode()
    for file in (("campaign.json", content), ("campaign.json.gz", gzip.compress(content))):
        refusal = await table.gm.do("character import", file=file)
        assert refusal.private and "/campaign import" in refusal and "Foundry" not in refusal
