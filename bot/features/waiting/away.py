"""Being away, which pauses a user's reminders."""

import re
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime

from bot.core import cast
from bot.core.durations import DAY, LONGEST, read_duration
from bot.core.flows.people import all_debtors
from bot.core.play import Play
from bot.core.views import Notice, Time, notice
from rules.names import without_hints
from rules.refusal import Refusal, quote

_BACK = ("back", "off", "now", "none")
_DATES = ("%Y-%m-%d", "%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y")


def away(play: Play, typed: str) -> Notice:
    user_id = play.asker.user_id
    if not play.is_gm and all(character.owner_id != user_id for character in play.campaign.characters.values()):
        raise Refusal(f"You have no character in {play.setup.name}, so you get no reminders.")
    until = _read_until(play, without_hints(typed))
    play.update(replace(play.campaign.player(user_id), away_until=until))
    for flow in list(play.campaign.flows.values()):
        # A reminder that was waiting for their return is looked at again.
        if flow.remind_at and play.setup.settings.reminder and user_id in all_debtors(play, flow):
            play.put_flow(replace(flow, remind_at=min(flow.remind_at, flow.started_at + play.setup.settings.reminder)))
    if until is None:
        return notice("Welcome back", "Reminders are on again. /waiting shows what you owe.")
    return notice(
        f"Away from {play.setup.name}",
        ("No reminders until you are back, ", Time(until), "."),
        "Deadlines still run, so the table is not held up. /away with back ends it early.",
    )


def _read_until(play: Play, typed: str) -> int | None:
    text = re.sub(r"^until |(?<=[0-9])(st|nd|rd|th)\b|,", "", cast.key_of(typed))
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
        with suppress(ValueError):
            return int(datetime.strptime(text, pattern).replace(tzinfo=UTC).timestamp()) + DAY
    return None
