"""The comparison of releases lets a card be restyled, and notices a fact that is lost."""

import pytest

from tests.releases.facts import facts
from tests.releases.server import Release

THEN = (
    "Kathya · Recon (INT) · Average 8+\n**Failure** · Effect -1\n🎲 4 2  +1 Recon  +1 INT  -1 fog  = **7**\n“It moves.”"
)
NOW = "Kathya · Recon\n❌ Failure · 7 against 8+ · Effect −1\n🎲 4 + 2 · Recon +1 · INT +1 · fog −1\n“It moves.”"


@pytest.fixture(scope="module")
def release():
    return Release("0.1.0")


def test_a_restyled_card_loses_nothing(release):
    assert not facts(THEN, release) - facts(NOW, release)


@pytest.mark.parametrize("lost", ["Kathya", "Failure", "7", "fog", "−", "It moves."])
def test_a_lost_fact_is_noticed(release, lost):
    assert facts(THEN, release) - facts(NOW.replace(lost, ""), release)
