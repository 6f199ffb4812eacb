"""A campaign from its creation to its deletion, on a server of its own, so that the main one is left as it is."""


async def _delete(gm, name):
    await gm.press(await gm.do("campaign delete", name), "Delete", "has been deleted")


async def a_one_shot(t):
    guild = t.world.discord.add_guild(name := t.name())
    await guild.add_bot()
    host = guild.add_member("Host", manager=True)
    gm, sequel = t.seat(host, guild.channel), t.seat(host, guild.outside)
    await gm.do("campaign create", name, name=name, rules=t.pick("Classic", "Spacehounds"))
    guest = t.seat(guild.add_member("Guest"), gm.channel)
    await guest.do("character create", "Nell", variant="a first one", name="Nell", upp=t.upp(), skills="Recon 1")
    await guest.do("check", "Roll 1", variant="a first one", task="recon")

    [archive] = (await gm.do("campaign export", name)).files
    await sequel.do("campaign import", f"{name} II", file=archive, name=f"{name} II")
    await _delete(sequel, name)

    await gm.press(await gm.do("campaign delete", name), "Cancel", "Nothing was changed")
    await _delete(gm, name)
    await gm.press(t.card(gm.channel), "Undo", "is back")
    await _delete(gm, name)
    await gm.suggest("campaign restore", campaign=name)
    await gm.do("campaign restore", "is back", campaign=name)
    await _delete(gm, name)
