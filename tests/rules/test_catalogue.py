from collections import Counter

import pytest

from rules.skills import Catalogue, SkillName
from rules.spacehounds import SPACEHOUNDS

ADDED = [
    SkillName("Juggling"),
    SkillName("Juggling", "knives"),
    SkillName("Recon", "urban"),
    SkillName("Pilot", "kite"),
]


@pytest.mark.parametrize("typed", ["", "j", "juggling", "k", "knives", "urban", "recon", "pilot", "other", "general"])
def test_a_catalogue_that_was_added_to_reads_as_one_built_whole(typed):
    base, run = SPACEHOUNDS.catalogue, tuple(typed.split())
    before, grown = base.meanings(run), base
    for name in ADDED:
        grown = grown.including([name])
    whole = Counter(Catalogue(grown.skills.values()).meanings(run))
    assert Counter(grown.meanings(run)) == Counter(base.including(ADDED).meanings(run)) == whole
    assert base.meanings(run) == before
