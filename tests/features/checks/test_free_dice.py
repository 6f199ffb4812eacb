import json

import pytest


@pytest.mark.parametrize(
    ("dice", "faces", "outcome", "working"),
    [
        ("3 d 6 + 4", (1, 2, 3), "Total 10", "🎲 1 + 2 + 3 + 4"),
        ("(1d6+2)x10", (3,), "Total 50", "🎲 (3 + 2) × 10"),
        ("1d8*1d2", (5, 2), "Total 10", "🎲 1D8 (5) × 1D2 (2)"),
        ("2d6/2", (3, 4), "Total 3", "🎲 (3 + 4) ÷ 2"),
        ("2DD-1", (3, 4), "Total 69", "🎲 (3 + 4) × 10 − 1"),
        ("D66x2", (3, 5), "Total 70", "🎲 D66 (3, 5) × 2"),
        ("3d6kh2x2", (4, 2, 2), "Total 12", "🎲 (4 + 2 ~~2~~) × 2"),
        ("2d6+2 8+", (3, 4), "✅ Success · 9 against 8+", "🎲 3 + 4 + 2"),
        ("d% 60+", (59,), "❌ Failure · 59 against 60+", "🎲 59"),
        ("2d6+1[dark]", (3, 4), "Total 8", "🎲 3 + 4 · dark +1"),
        ("2d6+1[bay #2] # dad's hard drive +2", (3, 4), "Total 8", "bay #2 +1\n“dad's hard drive +2”"),
        ("(1D+1[**a** ||b||])x2", (3,), "Total 8", "(3 + **a** ||b|| 1) × 2"),
        ("3D+stealth", (1, 2, 3), "Total 8", "🎲 1 + 2 + 3 · Stealth +2"),
        ("2D+broker", (3, 4), "Total 4", "Broker unskilled −3"),
        ("2D + gun combat (slug) + DEX 8+", (3, 4), "9 against 8+", "Gun Combat +1 · DEX +1"),
        ("2D+stealth-dex", (3, 4), "Total 8", "Stealth +2 · DEX −1"),
        ("2D+vacc-suit", (3, 4), "Total 4", "Vacc Suit unskilled −3"),
        ("(1D+stealth) x 10", (3,), "Total 50", "🎲 (3 + Stealth 2) × 10"),
        ("1D+stealth x2", (3,), "Total 7", "🎲 3 + Stealth 2 × 2"),
    ],
)
async def test_a_card_gives_the_total_and_its_working(table, dice, faces, outcome, working):
    table.dice.load(*faces)
    card = await table.ann.do("roll", dice=dice)
    assert not card.private and outcome in card and working in card and table.dice.thrown == len(faces)
    logged = await table.bob.do("log show", roll=1)
    assert outcome in logged and working in logged


async def test_what_cannot_be_read_is_refused_by_name_and_throws_nothing(table):
    causes = {
        "1d20+6 dex save": "1d20+6 # dex save",
        "6x2D+1 for the crew": "6x2D+1 # for the crew",
        "2D+recon from the roof": "2D+recon # from the roof",
        "2D+dex dex": "2D+dex # dex",
        "2d6q1": "“q1”",
        "2D+steath": "Did you mean Stealth?",
        "2D+jack of all trades": "never rolled",
        "2D/edu": "divides by zero",
        "21x2D": "repeats must be from 1 to 20",
        "20x6D": "to 100, not 120",
        "2D 0+": "A target must be from 1",
        "2D" + "+dex" * 6: "from 1 to 5",
        "1+" * 2500: "at most 200 characters",
        "stealth": "A skill takes /check",
    }
    for dice, cause in causes.items():
        assert cause in await table.ann.refused("roll", dice=dice), dice
    assert "Engineer (jump drive) or Engineer (power plant)" in await table.bob.refused("roll", dice="2D+engineer")
    assert "not your character" in await table.bob.refused("roll", dice="2D+recon", character="Kathya")
    assert "Name a character" in await table.gm.refused("roll", dice="2D+recon")
    assert table.dice.thrown == 0


async def test_in_classic_a_term_is_not_doubled_and_a_skill_may_hold_a_slash(classic):
    classic.dice.load(3, 4)
    card = await classic.ann.do("roll", dice="2D+end+air/raft")
    assert "Total 9" in card and "END +1 · Air/Raft +1" in card


@pytest.mark.parametrize("dice", ["6x2D", "6 2d6", "6#2d6"])
async def test_repeats_share_one_card_and_are_each_logged(table, dice):
    before = len(table.posted())
    table.dice.load(*(face for low in range(1, 7) for face in (low, 6)))
    card = await table.ann.do("roll", dice=f"{dice} # scores")
    assert len(table.posted()) == before + 1 and "6 rolls of 2D" in card and card.text.count("“scores”") == 1
    assert all(f"{low + 6} · 🎲 {low} + 6" in card for low in range(1, 7))
    rolls = json.loads(await (await table.bob.do("log export")).file())["rolls"]
    assert [roll["total"] for roll in rolls] == [7, 8, 9, 10, 11, 12]
    assert all(roll["link"].endswith(str(card.id)) for roll in rolls)


async def test_the_longest_series_is_shown_whole(table):
    label = "*" * 38
    card = await table.ann.do("roll", dice=f"20x(5D{f'+1[{label}]' * 4})x2 1+", note="_" * 300)
    text = "".join(message.text for message in (card, *card.more))
    assert "20 of 20 succeeded" in text and text.count("🎲") == 20


