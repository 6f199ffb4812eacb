"""Every example that users are shown is true, in each rule set that shows it."""

import pytest

from bot.ui.cards.help import TOPICS
from rules.rule_sets import RULE_SETS
from tests.examples import finding
from tests.examples.finding import Found
from tests.examples.running import Runner


async def _in_help(table):
    outside = table.another_server().ann
    for seat in (table.join("Cy"), table.ann, table.gm, *[outside] * ("Spacehounds" in await table.ann.do("help"))):
        for options in ({}, *({"topic": topic.key} for topic in TOPICS)):
            page = await seat.do("help", **options)
            for found in finding.in_help(page.markdown, f"/help {options.get('topic', '')}"):
                yield found


@pytest.mark.parametrize("rules", RULE_SETS)
async def test_every_example_is_true(server, rules):
    table = await server.start(rules)
    pages = [found async for found in _in_help(table)]
    runner, problems = Runner(server, rules), []
    for source in (finding.in_placeholders(), pages, finding.in_hints(), finding.in_advice(), finding.in_manual()):
        run_before = len(runner.complaints)
        problems += await runner.problems(source)
        assert len(runner.complaints) > run_before + 3, "examples are no longer being found"
    assert not problems, "\n".join(problems)


async def test_an_untrue_or_unknown_example_is_caught(server):
    page = "## Checks\n\nTry `/check stealth`, `/roll 2d6q1` or `/chek recon`.\n\n## Ships\n\nTry `jump 3!`."
    problems = await Runner(server, "Classic").problems(finding.in_markdown(page, "new.md"))
    assert [problem.split("'")[1] for problem in problems] == [
        "/check stealth",
        "/roll 2d6q1",
        "/chek recon",
        "jump 3!",
    ]
    confined = Found("/check stealth", "new.md", sentence="In Spacehounds, try `/check stealth`.")
    assert not await Runner(server, "Classic").problems([confined])
