async def pages(t):
    page = await t.pick(t.ann, t.gm).do("help", "Drinax")
    label = t.pick(*page.buttons)
    await t.seat(page.asker).press(page, label, label)
