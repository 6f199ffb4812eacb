async def rolls(t):
    for _ in range(5):
        await t.pick(t.ann, t.bob).do("check", "Roll", task=t.task())
    await t.ann.do("check", "Roll", variant="private", task=t.task(), visibility="private")
    await t.gm.do("check", "Voss", variant="as an NPC", task=t.task(), character="Voss")
    question = await t.bob.do("check", "until you pick", variant="asks", task=f"engineer # {t.words()}")
    await t.bob.press(question, "jump drive", "Roll")
    await t.ann.do("odds", "% chance", task=t.task())
    await t.ann.do("roll", "Roll", dice=t.dice(), note=t.words())
    await t.ann.do("roll", "Rolls", variant="repeated", dice="6x2D")
    await t.ann.do("roll", "Roll", variant="from the sheet", dice="(2D+dex)x10 50+")


async def suggestions(t):
    for command in ("check", "odds"):
        await t.ann.suggest(command, task=f"{t.skill()} difficult adv", talent="Grit", character="Kathya")
    await t.ann.suggest("roll", character="Kathya")
    await t.ann.suggest("check", difficulty=t.pick("Difficult", "Easy", "Formidable"))
