async def a_round(t):
    await t.gm.do("fight start", "Thug", characters=f"Kathya, Thug +{t.number(0, 2)} x4")
    await t.bob.press(t.card(), "Join", "Brandt")
    if "the party's turn" not in (await t.ann.do("fight show", "Brandt")).text:
        await t.gm.do("fight skip", "the party's turn")
    await t.gm.do("fight join", "Sniper", characters="Sniper +2")
    await t.ann.do("fight show", "Sniper")
    for verb in ("done", "skip", "leave"):
        await t.gm.suggest(f"fight {verb}", character="Kathya")
    await t.ann.suggest("attack", target="Thug", task=t.skill(), weapon="Snub", talent="Grit", character="Kathya")
    await t.ann.do("attack", "Thug", target=f"thug {t.number(1, 4)}")
    await t.gm.do("fight leave", "Brandt", character="Sniper")
    await t.bob.do("fight done", "the opposition's turn")
    await t.gm.do("fight skip", "round 2")
    await t.gm.do("fight end", "The fight is over")


async def moving(t):
    elsewhere = t.seat(t.gm.member, await t.guild.add_channel("cargo-bay"))
    await t.gm.do("campaign channel", str(elsewhere.channel.id), channel=elsewhere.channel)
    await elsewhere.do("fight start", "Stowaway", variant="of two", characters="Brandt, Stowaway +1")
    await t.gm.suggest("fight resume", fight="Stowaway")
    await t.gm.do("fight resume", "Stowaway", fight="Stowaway")
    await t.gm.do("fight end", "The fight is over")
    await t.gm.do("campaign channel", str(elsewhere.channel.id), channel=elsewhere.channel, remove=True)


async def wounds(t):
    question = await t.bob.do("attack", "until you pick", variant="asks", target="Voss", task="engineer", damage="1D")
    await t.bob.press(question, "power plant", "Voss")
    await t.gm.do("damage", "Voss", amount=str(t.number(1, 3)), character="Voss")
    await t.gm.do("heal", "unhurt", character="Voss")
    await t.ann.press(await t.ann.do("damage", "END", amount=str(t.number(16, 18))), "Move to", "Kathya")
    await t.ann.do("heal", "unhurt")


async def suggestions(t):
    await t.gm.suggest("fight start", characters="Kathya, Voss", deadline="24h")
    await t.gm.suggest("fight join", characters="Voss")
    for command in ("damage", "heal"):
        await t.gm.suggest(command, character="Brandt")
