async def running_one(t):
    await t.pick(t.gm, t.ann).do("campaign show", "Drinax")
    await t.gm.do("campaign settings", "Drinax", purchase_wait=f"{t.number(1, 40)}h")
    deputy = t.guild.add_member("Deputy")
    await t.gm.do("campaign gm", "GM", user=deputy)
    await t.gm.do("campaign gm", "GM", user=deputy, remove=True)
    await t.gm.do("campaign channel", str(t.guild.forum.id), channel=t.guild.forum)
    await t.gm.do("campaign channel", str(t.guild.forum.id), channel=t.guild.forum, remove=True)
    skill = t.name()
    await t.gm.do("campaign skill", skill, name=skill, characteristic="EDU")
    await t.gm.do("campaign skill", skill, name=skill, remove=True)


async def suggestions(t):
    await t.gm.suggest("campaign settings", reminder="24h", deadline="48h", purchase_wait="off")
    await t.gm.suggest("campaign channel", campaign="Drinax")
    await t.gm.suggest("campaign skill", name="Streetwise")
