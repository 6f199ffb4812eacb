import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.classic import CLASSIC
from rules.refusal import Refusal
from rules.rolls import Edge
from rules.rule_sets import RULE_SETS
from rules.skill_lists import read_skill_list
from rules.spacehounds import SPACEHOUNDS
from rules.task_strings import read_task


def read(text, rules=SPACEHOUNDS):
    return read_task(text, rules, rules.catalogue)


@pytest.mark.parametrize(
    ("text", "subject"),
    [
        ("STEALTH", "Stealth"),
        (" stealth  dex ", "Stealth (DEX)"),
        ("engineer(J-Drive)", "Engineer (jump drive)"),
        ("Engineer: jump drive", "Engineer (jump drive)"),
        ("Engineer - jump drive", "Engineer (jump drive)"),
        ("jump drive", "Engineer (jump drive)"),
        ("slug", "Gun Combat (slug)"),
        ("slug dex gun combat", "Gun Combat (slug, DEX)"),
        ("gun slug", "Gun Combat (slug)"),
        ("Gun Combat (slug, DEX)", "Gun Combat (slug, DEX)"),
        ("electronics", "Electronics"),
        ("electronics engineer", "Engineer (electronics)"),
        ("stea", "Stealth"),
        ("vaccsuit", "Vacc Suit"),
        ("power pl", "Engineer (power plant)"),
        ("int", "INT"),
        ("stealth check with advantage", "Stealth"),
        ("stealth+dex", "Stealth (DEX)"),
        ("advocate adv", "Advocate"),
        ("capital", "Gunner (capital)"),
        ("pilot capital", "Pilot (capital ships)"),
        ("dexterity", "DEX"),
        ("athletics (dexterity)", "Athletics (dexterity)"),
        ("strength athletics (dexterity)", "Athletics (dexterity, STR)"),
        ("athletics (DEX)", "Athletics (DEX)"),
        ("Stealth DEX ‹+3›", "Stealth (DEX)"),
        ("Language (EDU, Easy)", "Language (EDU)"),
        ("Language (Vilani, EDU)", "Language (vilani, EDU)"),
    ],
)
def test_subjects(text, subject):
    task = read(text)
    assert (task.subject, task.dms) == (subject, ())


def test_everything_at_once():
    task = read("carouse none 10+ +1[room #4] −2 boon # dad's hard drive +2")
    assert (task.skill.skill, task.skill_alone, task.target) == ("Carouse", True, 10)
    assert [(dm.label, dm.value) for dm in task.dms] == [("room #4", 1), ("", -2)]
    assert (task.edges, task.note) == ((Edge.ADVANTAGE,), "dad's hard drive +2")


@pytest.mark.parametrize(
    ("text", "target"),
    [
        ("recon very difficult", 12),
        ("recon diff", 10),
        ("recon vs 9", 9),
        ("recon DC10+", 10),
        ("Difficult (10+) recon", 10),
        ("recon difficult 10", 10),
    ],
)
def test_difficulties(text, target):
    assert read(text).target == target


@pytest.mark.parametrize(
    ("text", "time"),
    [
        ("Mechanical (DEX, Easy, 1 hour)", "1 hour"),
        ("mechanical 1d minutes", "1D minutes"),
        ("atv 1Dx10 min", "1Dx10 min"),
    ],
)
def test_times(text, time):
    assert read(text, CLASSIC).time == time


@pytest.mark.parametrize(
    ("text", "rules", "cause"),
    [
        ("steath", SPACEHOUNDS, "“steath”. Did you mean Stealth"),
        ("gun combta", SPACEHOUNDS, "Did you mean Gun Combat"),
        ("recon advantge", SPACEHOUNDS, "Did you mean advantage"),
        ("language advv", SPACEHOUNDS, "advv"),
        ("social science", SPACEHOUNDS, "a group of specialities"),
        ("psi", SPACEHOUNDS, "/psi use"),
        ("Read Surface Thoughts", CLASSIC, "/psi use"),
        ("2d6+3", SPACEHOUNDS, "/roll"),
        ("stealth hard", SPACEHOUNDS, "“hard”. A task takes.*formidable"),
        ("stealth past the guard", SPACEHOUNDS, "A note follows #"),
        ("ste", SPACEHOUNDS, "Stealth or Steward"),
        ("recon stealth", SPACEHOUNDS, "not one skill"),
        ("pilot (slug)", SPACEHOUNDS, "small craft"),
        ("recon routine", CLASSIC, "Easy 4., Average 8., Difficult 10., Formidable 12., Extreme 16. or Impossible 20"),
        ("recon very difficult", CLASSIC, "not a difficulty in Classic"),
        ("recon easy 10+", SPACEHOUNDS, "two difficulties"),
        ("recon int dex", SPACEHOUNDS, "one characteristic"),
        ("recon int 3", SPACEHOUNDS, "What is “3”"),
        ("recon +1.5", SPACEHOUNDS, "“5”"),
        ("recon [dark]", SPACEHOUNDS, "dark"),
        ("recon +999", SPACEHOUNDS, "-50 to 50"),
        ("recon " * 1000, SPACEHOUNDS, "at most 200"),
    ],
)
def test_refusals(text, rules, cause):
    with pytest.raises(Refusal, match=cause):
        read(text, rules)


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
def test_every_listed_name_reads_back(rules):
    for name in rules.catalogue.names():
        assert read(f"{name} edu difficult adv", rules).skill == name
        assert [held.name for held in read_skill_list(f"{name}-1", rules.catalogue).skills] == [name]


PIECES = ["recon", "language", "(", ")", "[", "]", "-", "+", "2", "10+", "1D", "hours", "dex", " ", "#", "‹", "›", ":"]


@given(st.text(max_size=60) | st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_any_string_is_a_task_or_a_clear_refusal(text):
    try:
        assert read(text) == read(f"  {text} ")
    except Refusal as refusal:
        assert str(refusal).endswith((".", "?"))
    listed = read_skill_list(text, SPACEHOUNDS.catalogue)
    assert all(0 <= held.level <= 15 for held in listed.skills)


@pytest.mark.parametrize(
    "text",
    [
        "Stealth 2, Engineer (jump drive) 1",
        "stealth-2 engineer(j-drive)-1",
        "Skills: STEALTH: 2;\n\nEngineer: Jump Drive +1.",
        "Stealth2, and jump drive (1)",
    ],
)
def test_skill_lists(text):
    listed = read_skill_list(text, SPACEHOUNDS.catalogue)
    assert ([str(held) for held in listed.skills], listed.skipped) == (["Stealth 2", "Engineer (jump drive) 1"], ())


def test_an_unreadable_entry_is_named_and_the_rest_read():
    listed = read_skill_list("Steath 2, Recon 1, Medic, Broker -3, basket weaving 1, Recon 2", SPACEHOUNDS.catalogue)
    assert [str(held) for held in listed.skills] == ["Recon 1", "Basket Weaving 1"]
    assert [line.split("”")[0] for line in listed.skipped] == [
        f"Skipped “{entry}" for entry in ("Steath 2", "Medic", "Broker -3", "Recon 2")
    ]
