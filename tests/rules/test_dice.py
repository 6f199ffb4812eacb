from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.dice import read_formula
from rules.refusal import Refusal
from tests.dice import LoadedDice


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("2D+1", [3, 4], 8),
        ("3d-3", [1, 2, 6], 6),
        ("2D6 - 1", [3, 4], 6),
        ("1d6 + -1", [3], 2),
        ("2D − 1", [3, 4], 6),
        ("D66", [3, 5], 35),
        ("d66", [6, 1], 61),
        ("3d6kh2", [4, 2, 2], 6),
        ("3d6kl2", [4, 2, 2], 4),
        ("4d6dl1", [4, 2, 2, 6], 12),
        ("2d6-1d4", [1, 2, 4], -1),
        ("D3", [3], 3),
        ("1D × 10", [4], 40),
    ],
)
def test_formulas(text, faces, total):
    dice = LoadedDice(faces)
    roll = read_formula(text).roll(dice)
    assert (roll.total, list(roll.dice), dice.left) == (total, faces, [])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("2d6q1", "“q1”"),
        ("2d6 3", "“3”"),
        ("2d6+", "“\\+”"),
        ("0d6", "1 to 100"),
        ("1d0", "2 to 1,000"),
        ("9999999d9999999", "1 to 100"),
        ("60d6+60d6", "to 100"),
        ("1+" * 2500, "at most 200"),
        ("2d6kh3", "1 to 2"),
    ],
)
def test_refusals(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_formula(text)


@given(st.text(max_size=30) | st.text("0123456dDkhlx+- %", max_size=12))
def test_any_string_rolls_or_is_refused(text):
    try:
        formula = read_formula(text)
    except Refusal as refusal:
        assert str(refusal).endswith(".")
    else:
        assert formula.roll(Random(1)) == read_formula(formula.text).roll(Random(1))
