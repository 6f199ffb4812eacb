async def a_talents_life(t):
    name = t.name()
    await t.gm.do("talent define", name, name=name, description=t.words(), effect=f"+1 {t.skill()}")
    await t.gm.do("talent grant", name, character="Kathya", name=name)
    await t.pick(t.ann, t.gm).do("talent list", name)
    await t.gm.do("talent reveal", name, character="Kathya", name=name)
    await t.gm.do("talent revoke", name, character="Kathya", name=name)
    await t.gm.do("talent define", name, name=name, remove=True)


async def suggestions(t):
    for verb in ("grant", "reveal", "revoke", "list"):
        await t.gm.suggest(f"talent {verb}", character="Kathya")
    await t.gm.suggest("talent define", name="Ghost")
    for verb in ("grant", "reveal", "revoke"):
        await t.gm.suggest(f"talent {verb}", {"character": "Kathya"}, name="Grit")
