"""At each limit the next one is refused, and the cards still fit Discord, which simcord enforces."""

from random import Random
from string import ascii_lowercase

from bot.core.asker import Asker
from bot.core.flows.engine import OPEN_FLOWS
from bot.core.flows.model import SEATS
from bot.core.model import SKILLS, Character
from bot.features.characters.model import Created
from bot.features.characters.saving import PLAYER_CHARACTERS
from bot.features.requests.service import request
from bot.features.talents.model import PER_CHARACTER
from rules.audience import Visibility
from rules.bounds import DESCRIPTION, NAME


def awkward(number, length=NAME.most):
    """Doubles in length when escaped."""
    return f"{number:03}".ljust(length, "*")


async def in_bulk(table, service, *args, **kwargs):
    async with table.bot.game.play(Asker(table.gm.id, table.guild.id, (table.channel.id,))) as play:
        await service(play, *args, **kwargs)


async def test_the_fullest_sheet(table):
    names = ["".join(Random(n).choices(ascii_lowercase, k=30)).title() for n in range(SKILLS.most)]
    await table.ann.do(
        "character create", name=awkward(0), upp="ZZZZZZ", skills=", ".join(f"{name} 15" for name in names)
    )
    assert "at most 100 skills" in await table.ann.refused("character skill", name="Recon", level=1)
    await table.gm.do("psi assign", character="000", rating=33)
    for number in range(PER_CHARACTER.most):
        described = "*" * DESCRIPTION.most
        await table.gm.do("talent grant", character="000", name=awkward(number), description=described, effect="+1 DEX")
        await table.gm.do("psi define", name=awkward(number), discipline=awkward(number), description=described)
        await table.gm.do("psi grant", character="000", power=awkward(number), audience="owner")
    assert "limit of 20" in await table.gm.refused("talent grant", character="000", name="One more")
    sheet = await table.ann.do("sheet")
    whole = "\n".join(message.text for message in (sheet, *sheet.more))
    assert names[-1] in whole and whole.count(awkward(19)) == 3
    task = "dex " + " ".join(f"+1[{'*' * 13}]" for _ in range(10))
    assert "Roll 1" in await table.ann.do("check", task=task, note="*" * 300)
    for command in ("psi status", "talent list", "campaign show", "log show", "character history"):
        assert (await table.ann.do(command)).embed.title


async def test_the_largest_cast_and_request(table):
    async def fill(play):
        for number in range(PLAYER_CHARACTERS.most - 2):
            play.change(Created(), Character(3 + number, awkward(number), (7,) * 6, 10**18 + number), tell_owner=False)

    await in_bulk(table, fill)
    assert "limit of 300" in await table.ann.refused("character create", name="One more", upp="777777")
    for command in ("character list", "campaign show", "talent list"):
        assert (await table.gm.do(command)).embed.title
    second = await table.bob.press(await table.bob.do("character list"), "Next")
    assert "Page 2 of 15" in second and awkward(18) in second and "288 more" in await table.bob.do("campaign show")
    assert "0 to 25" in await table.gm.refused("request", task="recon")
    await table.gm.do(
        "request", task="recon", characters=", ".join(f"{n:03}" for n in range(SEATS.most)), note="*" * 300
    )
    card = table.last()
    await table.gm.press(await table.gm.press(card, "More"), "Roll for all")
    assert awkward(SEATS.most - 1) in table.fresh(card)


async def test_the_most_open_flows(table):
    async def fill(play):
        for _ in range(OPEN_FLOWS.most):
            await request(play, "engineer (manoeuvre drive) very difficult", None, None, Visibility.TABLE, None)

    await in_bulk(table, fill)
    await table.restart()
    assert "limit of 100" in await table.gm.refused("request", task="recon")
    assert "85 newer ones not shown" in await table.gm.do("waiting")
    assert len(await table.ann.suggest("answer", "pending")) == 25


async def test_one_users_rate_does_not_touch_anothers(table):
    table.bot.tree.allowance = 3
    await table.wait(60)
    replies = [await table.ann.do("roll", dice="2D") for _ in range(4)]
    assert [reply.private for reply in replies] == [False, False, False, True] and "3 commands a minute" in replies[-1]
    assert "Roll 4" in await table.bob.do("roll", dice="2D")
    await table.wait(60)
    assert "Roll 5" in await table.ann.do("roll", dice="2D")
