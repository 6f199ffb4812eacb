from tests.table import DAY


async def test_creating_takes_manage_channels_and_a_free_place(server):
    assert "Manage Channels" in await server.ann.refused("campaign create", name="Mine")
    made = await server.gm.do("campaign create", name="Marches", rules="Classic", gm=server.ann)
    assert made.private and "/character create" in made
    assert "already played there" in await server.gm.refused("campaign create", name="Other")
    assert "Classic rules · GM Ann" in await server.bob.do("campaign show")
    assert "Only a GM" in await server.gm.refused("campaign settings", reminder="2h")


async def test_the_nearest_place_wins(server):
    category = server.guild.create_category("Games")
    room = server.guild.create_text_channel("room", category=category)
    forum = server.guild.create_forum_channel("scenes")
    side, post, plain = server.thread("side", room), server.thread("post", forum), server.thread("plain", room)
    await server.gm.do("campaign create", name="Wide", channel=category)
    await server.gm.do("campaign create", side, name="Narrow", rules="Classic")
    assert "Which campaign" in await server.gm.refused("campaign channel", channel=forum)
    assert await server.gm.suggest("campaign channel", "campaign", "w") == ["Wide"]
    await server.gm.do("campaign channel", channel=forum, campaign="wide")
    await server.ann.do("character create", room, name="Ada", upp="777777")
    await server.ann.do("character create", side, name="Eve", upp="777777")
    await server.restart()
    for place, name, number in [(room, "Ada", 1), (plain, "Ada", 2), (post, "Ada", 3), (side, "Eve", 1)]:
        card = await server.ann.do("check", place, task="dex")
        assert card.text.startswith(name) and f"Roll {number} " in card
    assert "Another campaign" in await server.gm.refused("campaign channel", channel=side, campaign="Wide")
    await server.gm.do("campaign channel", post, channel=forum, remove=True)
    assert "No campaign" in await server.ann.refused("check", post, task="dex")
    assert "only place" in await server.gm.refused("campaign channel", side, remove=True)


async def test_gms_appoint_gms(table):
    assert "Only a GM" in await table.ann.refused("campaign gm", user=table.ann)
    assert "needs a GM" in await table.gm.refused("campaign gm", user=table.gm, remove=True)
    assert (await table.gm.do("campaign gm", user=table.ann)).private
    await table.ann.do("campaign gm", user=table.gm, remove=True)
    assert "Only a GM" in await table.gm.refused("character create", name="X", upp="777777", npc=True)
    assert "Manage Channels" in await table.ann.refused("campaign channel", table.guild.create_text_channel("new"))


async def test_a_manager_steps_in_only_for_an_absent_gm_and_in_the_open(table):
    manager = table.join("Max", manages_server=True)
    await table.wait(29 * DAY)
    await table.gm.do("campaign show")
    await table.wait(29 * DAY)
    assert "30 days" in await manager.refused("campaign gm", user=manager)
    await table.wait(DAY)
    announced = await manager.do("campaign gm", user=table.ann)
    assert not announced.private and table.gm.mention in announced.content
    table.guild.remove_member(table.gm.actor)
    assert "30 days" in await manager.refused("campaign gm", user=manager)
    table.guild.remove_member(table.ann.actor)
    assert not (await manager.do("campaign gm", user=manager)).private


async def test_settings(table):
    shown = await table.gm.do("campaign settings")
    assert "Reminder: 24 h" in shown and "Deadline: 48 h" in shown and "by sides" in shown
    await table.gm.do("campaign settings", reminder="1d 6h", deadline="OFF", purchase_wait="12", name="Reach")
    await table.restart()
    shown = await table.gm.do("campaign settings")
    assert "of Reach" in shown and "Reminder: 30 h" in shown and "Deadline: off" in shown and "purchase: 12 h" in shown
    assert "can't read" in await table.gm.refused("campaign settings", reminder="3h", deadline="soon")


async def test_a_gm_channel_must_keep_secrets(table):
    assert "Everyone can read" in await table.gm.refused("campaign settings", gm_channel=table.channel)
    leaky = table.private_channel("leaky", table.gm, table.ann)
    assert "A player" in await table.gm.refused("campaign settings", gm_channel=leaky)
    screen = table.private_channel("screen", table.gm)
    await table.gm.do("campaign settings", gm_channel=screen)
    await table.ann.do("check", task="recon", visibility="blind")
    assert "Kathya · Recon" in table.last(screen) and table.gm.dms() == []
    await table.bot.get_channel(screen.id).edit(overwrites={})
    await table.ann.do("check", task="stealth", visibility="blind")
    assert len(table.posted(screen)) == 1 and "Kathya · Stealth" in table.gm.dms()[0]


async def test_house_skills(classic):
    await classic.gm.do("campaign skill", name="xeno cooking", specialities="soup, roasts", common=True)
    question = await classic.ann.do("check", task="soup")
    assert "Which characteristic" in question and "None" not in question.buttons
    await classic.gm.do("campaign skill", name="Xeno Cooking", characteristic="INT")
    assert "unskilled −2 · INT +0" in await classic.ann.do("check", task="soup")
    await classic.gm.do("campaign skill", name="pilot", common=True, characteristic="STR")
    assert "unskilled −2 · STR +1" in await classic.ann.do("check", task="pilot")
    await classic.gm.do("campaign skill", name="pilot", remove=True)
    assert "unskilled −4 · DEX +0" in await classic.ann.do("check", task="pilot")
    assert "already means" in await classic.gm.refused("campaign skill", name="Advantage")


async def test_what_is_rolled_in_the_gm_channel_stays_there(table):
    screen = table.private_channel("screen", table.gm)
    await table.gm.do("campaign settings", gm_channel=screen)
    await table.gm.do("campaign channel", screen)
    await table.gm.do("character create", screen, name="Traitor", upp="777777", npc=True)
    await table.gm.do("check", screen, task="stealth # plants the bomb", character="Traitor")
    await table.gm.do("say", screen, text="Soon.", character="Traitor")
    assert "GM channel" in await table.gm.refused("request", screen, task="recon")
    assert "GM channel" in await table.gm.refused("fight start", screen, characters="Traitor")
    assert "Traitor" not in await table.ann.do("character list") and "bomb" not in await table.ann.do("log show")


async def test_a_former_gm_stops_getting_secrets_through_the_gm_channel(table):
    await table.gm.do("campaign gm", user=table.bob)
    screen = table.private_channel("screen", table.gm, table.bob)
    assert "/campaign channel" in await table.gm.do("campaign settings", gm_channel=screen)
    assert "secrets go by DM" in await table.gm.do("campaign gm", user=table.bob, remove=True)
    await table.ann.do("check", task="recon", visibility="blind")
    assert table.posted(screen) == [] and table.bob.dms() == [] and "Recon" in table.gm.dms()[0]


async def test_a_later_player_who_can_read_the_gm_channel_closes_it(table):
    cy = table.join("Cy")
    screen = table.private_channel("screen", table.gm, cy)
    await table.gm.do("campaign settings", gm_channel=screen)
    await cy.do("character create", name="Corvin", upp="777777")
    await table.ann.do("check", task="recon", visibility="blind")
    assert table.posted(screen) == []
    assert "no longer private" in table.gm.dms()[0] and "Recon" in table.gm.dms()[1]
