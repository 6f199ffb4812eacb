import csv
import io
import json
import re


def numbers(page):
    return [int(number) for number in re.findall(r"^\[?#(\d+)", page.text, re.MULTILINE)]


async def exported(seat, **options):
    return json.loads(await (await seat.do("log export", **options)).file())["rolls"]


async def test_the_log_links_each_roll_before_and_after_a_restart(table):
    assert "No rolls yet" in await table.ann.do("log show")
    table.dice.load(6, 2, 3)
    card = await table.ann.do("check", task="stealth adv # past the guard")
    await table.ann.do("check", task="stealth")
    address = f"https://discord.com/channels/{table.guild.id}/{table.channel.id}/{card.id}"
    for _ in range(2):
        page = await table.bob.do("log show")
        assert page.private and not page.deferred and numbers(page) == [2, 1]
        assert f"[#1]({address})" in page and "6 + 3 ~~2~~" in page and "repeat of 1" in page
        whole = await table.bob.do("log show", roll=1)
        assert whole.private and address in whole and "“past the guard”" in whole
        assert "by Ann" in whole or f"by {table.ann.mention}" in whole
        await table.restart()
    assert "The latest is 2" in await table.bob.refused("log show", roll=3)


async def test_pages_turn_both_ways_and_keep_their_filter(table):
    for _ in range(10):
        await table.ann.do("check", task="recon")
        await table.bob.do("roll", dice="1D")
    page = await table.bob.do("log show", character="kathya")
    assert numbers(page) == list(range(19, 3, -2)) and list(page.buttons) == ["Older"]
    older = await table.bob.press(page, "Older")
    assert numbers(older) == [3, 1] and list(older.buttons) == ["Newer"]
    assert numbers(await table.bob.press(older, "Newer")) == list(range(19, 3, -2))
    assert numbers(await table.bob.do("log show", kind="dice", before=6)) == [4, 2]


async def test_a_page_of_the_longest_rolls_is_one_message(table):
    labels = " ".join(f"+1[{'*' * 12}]" for _ in range(10))
    for _ in range(4):
        await table.ann.do("check", task=f"recon {labels}", note="*" * 300)
        await table.ann.do("roll", dice="+".join(["5d1000"] * 20), note="*" * 300)
    page = await table.ann.do("log show")
    assert len(numbers(page)) == 8 and not page.more


async def test_hidden_rolls_are_listed_only_for_their_readers(table):
    await table.gm.do("character create", name="Zhodani", upp="777777", npc=True)
    await table.ann.do("check", task="recon", visibility="private")
    await table.ann.do("check", task="recon", visibility="blind")
    await table.gm.do("check", task="recon", character="Zhodani", visibility="private")
    await table.bob.do("check", task="recon")
    for seat, seen in ((table.gm, [1, 2, 3, 4]), (table.ann, [1, 4]), (table.bob, [4])):
        assert numbers(await seat.do("log show")) == seen[::-1]
        assert [roll["number"] for roll in await exported(seat)] == seen
    assert "not one that you can see" in await table.ann.refused("log show", roll=2)
    assert "no character called" in await table.ann.refused("log show", character="Zhodani")
    assert await table.ann.suggest("log show", "character", "z") == []


async def test_the_json_log_has_every_die_and_modifier(table):
    table.dice.load(6, 2, 3, 4)
    await table.ann.do("check", task="stealth difficult adv -1[dark] # quietly")
    await table.gm.do("roll", dice="1D")
    check, free = await exported(table.bob)
    assert re.fullmatch(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ", check["at"])
    dms = [{"label": "Stealth", "value": 2}, {"label": "DEX", "value": 1}, {"label": "dark", "value": -1}]
    wanted = {"character": "Kathya", "dice": [6, 2, 3], "kept": [6, 3], "modifiers": dms, "total": 11, "target": 10}
    assert check.items() >= (wanted | {"success": True, "note": "quietly"}).items()
    assert free.items() >= {"character": None, "dice": [4], "target": None, "success": None, "note": None}.items()
    assert [roll["number"] for roll in await exported(table.bob, first=2)] == [2]


async def test_a_hidden_npcs_numbers_stay_out_of_a_players_export(table):
    await table.gm.do("character create", name="Guard", upp="777777", skills="Recon 3", npc=True)
    await table.gm.do("check", task="recon", character="Guard")
    (roll,) = await exported(table.ann)
    assert [roll[key] for key in ("dice", "kept", "total", "effect", "chance", "modifiers")] == [None] * 5 + [[]]
    assert (await exported(table.gm))[0]["modifiers"][0] == {"label": "Recon", "value": 3}


async def test_a_csv_holds_no_formula(table):
    await table.ann.do("character create", name="=1+1", upp="222222")
    table.dice.load(1, 1)
    await table.ann.do("check", task="recon", character="=1+1", note='@SUM(A1), "Zoë"')
    reply = await table.ann.do("log export", format="csv")
    (row,) = csv.DictReader(io.StringIO((await reply.file()).decode("utf-8-sig")))
    assert (row["character"], row["note"], row["total"]) == ("'=1+1", '\'@SUM(A1), "Zoë"', "-3")
    assert (row["dice"], row["modifiers"], row["success"]) == ("1 1", "unskilled -3, INT -2", "false")
