from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.characteristics import read_upp, write_upp
from rules.checks import Question, attempt, settle, settle_for_best
from rules.classic import CLASSIC
from rules.refusal import Refusal
from rules.rolls import Attempt, Edge, Modifier
from rules.sheets import Sheet
from rules.skill_lists import read_skill_list
from rules.spacehounds import SPACEHOUNDS
from rules.task_strings import read_task


def sheet_of(rules, upp, skills):
    listed = read_skill_list(skills, rules.catalogue)
    assert not listed.skipped
    return Sheet(read_upp(upp)[0], listed.skills)


def plan(rules, upp, skills, text, decide=settle):
    sheet = sheet_of(rules, upp, skills)
    catalogue = rules.catalogue.including(held.name for held in sheet.skills)
    return attempt(decide(read_task(text, rules, catalogue), sheet, rules, catalogue), sheet, rules, catalogue)


ENGINEER = "Engineer (jump drive) 1, Engineer (power plant) 2"


@pytest.mark.parametrize(
    ("upp", "skills", "task", "dm"),
    [
        ("7A7777", "Stealth 0", "stealth dex", 1),
        ("767777", "Stealth 2", "stealth dex", 2),
        ("7C7777", "", "stealth dex", -1),
        ("777777", ENGINEER, "jump drive", 1),
        ("777777", ENGINEER, "power plant", 2),
        ("777777", ENGINEER, "manoeuvre drive", 0),
        ("777777", ENGINEER, "engineer (another)", 0),
        ("777777", "Engineer 0", "life support", 0),
        ("777777", "Jack-of-all-Trades 2", "recon", -1),
        ("777777", "Jack-of-all-Trades 5", "recon", 0),
        ("777777", "Science (biology) 2", "genetics", 0),
        ("777777", "Science (biology) 2", "physics", -3),
        ("777777", "Science 0", "physics", 0),
        ("777777", "Profession (belter) 2", "profession (belter)", 2),
        ("777777", "Profession (belter) 2", "belter", 2),
        ("777777", "Profession (belter) 2", "profession (belter very difficult)", 2),
        ("777777", "Profession (belter) 2", "profession (ship design)", -3),
        ("777777", "Language (Vilani) 1", "language: zdetl", 0),
        ("777777", "Electronics 1", "electronics", 1),
        ("777777", "Electronics 1", "sensors", 0),
        ("C77777", "Athletics (strength) 1", "athletics (strength)", 3),
        ("C77777", "Athletics (strength) 1", "athletics (strength) dex", 1),
        ("C77777", "Athletics 0", "athletics (STR)", 2),
        ("C77777", "", "strength", 2),
        ("7C7777", "Stealth 1", "stealth none", 1),
        ("777777", "Stealth 2", "stealth-2", 2),
        ("777777", "Stealth 2", "stealth -2", 0),
        ("777777", "Stealth 2", "stealth+1 dex-1", 2),
        ("777777", "Xenocooking 2", "xenocooking edu", 2),
    ],
)
def test_spacehounds_dms(upp, skills, task, dm):
    assert plan(SPACEHOUNDS, upp, skills, task).dm == dm


@pytest.mark.parametrize(
    ("skills", "task", "dm"),
    [
        ("", "rifle", -2),
        ("", "pilot", -4),
        ("Jack-o-T 1", "pilot", 0),
        ("Jack-o-T 0", "pilot", -4),
        ("Gun Combat (Rifle) 2", "rifle", 2),
        ("Rifle 2", "pistol", -2),
        ("Ship's Boat 1", "ship’s boat", 1),
    ],
)
def test_classic_dms(skills, task, dm):
    assert plan(CLASSIC, "777777", skills, task).dm == dm


def test_characteristic_tables():
    assert [SPACEHOUNDS.characteristic_dm(n) for n in range(17)] == [
        *(-3, -2, -2, -1, -1, -1, 0, 0, 0, 1, 1, 1, 2, 2, 2, 3, 3)
    ]
    assert [CLASSIC.characteristic_dm(n) for n in range(16)] == [-3, -3, -3, -2, -2, -1, -1, 0, 1, 1, 2, 2, 3, 3, 4, 4]


@pytest.mark.parametrize(
    ("upp", "task", "faces", "total", "success"),
    [
        ("879775", "Mechanical (DEX, Average)", [4, 5], 10, True),
        ("849775", "Mechanical (DEX, Average)", [4, 5], 8, True),
        ("829775", "Mechanical (DEX, Average)", [4, 5], 7, False),
        ("879775", "str easy", [5, 6], 13, True),
        ("777777", "int +9 easy", [1, 1], 11, False),
        ("777777", "int -4 formidable", [6, 6], 8, True),
        ("777777", "int +3 extreme", [6, 6], 15, False),
        ("777777", "int +4 extreme", [6, 6], 16, True),
        ("777777", "int +9 easy dis", [1, 6, 1], 11, False),
    ],
)
def test_classic_rolls(upp, task, faces, total, success):
    roll = plan(CLASSIC, upp, "Mechanical 1", task).read(faces)
    assert (roll.total, roll.success) == (total, success)


