import pytest

from rules.checks import read_term
from rules.rule_sets import RULE_SETS
from rules.skills import SkillName
from rules.task_strings import read_task
from tests.table import DAY


async def rate(table, **ratings):
    for name, rating in ratings.items():
        await table.gm.do("wealth set", character=name, rating=rating)


async def test_wealth_stands_where_a_characteristic_does(table):
    await rate(table, Kathya=12)
    table.dice.load(*[3, 4] * 5)
    alone = await table.ann.do("check", task="WEALTH difficult")
    assert "9 against 10+" in alone and "Wealth +2" in alone
    assert "Carouse +1 · Wealth +2" in await table.ann.do("check", task="carouse wealth")
    assert "72.2%" in await table.ann.do("odds", task="wealth")
    assert "Total 9" in await table.ann.do("roll", dice="2D+wealth")
    await table.ann.do("say", text="I slide the chit across. [[wealth]]")
    assert "9 against 8+" in table.last()
    await table.ann.do("check", task="carouse")
    amended = await table.gm.do("log amend", roll=5, task="wealth")
    assert "10 against 8+" in amended and "Carouse +1 · Wealth +2" in amended
    assert "not both Wealth and SOC" in await table.ann.refused("check", task="wealth soc")
    assert "Did you mean Wealth?" in await table.ann.refused("check", task="welth")


async def test_classic_never_doubles_it_and_the_gms_own_dm_counts(classic):
    await classic.gm.do("wealth set", character="Kathya", rating=9, dm=3)
    classic.dice.load(3, 4)
    card = await classic.ann.do("check", task="wealth")
    assert "10 against 8+" in card and "Wealth +3" in card and "×" not in card


async def test_it_is_suggested_to_those_who_have_it(table):
    await rate(table, Kathya=12)
    assert (await table.ann.suggest("check", "task", "weal"))[0].startswith("Wealth ‹+2")
    assert (await table.ann.suggest("check", "task", "carouse wea"))[0].startswith("carouse Wealth ‹+3")
    assert "Wealth" in await table.gm.suggest("request", "task", "weal")
    assert not any("Wealth" in label for label in await table.bob.suggest("check", "task", "wea"))
    assert (await table.bob.suggest("check", "task", "wealth adv"))[0] == "wealth adv"


async def test_a_talent_that_names_wealth_counts_in_a_test(table):
    await rate(table, Kathya=7)
    await table.gm.do("talent define", name="Old Money", description="Known at every bank", effect="+2 Wealth")
    await table.gm.do("talent grant", character="Kathya", name="Old Money")
    for task in ("wealth", "carouse wealth"):
        assert "Old Money +2" in await table.ann.do("check", task=task, visibility="private")
    assert "Old Money" not in await table.ann.do("check", task="soc", visibility="private")


async def test_someone_with_no_rating_is_told_who_sets_one(table):
    told = "Kathya has no Wealth rating yet. Ask the GM, who sets one with /wealth set."
    for command, options in (
        ("check", {"task": "wealth"}),
        ("odds", {"task": "broker wealth"}),
        ("roll", {"dice": "2D+wealth"}),
        ("contest", {"task": "wealth", "against": "Brandt"}),
        ("opposed", {"task": "wealth", "against": "Brandt"}),
        ("teamwork", {"task": "wealth"}),
    ):
        assert told in await table.ann.refused(command, **options)
    assert told in await table.ann.do("say", text="[[2D]] [[wealth]]")
    assert "Kathya has no Wealth rating yet. Give one" in await table.gm.refused("request", task="wealth")
    assert table.dice.thrown == 0


@pytest.mark.parametrize("task", ["wealth", "engineer wealth"])
async def test_a_deadline_leaves_out_someone_whose_rating_was_undone(table, task):
    await rate(table, Brandt=12, Kathya=9)
    await table.gm.do("request", task=task)
    await table.gm.press(await table.gm.do("character history", character="Kathya"), "Undo 1")
    assert "no Wealth rating" in await table.ann.refused("answer")
    await table.wait(2 * DAY)
    assert not table.rows("SELECT * FROM flows") and table.dice.thrown == 2
    assert "no Wealth rating" in table.last() and any("Wealth +2" in message for message in table.posted())


async def test_in_a_choice_the_unrated_take_the_other_task(table):
    await rate(table, Kathya=15)
    await table.gm.do("request", task="wealth or mechanic")
    await table.wait(2 * DAY)
    assert "Wealth +3" in table.last() and "Mechanic +1" in table.last()


@pytest.mark.parametrize("command", ["contest", "opposed"])
async def test_a_rival_with_no_rating_holds_nothing_up(table, command):
    await rate(table, Kathya=9)
    await table.ann.do(command, task="wealth", against="Brandt")
    await table.wait(2 * DAY)
    assert not table.rows("SELECT * FROM flows") and "no Wealth rating" in table.last()


async def test_a_classic_contest_sets_rating_against_rating(classic):
    await rate(classic, Kathya=12, Brandt=5)
    classic.dice.load(3, 4, 3, 4)
    await classic.ann.do("contest", task="wealth", against="Brandt")
    await classic.bob.do("answer")
    assert all(part in classic.last() for part in ("Kathya wins", "Wealth +12", "Wealth +5"))


async def test_wealth_may_be_a_contests_second_characteristic(classic):
    options = {"task": "soc", "against": "Brandt", "second": "Wealth"}
    assert "no Wealth rating" in await classic.ann.refused("contest", **options)
    await rate(classic, Kathya=12, Brandt=6)
    await classic.ann.do("contest", **options)
    await classic.restart()
    await classic.bob.do("answer")
    assert "twice the Wealth +1" in classic.last()


async def test_a_house_skill_may_usually_go_with_wealth(table):
    await table.gm.do("campaign skill", name="Bribery", characteristic="Wealth")
    await rate(table, Kathya=12)
    await table.restart()
    assert "Wealth +2" in await table.ann.do("check", task="bribery")
    assert "no Wealth rating" in await table.bob.refused("check", task="bribery")
    assert "Brandt has no Wealth rating" in await table.gm.refused("request", task="bribery")
    assert (await table.bob.suggest("check", "task", "bribery"))[0] == "Bribery Wealth"
    assert "SOC" in await table.bob.do("check", task="bribery soc")


async def test_no_new_skill_is_called_wealth(table):
    assert "/wealth set" in await table.ann.refused("character skill", name="Wealth", level=9)
    assert "Wealth" in await table.gm.refused("campaign skill", name="Wealth")


def test_a_skill_that_is_called_wealth_keeps_its_name():
    rules = RULE_SETS["Spacehounds"]
    catalogue = rules.catalogue.including([SkillName("Wealth")])
    assert read_task("wealth soc", rules, catalogue).subject == "Wealth (SOC)"
    assert read_term("wealth", catalogue).skill == SkillName("Wealth")


async def test_a_team_pools_its_wealth(table):
    await rate(table, Kathya=12, Brandt=9)
    await table.gm.do("teamwork", task="wealth", character="Kathya")
    card = table.last()
    await table.bob.press(card, "Join")
    await table.ann.press(table.fresh(card), "Finish")
    assert "Wealth +2" in table.last() and "Wealth +1" in table.last()


async def test_a_hidden_npcs_wealth_stays_hidden(table):
    await table.gm.do("character create", name="Voss", npc=True, upp="777777")
    await rate(table, Voss=15)
    assert "Wealth +3" in await table.gm.do("check", task="wealth", character="Voss")
    assert "Voss · Wealth" in table.last() and "+3" not in await table.ann.has_seen()
