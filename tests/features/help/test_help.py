import re

from bot.ui.cards.help import TOPICS


async def test_help_follows_where_the_asker_stands(server):
    assert "/campaign create" in await server.ann.do("help")
    await server.start()
    assert "no character here" in await server.join("Cy").do("help")
    assert "You are the GM" in await server.gm.do("help")
    await server.gm.do("request", task="dex")
    own = await server.ann.do("help")
    assert own.private and "/check stealth" in own and "You owe 1 answer" in own


async def test_the_pages_hold_the_campaigns_own_numbers(classic):
    await classic.gm.do("wealth ladder", rating=15, credit="9m")
    await classic.gm.do("campaign settings", deadline="5d")
    rules = await classic.ann.press(await classic.ann.do("help"), "Rules")
    assert "Extreme 16+" in rules and "Routine" not in rules and "0–2: -3 · 3–4: -2 · 5–6: -1 · 7: +0" in rules
    assert "Cr9,000,000" in await classic.ann.do("help", topic="wealth")
    assert "5 days" in await classic.ann.do("help", topic="together")


async def test_help_names_only_real_commands(table):
    real = {command.qualified_name for command in table.bot.tree.walk_commands()}
    groups = {name.split()[0] for name in real if " " in name}
    for topic in TOPICS:
        for first, second in re.findall(
            r"`/([a-z]+) ?([a-z]*)", (await table.ann.do("help", topic=topic.key)).markdown
        ):
            assert (f"{first} {second}" if first in groups else first) in real
