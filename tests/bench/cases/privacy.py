async def leaving(t):
    guest = t.seat(t.guild.add_member("Guest"))
    await guest.do("roll", "Roll", dice=t.dice())
    assert (await guest.do("privacy export", "data")).files
    await guest.press(await guest.do("privacy forget", "cannot be undone"), "Forget me", "1 campaign")
