"""Reminders, deadlines, and being away."""

import re
from dataclasses import dataclass, replace
from datetime import UTC, datetime

from bot.services.durations import LONGEST, read_duration
from bot.services.flows.engine import advance, open_flow
from bot.services.flows.procedure import THE_DEADLINE, procedure_of
from bot.services.flows.views import Controls, all_debtors, card_link
from bot.services.notices import Link, Moment, Notice, notice
from bot.services.play import Play
from bot.store.flows import Flow
from bot.store.state import DAY
from rules.names import exact_key, without_hints
from rules.refusal import Refusal, quote

_BACK = ("back", "off", "now", "none")
_DATES = ("%Y-%m-%d", "%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y")


@dataclass(frozen=True, slots=True)
class Reminder:
    title: str
    card: Link | None
    deadline: int | None
    controls: Controls
    pings: tuple[int, ...]


def settle_due(play: Play, flow_id: int) -> None:
    """A deadline that passed with its reminder, while the bot was down, needs no reminder."""
    flow = play.campaign.flows.get(flow_id)
    if flow is None:
        return
    if flow.deadline is not None and flow.deadline <= play.now:
        advance(play, procedure_of(flow).stand_in(play, flow, THE_DEADLINE))
    elif flow.remind_at is not None and flow.remind_at <= play.now:
        unreminded = [user_id for user_id in all_debtors(play, flow) if user_id not in flow.reminded]
        here = _remind(play, flow, unreminded)
        returns = (play.player(user_id).away_until for user_id in unreminded if user_id not in here)
        play.put_flow(replace(flow, reminded=flow.reminded + here, remind_at=min(filter(None, returns), default=None)))
    else:
        play.put_flow(flow)


def away_until(play: Play, user_id: int) -> int | None:
    until = play.player(user_id).away_until
    return until if until and until > play.now else None


def _remind(play: Play, flow: Flow, user_ids: list[int]) -> tuple[int, ...]:
    """Gives those who were not away."""
    here = tuple(user_id for user_id in user_ids if not away_until(play, user_id))
    procedure = procedure_of(flow)
    reminder = Reminder(procedure.title(play, play.table, flow), None, flow.deadline, procedure.controls(flow), ())
    if flow.secret:
        for user_id in here:
            play.tell(user_id, replace(reminder, title=procedure.title(play, play.viewer_for(user_id), flow)))
    elif here:
        play.post(replace(reminder, card=card_link(play, flow, "The card"), pings=here), flow.channel_id)
    return here


def nudge(play: Play, flow_id: int) -> Notice:
    play.require_gm("nudge")
    flow = open_flow(play, flow_id)
    if not _remind(play, flow, [user_id for user_id in all_debtors(play, flow) if user_id != play.asker.user_id]):
        raise Refusal("There is nobody to nudge: whoever else it waits for is away. You can roll for them instead.")
    return notice("Nudged", procedure_of(flow).title(play, play.viewer, flow))


def away(play: Play, typed: str) -> Notice:
    user_id = play.asker.user_id
    if not play.is_gm and all(character.owner_id != user_id for character in play.campaign.characters.values()):
        raise Refusal(f"You have no character in {play.setup.name}, so you get no reminders.")
    until = _read_until(play, without_hints(typed))
    play.put_player(user_id, replace(play.player(user_id), away_until=until))
    for flow in list(play.campaign.flows.values()):
        # A reminder that was waiting for their return is looked at again.
        if flow.remind_at and play.setup.settings.reminder and user_id in all_debtors(play, flow):
            play.put_flow(replace(flow, remind_at=min(flow.remind_at, flow.started_at + play.setup.settings.reminder)))
    if until is None:
        return notice("Welcome back", "Reminders are on again. /waiting shows what you owe.")
    return notice(
        f"Away from {play.setup.name}",
        ("No reminders until you are back, ", Moment(until), "."),
        "Deadlines still run, so the table is not held up. /away with back ends it early.",
    )


def _read_until(play: Play, typed: str) -> int | None:
    text = re.sub(r"^until |(?<=[0-9])(st|nd|rd|th)\b|,", "", exact_key(typed))
    if text in _BACK:
        return None
    if re.fullmatch(r"[0-9]{1,2}/[0-9]{1,2}(/[0-9]+)?|[0-9]{1,2}([.-][0-9]+){2}", text):
        raise Refusal(f"{quote(typed)} could be day first or month first. Write it like 14 March, or 2030-03-14.")
    if re.fullmatch(r"[0-9.]+", text):
        raise Refusal(f"Is {quote(typed)} hours, days or a date? Write it like 12h, 3d or 14 March.")
    year = datetime.fromtimestamp(play.now, UTC).year
    ends = [end for written in (text, f"{text} {year}", f"{text} {year + 1}") if (end := _end_of_day(written))]
    if not ends:
        try:
            return play.now + (read_duration(text, "a time away") or 0)
        except Refusal:
            raise Refusal(
                f"I can't read {quote(typed)}. Give a span such as 3d, a date such as 14 March, or back."
            ) from None
    until = next((end for end in ends if play.now < end <= play.now + LONGEST), None)
    if until is None:
        raise Refusal(f"{quote(typed)} is not within the coming year.")
    return until


def _end_of_day(text: str) -> int | None:
    for pattern in _DATES:
        try:
            return int(datetime.strptime(text, pattern).replace(tzinfo=UTC).timestamp()) + DAY
        except ValueError:
            continue
    return None
