"""A command that a card names can be tapped."""

from bot.ui.cards.card import Card, Section, to_json
from bot.ui.cards.text import escape, prose
from bot.ui.messages import messages


async def test_a_refusal_mentions_a_subcommand_by_the_id_of_its_group(table):
    ids = {command.name: command.id for command in await table.bot.tree.fetch_commands()}
    refusal = await table.ann.do("sheet", character="Nobody")
    assert f"</character list:{ids['character']}>" in refusal.markdown and "/character list shows" in refusal


async def test_only_a_bare_name_in_the_body_of_a_card_becomes_a_mention(table):
    plain = [
        "`/check stealth`",
        "`/character`",
        "`/nonsense`",
        escape("a note on `/sheet` and </sheet:1>"),
        "```\n`/sheet`\n```",
        prose("Try /character skill name:DEX level:9."),
        prose("Try /sheet share:true."),
    ]
    card = Card("`/sheet`", tuple(plain), (Section("`/sheet`", ("`/sheet`", prose("See /sheet now."))),), "/sheet")
    embed = messages(card, None)[0]["embed"]
    assert embed.description == "\n".join(plain)
    assert plain[-2:] == ["Try `/character skill name:DEX level:9`.", "Try `/sheet share:true`."]
    assert (embed.title, embed.fields[0].name, embed.footer.text) == ("`/sheet`", "`/sheet`", "/sheet")
    assert embed.fields[0].value.count("</sheet:") == 2


async def test_a_stored_card_holds_no_id_which_could_change(table):
    assert "</" not in to_json(Card("", (prose("See /sheet."),)))