def test_edges_keep_two_dice():
    assert plan(SPACEHOUNDS, "777777", "", "int adv").read([2, 5, 6]).total == 11
    assert plan(SPACEHOUNDS, "777777", "", "int dis").read([2, 5, 6]).total == 7
    assert plan(SPACEHOUNDS, "777777", "", "int adv boon dis").edge is Edge.NONE


@pytest.mark.parametrize(
    ("task", "percent"), [("carouse int difficult", 41.7), ("str", 41.7), ("str adv", 68.1), ("str dis", 19.4)]
)
def test_worked_odds(task, percent):
    assert round(100 * plan(SPACEHOUNDS, "777977", "Carouse 1", task).chance, 1) == percent


@given(st.booleans(), st.sampled_from(Edge), st.integers(-15, 15), st.integers(2, 24))
def test_odds_match_brute_force(classic, edge, dm, target):
    def wins(faces):
        natural = sum(sorted(faces)[:2] if edge is Edge.DISADVANTAGE else sorted(faces)[-2:])
        if classic and (natural == 2 or (natural == 12 and target < 16)):
            return natural == 12
        return natural + dm >= target

    throws = list(product(range(1, 7), repeat=2 if edge is Edge.NONE else 3))
    tried = Attempt((Modifier("", dm),), target, (CLASSIC if classic else SPACEHOUNDS).naturals, edge)
    assert tried.chance == sum(map(wins, throws)) / len(throws)
    assert [tried.read(faces).success for faces in throws] == list(map(wins, throws))


def test_effect_names():
    names = [SPACEHOUNDS.outcome(effect >= 0, effect) for effect in (-6, -5, -2, -1, 0, 1, 5, 6)]
    assert names == [
        *("Exceptional failure", "Failure", "Failure", "Marginal failure"),
        *("Marginal success", "Success", "Success", "Exceptional success"),
    ]
    assert CLASSIC.outcome(True, 0) == CLASSIC.outcome(True, 7) == "Success"


@pytest.mark.parametrize(
    ("skills", "task", "labels"),
    [
        (ENGINEER, "engineer", ["jump drive +1", "power plant +2", "another +0"]),
        ("Science (biology) 1", "science", ["biology +1", "another life +0", "another -3"]),
        ("Profession (belter) 1", "profession", ["belter +1", "another -3"]),
        ("Pilot 1, Pilot (small craft) 2", "pilot", ["general +1", "small craft +2", "another +0"]),
        ("Xenocooking 1", "xenocooking", ["STR +0", "DEX +0", "END +0", "INT +0", "EDU +0", "SOC +0", "None"]),
    ],
)
def test_asks_rather_than_guesses(skills, task, labels):
    with pytest.raises(Question) as asked:
        plan(SPACEHOUNDS, "777777", skills, task)
    assert [label for label, _ in asked.value.choices] == labels


def test_an_absent_player_gets_their_best_speciality():
    assert plan(SPACEHOUNDS, "777777", ENGINEER, "engineer", settle_for_best).dm == 2


@pytest.mark.parametrize(
    ("rules", "task", "cause"),
    [
        (CLASSIC, "recon none", "a skill and a characteristic"),
        (SPACEHOUNDS, "jack of all trades", "never rolled"),
        (SPACEHOUNDS, "adv +1", "Name a skill"),
        (SPACEHOUNDS, "recon-2", "a level or a DM"),
        (SPACEHOUNDS, "recon 2", "a level or a DM"),
    ],
)
def test_refused_checks(rules, task, cause):
    with pytest.raises(Refusal, match=cause):
        plan(rules, "777777", "Recon 1", task)


@pytest.mark.parametrize(
    ("typed", "upp", "psi"),
    [
        ("a9c568", "A9C568", None),
        (" 10, 9, 12, 5, 6, 8 ", "A9C568", None),
        ("8-7-9-7-7-5", "879775", None),
        ("UPP: 687B9C-4", "687B9C", 4),
        ("6 8 7 B 9 C - 11", "687B9C", 11),
        ("ZJP000", "ZJP000", None),
    ],
)
def test_upps(typed, upp, psi):
    scores, suffix = read_upp(typed)
    assert (write_upp(scores), suffix) == (upp, psi)


@pytest.mark.parametrize("typed", ["87977", "8797755", "8I9775", "8 7 9 7 7 34", "", "8 7 9 7 7 5 4", "879775 4"])
def test_bad_upps(typed):
    with pytest.raises(Refusal, match="UPP"):
        read_upp(typed)
