from tests.wire.table import roll_number


async def reading(t):
    await t.ann.press(await t.ann.do("log show", "The log of"), "Older", "The log of")
    await t.gm.do("log show", "Brandt", variant="filtered", character="Brandt", kind="check")
    await t.gm.do("log show", "The log of", variant="finds none", kind="damage", visibility="blind")
    await t.gm.do("log show", "Rolled", variant="one roll", roll=t.number(1, 30))
    await t.pick(t.ann, t.gm).do("log stats", "Kathya")
    await t.ann.do("log stats", "Brandt", variant="one character", character="Brandt")


async def amending(t):
    number = roll_number(await t.ann.do("check", "Roll", task=t.skill()))
    await t.gm.do("log amend", "Amends", roll=number, task=f"+{t.number(1, 3)}[{t.words(1)}]")


async def undoing_an_amendment(t):
    number = roll_number(
        await t.gm.do("buy", "Roll", variant="rolled", item=t.words(2), price="9k", character="Kathya")
    )
    amended = await t.gm.do("log amend", "stands", variant="of a purchase", roll=number, task=f"+{t.number(1, 3)}")
    await t.gm.press(amended, "Undo the amendment", "Amends")


async def exporting(t):
    await t.gm.do("log export", "25 rolls", format=t.pick("json", "csv"), first=1, last=25)


async def suggestions(t):
    for verb in ("show", "stats", "export"):
        await t.ann.suggest(f"log {verb}", character="Brandt")
    await t.gm.suggest("log amend", task=f"{t.skill()} difficult")
