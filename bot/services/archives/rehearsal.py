"""An open flow from a file is played to each of its ends on a scratch copy, so that none can jam a real table."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from random import Random

from bot.services.asker import the_bot
from bot.services.flows.engine import advance, end
from bot.services.flows.procedure import THE_DEADLINE, Answer, procedure_of
from bot.services.flows.views import Ending
from bot.services.play import Play, Surroundings
from bot.store.flows import Flow
from bot.store.state import Campaign
from rules.refusal import Refusal


def scratch(campaign: Campaign, surroundings: Surroundings) -> Play:
    """Nothing that is done with it is ever committed."""
    return Play(campaign, replace(the_bot(campaign.id), places=(0,)), replace(surroundings, dice=Random(0)))


def rehearse(campaign: Campaign, surroundings: Surroundings, flow: Flow) -> Iterator[None]:
    """Pauses after each scene."""
    try:
        for scene in _scenes(flow):
            scene(scratch(campaign, surroundings))
            yield
    except Exception:
        raise Refusal(f"In flows, the one with id {flow.id} could not be played to its end.") from None


def _scenes(flow: Flow) -> list[Callable[[Play], object]]:
    procedure = procedure_of(flow)

    def answer_then_decline(play: Play, position: int) -> None:
        with suppress(Refusal):
            procedure.receipt(play, procedure.answer(play, flow, position, Answer(unattended=True)), position)
        advance(play, procedure.withdraw(play, flow, position, "retired"))

    return [
        lambda play: procedure.show(play, flow, first=True),
        lambda play: advance(play, procedure.stand_in(play, flow, THE_DEADLINE)),
        lambda play: end(play, procedure.call_off(play, flow), Ending("Called off", called_off=True)),
        *(partial(answer_then_decline, position=position) for position in flow.owed),
    ]
