async def buying(t):
    await t.gm.do("wealth set", "Kathya", character="Kathya", rating=t.number(8, 9))
    await t.ann.do("buy", "Bought", item=t.words(2), price=f"Cr{t.number(5, 900)}")
    await t.gm.do("buy", "Roll", variant="rolled", item=t.words(2), price=f"{t.number(7, 20)}k", character="Kathya")
    await t.ann.do("wealth ladder", "Cr6,000")


async def suggestions(t):
    await t.gm.suggest("wealth set", character="Brandt")
    await t.ann.suggest("buy", character="Kathya", talent="Grit")
