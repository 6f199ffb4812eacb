from tests.wire import eventually


async def a_held_letter(t):
    """A DM that Discord refuses comes with its reader's next private reply."""
    t.bob.member.accepts_dms = False
    await t.gm.do("character edit", "Brandt", variant="as a GM", character="Brandt", armour=t.number(6, 12))
    t.bob.member.accepts_dms = True
    await t.gm.do("character edit", "Brandt", variant="as a GM", character="Brandt", armour=5)
    reply = await t.bob.member.slash("sheet", in_=t.channel)
    [letter] = await eventually(lambda: reply.followups)
    await t.world.settle()
    await t.bob.press(letter, "Got it", "not be shown again")