async def test_hidden_repeats_reach_the_gm_in_one_message(table):
    before = len(table.posted())
    table.dice.load(6, 6, 1, 1, 5, 5, 2, 2)
    private = await table.ann.do("roll", dice="2x2D 8+", visibility="private")
    assert private.private and "1 of 2 succeeded against 8+" in private
    blind = await table.ann.do("roll", dice="2x2D", visibility="blind")
    assert blind.private and "2 rolls of 2D" in blind and "🎲" not in blind
    first, second = table.gm.dms()
    assert "12 · 🎲 6 + 6" in first and "10 · 🎲 5 + 5" in second and "4 · 🎲 2 + 2" in second
    assert len(table.posted()) == before


async def test_outside_a_campaign_only_a_sheet_is_missing(table):
    elsewhere = table.another_server().ann
    table.dice.load(3, 4, 6, 6)
    card = await elsewhere.do("roll", dice="2x2DD 100+")
    assert "❌ 70" in card and "✅ 120" in card and "Not logged" in card
    assert "“broker” would come from a sheet" in await elsewhere.refused("roll", dice="3D+broker")
    assert "no character" in await elsewhere.refused("roll", dice="3D", character="Kathya")


@pytest.mark.parametrize("dice", ["(2D+broker+17)x10 8+", "2x(2D+broker+17)x10 8+"])
async def test_a_hidden_npcs_numbers_stay_hidden(table, dice):
    await table.gm.do("character create", name="Voss", npc=True, upp="777777", skills="Broker 4")
    table.dice.load(5, 6, 5, 6)
    own = await table.gm.do("roll", dice=dice, character="Voss")
    assert own.private and "320" in own and "Broker 4" in own
    await table.gm.do("say", text=f"He haggles. [[{dice}]]", character="Voss")
    seen = [*table.posted()[-2:], await table.ann.do("log show"), await table.ann.do("log show", roll=1)]
    for message in seen:
        assert "Dice with Broker" in message
        assert not any(secret in message for secret in ("320", "Broker 4", "+17", "+ 17", "5 + 6"))
    rolls = json.loads(await (await table.ann.do("log export")).file())["rolls"]
    assert rolls and not any(roll["total"] or roll["dice"] or roll["modifiers"] or roll["working"] for roll in rolls)


async def test_dice_in_a_post(table):
    table.dice.load(3, 4, 2, 1, 1, 1, 5, 6)
    await table.ann.do("say", text="I try [[2d6+1[dark]]], [[(1D+2)*10]], [[3D+stealth]] and [[2x1D]].")
    post = table.last()
    assert post.content == "I try [🎲 2D6+1], [🎲 (1D+2)×10], [🎲 3D+Stealth] and [🎲 1D, 2 times]."
    assert all(part in post for part in ("Total 8", "dark +1", "Total 40", "Stealth +2", "Total 6", "Roll 5"))
    assert "at most 5 rolls" in await table.ann.do("say", text="[[6x2D]]")
    assert table.dice.thrown == 8


async def test_dice_in_a_post_answer_an_open_request_and_leave_a_secret_one(table):
    await table.gm.do("request", task="2D", characters="Kathya", visibility="blind")
    await table.gm.do("request", task="2D 8+", characters="Kathya")
    table.dice.load(4, 5, 1, 1)
    await table.ann.do("say", text="[[2D]] and again [[2D]]")
    post = next(message for message in table.posted() if "and again" in message.content)
    assert "9 against 8+" in post and "Total 2" in post
    assert len(table.rows("SELECT * FROM flows")) == 1


async def test_damage_and_healing_take_an_amount_and_nothing_more(table):
    table.dice.load(3, 4, 1)
    assert "(3 + 4) ÷ 2" in await table.ann.do("damage", amount="2D/2")
    for command in ("damage", "heal"):
        for amount, cause in (("2x1D", "repeats"), ("1D 4+", "no target"), ("1D+medic", "no skill")):
            assert cause in await table.ann.refused(command, amount=amount)
    assert "(1 + 1) × 2" in await table.ann.do("heal", amount="(1D+1)x2")
    assert "not hurt" in await table.ann.refused("heal")
    table.dice.load(6, 6, 1, 2)
    attack = await table.gm.do("attack", target="Brandt", character="Kathya", task="slug", damage="2DD")
    assert "(1 + 2) × 10" in attack


async def test_the_log_counts_plain_pairs_and_carries_the_rest_through_a_campaigns_file(table):
    table.dice.load(*[3, 4] * 8)
    for dice in ("2x2D", "2D+stealth 100+", "2DD", "2D/2", "2Dx10", "(2D+1[a])x2 3+", "D66"):
        await table.ann.do("roll", dice=dice)
    stats = await table.ann.do("log stats")
    assert "3 rolls" in stats and "succeeded" not in stats
    assert "not a check" in await table.gm.refused("log amend", roll=3, task="+1")
    before = json.loads(await (await table.gm.do("log export")).file())["rolls"]
    assert [roll["working"] for roll in before[2:]] == [None, "7 × 10", "7 ÷ 2", "7 × 10", "(7 + a 1) × 2", None]
    copy, file = table.guild.create_text_channel("copy"), await (await table.gm.do("campaign export")).file()
    await table.gm.do("campaign import", copy, file=("campaign.json", file), name="Copy")
    assert json.loads(await (await table.gm.do("log export", copy)).file())["rolls"] == before
    assert "3 rolls" in await table.gm.do("log stats", copy)
