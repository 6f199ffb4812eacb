async def levels(t):
    name = t.name()
    await t.gm.do("tech set", name, name=name, level=t.number(0, 15))
    await t.ann.do("tech show", name)
    await t.gm.do("tech remove", name, name=name)


async def suggestions(t):
    for verb in ("set", "show", "remove"):
        await t.gm.suggest(f"tech {verb}", name="Earth")
    for verb in ("set", "remove"):
        await t.gm.suggest(f"tech {verb}", {"name": "Earth"}, field="computers")
