from tests.wire import File, Message


def _sheet(t, name):
    return f"{name} {t.upp()} Age {t.number(22, 50)}\nSkills: {t.skills()}"


async def ways_in(t):
    name = t.name()
    await t.ann.do("character import", name, variant="file", file=File("sheet.txt", _sheet(t, name).encode()))
    await t.ann.menu("Import character", Message(t.channel, {"content": _sheet(t, name)}), name)
    await t.ann.submit(await t.ann.do("character import", "Import", variant="form"), name, sheet=_sheet(t, name))
    await t.ann.suggest("character import", name="Kathya")


async def corrections(t):
    preview = await t.gm.do("character import", "Please check", text=f"{t.name()} {t.upp()} Steath-2, Recon-1")
    await t.gm.press(preview, "Stealth 2", "Stealth 2")
    await t.gm.press(preview, "Make an NPC", "an NPC")
    await t.gm.submit(await t.gm.press(preview, "Correct", "Correct"), "Medic 1", skills="Medic 1")
    await t.gm.press(preview, "Cancel", "Nothing was imported")


async def updating(t):
    preview = await t.gm.do("character import", "A new character", text=_sheet(t, "Zhodani Agent Tliaqr"), npc=True)
    await t.gm.press(preview, "Update", "Saving changes")
    await t.gm.press(preview, "Save", "Zhodani Agent")
    await t.gm.do("character edit", "Zhodani Agent", character="Zhodani", name="Zhodani Agent", upp="444444")
