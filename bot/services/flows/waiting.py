"""Who owes what, across all of a campaign's threads."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from bot.services.flows.answers import known_flow, knows_of
from bot.services.flows.procedure import procedure_of
from bot.services.flows.timekeeping import away_until
from bot.services.flows.views import Controls, asker_owes, card_link, debtors
from bot.services.notices import Link
from bot.services.play import Play
from bot.services.suggestions import Suggestion, matching
from bot.store.flows import Flow
from rules.names import pick, without_hints
from rules.refusal import Refusal

LISTED = 15


@dataclass(frozen=True, slots=True)
class Debt:
    position: int
    name: str
    away_until: int | None


@dataclass(frozen=True, slots=True)
class Pending:
    title: str
    link: Link | None
    channel_id: int
    debts: tuple[Debt, ...]
    deadline: int | None
    controls: Controls
    mine: bool
    manageable: bool


@dataclass(frozen=True, slots=True)
class Waiting:
    listed: tuple[Pending, ...]
    more: int


@dataclass(frozen=True, slots=True)
class Panel:
    """What a GM, or the player who started a flow, can do about it."""

    pending: Pending
    for_gm: bool


def _known(play: Play) -> list[Flow]:
    """What the asker owes comes first."""
    flows = [flow for flow in play.campaign.flows.values() if knows_of(play, flow)]
    return sorted(flows, key=lambda flow: not asker_owes(play, flow))


def _back_at(play: Play, flow: Flow, position: int) -> int | None:
    """In a secret flow, whether someone is away would tell whether they were asked."""
    returns = [away_until(play, user_id) or 0 for user_id in debtors(play, flow.seats[position])]
    return None if flow.secret else min(returns, default=0) or None


def _pending(play: Play, flow: Flow) -> Pending:
    procedure = procedure_of(flow)
    title = procedure.title(play, play.viewer, flow)
    debts = (Debt(i, flow.seats[i].name, _back_at(play, flow, i)) for i in flow.owed)
    return Pending(
        title=title,
        link=None if flow.secret else card_link(play, flow, title),
        channel_id=flow.channel_id,
        debts=tuple(debts),
        deadline=flow.deadline,
        controls=procedure.controls(flow),
        mine=asker_owes(play, flow),
        manageable=play.is_gm or flow.starter_id == play.asker.user_id,
    )


def waiting(play: Play) -> Waiting:
    flows = _known(play)
    return Waiting(tuple(_pending(play, flow) for flow in flows[:LISTED]), max(0, len(flows) - LISTED))


def panel(play: Play, flow_id: int) -> Panel:
    pending = _pending(play, known_flow(play, flow_id))
    if not pending.manageable:
        raise Refusal("Only a GM, or whoever started it, has more to do here. /waiting shows how it stands.")
    return Panel(pending, play.is_gm)


def _handle(play: Play, flow: Flow) -> str:
    return f"#{flow.id} {procedure_of(flow).title(play, play.viewer, flow)}"[:90]


def suggest(play: Play, typed: str, options: Mapping[str, str]) -> list[Suggestion]:
    return matching(typed, (Suggestion(_handle(play, flow), "yours" * asker_owes(play, flow)) for flow in _known(play)))


def find(play: Play, typed: str | None) -> int:
    """The flow named; or else the only one that the asker can mean, looking first in this channel."""
    flows = _known(play)
    if typed:
        if number := re.match(r"\s*#?([0-9]{1,9})\b", without_hints(typed)):
            return known_flow(play, int(number[1])).id
        return pick(typed, flows, lambda flow: _handle(play, flow), "open request", "/waiting lists them.").id
    owed = [flow for flow in flows if asker_owes(play, flow)]
    here = [flow for flow in flows if flow.channel_id == play.asker.channel_id]
    candidates = [flow for flow in owed if flow in here] or owed or here or flows
    if not candidates:
        raise Refusal("Nothing is waiting for an answer. Roll by yourself with /check.")
    if len(candidates) > 1:
        raise Refusal(f"{len(candidates)} things are waiting. Pick one in the pending option, or use /waiting.")
    return candidates[0].id
