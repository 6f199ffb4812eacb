async def _request(t, task=None):
    await t.gm.do("request", "Kathya", task=task or t.task(), characters="Kathya, Brandt")
    return t.card()


async def requests(t):
    card = await _request(t)
    await t.ann.do("waiting", "You owe")
    await t.ann.press(card, "Roll", "Kathya")
    await t.bob.submit(await t.bob.press(card, "Adjust", "Check"), "Brandt", task=f"+{t.number(1, 3)}[tools]")

    card = await _request(t, "engineer")
    await t.bob.press(await t.bob.press(card, "Roll", "until you pick", variant="asks"), "power plant", "Engineer")
    await t.ann.do("answer", "Kathya", pending=card.buttons["Roll"]["custom_id"].rpartition(":")[2])


async def the_gms_panel(t):
    card = await _request(t)
    await t.gm.press(await t.gm.press(card, "More", "Kathya"), "Nudge", "Nudge")
    card = t.card()
    await t.gm.press(await t.gm.press(card, "More", "Kathya"), "Roll for Kathya", "Kathya")
    await t.gm.press(await t.gm.press(card, "More", "Brandt"), "Call off", "Called off")


async def contests(t):
    await t.ann.do("contest", "Brandt", task=t.skill(), against="Brandt")
    await t.bob.press(t.card(), "Decline", "No contest")
    await t.ann.do("opposed", "Brandt", task="stealth easy", against="Brandt", their_task=t.skill())
    card = t.card()
    await t.gm.press(card, "Confirm difficulty", "Stealth")
    await t.bob.press(card, "Roll", "🎲", variant="ends a contest")


async def teamwork(t):
    await t.bob.do("teamwork", "Brandt", task=t.skill())
    card = t.card()
    await t.ann.press(card, "Join", "Kathya")
    await t.bob.press(card, "Finish", "The team")


async def absence(t):
    await t.ann.do("away", "away", until=f"{t.number(1, 9)}d")
    await t.ann.do("away", "back", until="back")


async def suggestions(t):
    await t.gm.suggest("request", task=f"{t.skill()} difficult", characters="Kathya, Brandt", deadline="3d")
    for command in ("contest", "opposed"):
        await t.ann.suggest(command, against="Brandt", their_task=t.skill(), talent="Grit")
    for command in ("contest", "opposed", "teamwork"):
        await t.ann.suggest(command, task=t.skill(), deadline="48h", character="Kathya")
    await t.ann.suggest("answer", pending="Astrogation", task=t.skill(), talent="Grit", character="Kathya")
    await t.ann.suggest("away", until="14d")
