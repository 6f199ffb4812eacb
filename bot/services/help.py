"""What help may draw on: where the asker stands, and their campaign's own numbers."""

from dataclasses import dataclass

from bot.services.acting import active
from bot.services.flows.views import asker_owes
from bot.services.play import Play
from bot.store.state import Settings
from rules.rule_set import RuleSet
from rules.rule_sets import DEFAULT_RULES, RULE_SETS
from rules.wealth import DEFAULT_LADDER


@dataclass(frozen=True, slots=True)
class Help:
    topic: str | None
    rules: RuleSet
    settings: Settings
    ladder: tuple[int, ...]
    # None outside a campaign.
    campaign: str | None = None
    is_gm: bool = False
    character: str | None = None
    # A task that the asker's character is good at.
    example: str = "recon"
    owed: int = 0


def help_in(play: Play, topic: str | None) -> Help:
    character = active(play, play.asker.user_id)
    best = character.sheet.best_skill if character else None
    return Help(
        topic,
        play.rules,
        play.setup.settings,
        play.setup.ladder,
        campaign=play.setup.name,
        is_gm=play.is_gm,
        character=character.name if character else None,
        example=str(best or "recon").lower(),
        owed=sum(asker_owes(play, flow) for flow in play.campaign.flows.values()),
    )


def help_outside(topic: str | None) -> Help:
    return Help(topic, RULE_SETS[DEFAULT_RULES], Settings(), DEFAULT_LADDER)
