READ = "Read Surface Thoughts"


async def using(t):
    await t.gm.do("psi points", "Kathya", character="Kathya", points=t.number(9, 12))
    await t.ann.do("psi use", READ, power="read", target="the customs officer", note=t.words())
    await t.gm.submit(await t.gm.press(t.gm.dm(), "Reply privately", "Reply"), "Sent", text=t.words(20))
    await t.ann.do("psi status", "points")
    await t.ann.do("psi shield", "Shield up", boost=t.number(0, 2))
    await t.ann.do("psi tug", "Brandt", against="Brandt", boost=t.number(0, 2))
    await t.bob.press(t.card(), "Decline", "Brandt")
    await t.gm.do("psi rest", "Kathya", hours=t.number(8, 20))


async def assigning(t):
    power = t.name()
    await t.gm.do("psi define", power, name=power, discipline="Awareness", cost=t.number(1, 4))
    await t.gm.do("psi assign", "Brandt", character="Brandt", rating=t.number(9, 12), audience="owner")
    await t.gm.do("psi grant", power, character="Brandt", power=power)
    await t.gm.do("psi reveal", power, character="Brandt", power=power)
    await t.gm.do("psi revoke", power, character="Brandt", power=power)
    await t.gm.do("psi define", power, name=power, remove=True)


async def suggestions(t):
    await t.ann.suggest("psi use", power=READ, target="Brandt", talent="Grit")
    await t.ann.suggest("psi tug", against="Brandt", deadline="24h")
    for verb in ("use", "tug", "status", "shield"):
        await t.ann.suggest(f"psi {verb}", character="Kathya")
    for verb in ("assign", "grant", "reveal", "revoke", "rest", "points"):
        await t.gm.suggest(f"psi {verb}", character="Kathya")
    for verb in ("grant", "reveal", "revoke"):
        await t.gm.suggest(f"psi {verb}", {"character": "Kathya"}, power=READ)
    await t.gm.suggest("psi define", name=READ, discipline="Telepathy", difficulty="Difficult")
