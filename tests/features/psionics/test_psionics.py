import asyncio

from bot.core.asker import Asker
from bot.core.rolling import TaskOptions
from bot.features.psionics import using
from rules.refusal import Refusal

READ = "Read Surface Thoughts"


async def awaken(table, name, rating, power=READ, audience="owner", **more):
    await table.gm.do("psi assign", character=name, rating=rating)
    await table.gm.do("psi grant", character=name, power=power, audience=audience, **more)


async def what_ann_sees(table):
    return [
        await table.ann.refused("psi status"),
        await table.ann.refused("psi use", power=READ),
        await table.ann.refused("psi shield", boost=1),
        await table.ann.suggest("psi use", "power"),
        (await table.ann.do("psi shield")).text,
        (await table.ann.do("sheet")).text,
        (await table.ann.do("campaign show")).text,
    ]


async def test_a_power_is_prepared_unseen_revealed_and_used(table):
    gm, ann = table.gm, table.ann
    unaware = await what_ann_sees(table)
    await awaken(table, "Kathya", 9, audience="gm", level=1)
    await gm.do("psi grant", character="Kathya", power="Probe", level=3)
    assert await what_ann_sees(table) == unaware and ann.dms() == []

    await gm.do("psi reveal", character="Kathya", power="read")
    assert "Something wakes in Kathya" in ann.dms()[0] and "PSI 9" in ann.dms()[0] and "Telepathy 1" in ann.dms()[0]
    assert await ann.suggest("psi use", "power") == [f"{READ} ‹costs 2›"]

    table.dice.load(3, 3, 1, 2)
    used = await ann.do("psi use", power="read", target="the customs officer", note="is he bribable?")
    assert used.private and "Telepathy +1 · PSI +1" in used and "8 against" in used
    assert "2 points spent · 7 of 9 left" in used
    failed = await ann.do("psi use", power="read")
    assert "PSI +0" in failed and "1 point spent · 6 of 9 left" in failed
    assert table.posted() == []

    await table.restart()
    form = await gm.press(gm.dms()[0], "Reply privately")
    await gm.submit(form, text="He is thinking of his *debts*.")
    assert "He is thinking of his *debts*." in ann.dms()[-1] and "About roll 1" in ann.dms()[-1]

    assert "needs 7 PSI points, and only 6 are left" in await ann.refused("psi use", power="read", extra=5)
    assert "Kathya: 8 of 9" in await gm.do("psi rest", hours=5)
    await gm.do("psi reveal", character="Kathya", power=READ, audience="table")
    assert "gift is revealed" in table.last() and "PSI 9" not in table.last()
    own = await ann.do("psi use", power=READ)
    assert "of 9 left" in own and "🎲" not in own
    assert READ in table.last() and "left" not in table.last()
    assert "Probe" not in await ann.do("psi status")
    assert "Kathya: 9 of 9" in await gm.do("psi rest", hours=50)


async def test_classic_powers_work_once_paid_unless_marked(classic):
    await awaken(classic, "Kathya", 7, "Telekinesis")
    used = await classic.ann.do("psi use", power="telekinesis", extra=2)
    assert "3 points spent, 2 of them extra · 4 of 7 left" in used and classic.dice.thrown == 0
    assert "Telekinesis" in classic.gm.dms()[0]
    await classic.gm.do("psi define", name="Telekinesis", check=True, difficulty="Difficult")
    assert "Difficult 10+" in await classic.ann.do("psi use", power="telekinesis")
    assert "give its discipline" in await classic.gm.refused("psi define", name="Foresight")
    await classic.gm.do("psi define", name="Foresight", discipline="Prescience", cost=4)
    await classic.gm.do("psi grant", character="Kathya", power="fore", audience="owner")
    await classic.gm.do("psi points", character="Kathya", points=4)
    assert "0 of 7 left" in await classic.ann.do("psi use", power="Foresight")
    await classic.gm.do("psi revoke", character="Kathya")
    assert "knows of no psionic" in await classic.ann.refused("psi status")


async def test_a_shield_is_felt_only_by_failing(classic):
    gm, ann, bob = classic.gm, classic.ann, classic.bob
    await awaken(classic, "Kathya", 9)

    async def probe(*faces):
        await gm.do("psi points", character="Kathya", points=9)
        classic.dice.load(*faces)
        return (await ann.do("psi use", power=READ, target="Brandt", boost=2)).text

    unshielded = await probe()
    await awaken(classic, "Brandt", 7, "Send Thoughts", audience="gm")
    assert await probe() == unshielded and classic.dice.thrown == 0

    await gm.do("psi reveal", character="Brandt", power="Send Thoughts")
    await bob.do("psi shield", boost=1)
    assert await probe(2, 3) == unshielded
    assert "PSI +9 · boost +2 · their PSI −7 · their boost −1" in gm.dms()[-1] and "8 against 8+" in gm.dms()[-1]
    assert "Something touched" in bob.dms()[-1] and "6 of 7" in bob.dms()[-1] and "Kathya" not in bob.dms()[-1]
    held = await probe(2, 2)
    assert "A shield held" in held and "4 points spent" in held and "7" not in held

    await gm.do("psi shield", character="Brandt", artificial=True)
    assert "A shield held" in await probe(5, 6) and "artificial shield −4" in gm.dms()[-1]
    assert "7 against 8+" in gm.dms()[-1]
    assert "5 of 7 points" in await bob.do("psi status")
    await gm.do("psi shield", character="Brandt", artificial=False)
    await bob.do("psi shield", raised=False)
    assert await probe(1, 1) == unshielded
    assert "Did you mean Brandt" in await ann.refused("psi use", power=READ, target="Brnadt")
    assert "Did you mean Brandt" in await ann.refused("psi use", power=READ, target="Captain Brandt")
    assert "Only a GM" in await bob.refused("psi shield", artificial=True)


async def test_an_npcs_secret_telepathy_shields_it(classic):
    await awaken(classic, "Kathya", 5)
    await classic.gm.do("character create", name="Voss", upp="777777", npc=True)
    await awaken(classic, "Voss", 12, audience="gm")
    await classic.gm.do("sheet", character="Voss", share=True)
    classic.dice.load(5, 6)
    assert "A shield held" in await classic.ann.do("psi use", power=READ, target="Voss")


async def test_two_uses_at_once_cannot_spend_the_same_point(classic):
    await awaken(classic, "Kathya", 3)
    asker = Asker(classic.ann.id, classic.guild.id, (classic.channel.id,))

    async def use():
        async with classic.bot.game.play(asker) as play:
            return using.use(play, None, READ, using.Effort(None, 0, 0, None, TaskOptions(), None))

    results = await asyncio.gather(use(), use(), use(), return_exceptions=True)
    assert sum(isinstance(result, Refusal) for result in results) == 2
    assert "1 of 3 points" in await classic.ann.do("psi status")


async def test_a_secret_tug_waits_alike_for_any_holder_who_is_away(table):
    await awaken(table, "Kathya", 9, power="Telekinesis")
    await table.bob.do("away", until="21d")
    without_the_power = (await table.ann.do("psi tug", against="Brandt")).text
    await awaken(table, "Brandt", 9, power="Telekinesis")
    with_it = (await table.ann.do("psi tug", against="Brandt")).text
    assert "Waiting for Brandt" in without_the_power and "Waiting for Brandt" in with_it
    await table.bob.do("away", until="22d")
    assert table.dice.thrown == 0 and table.rows("select count(*) from flows") == [(2,)]
