"""What becomes of a letter once Discord has taken it, or will not."""

from collections.abc import Iterable
from dataclasses import replace

from bot.services.notices import Channel, User, notice
from bot.services.play import Play
from bot.store import outbox
from bot.store.database import Write
from bot.store.outbox import Queued
from bot.store.records import Letter, Route

# About a day in all.
RETRY_DELAYS = (10, 60, 300, 1800, 2 * 3600, 6 * 3600, 15 * 3600)
HELD_AT_ONCE = 5


def is_stale(play: Play, letter: Letter) -> bool:
    return letter.as_gm and letter.to not in play.setup.gm_ids


def discard(play: Play, queued: Queued) -> None:
    play.write(outbox.remove(letter_id=queued.id))


def set_aside(queued: Queued, now: int) -> Write:
    """For a letter that cannot even be tried. In the end it is dropped, or its queue would never move."""
    if queued.attempts < len(RETRY_DELAYS):
        return outbox.postpone(letter_id=queued.id, until=now + RETRY_DELAYS[queued.attempts])
    return outbox.remove(letter_id=queued.id)


def delivered(play: Play, queued: Queued, message_id: int) -> None:
    discard(play, queued)
    if queued.flow_id is not None and message_id != queued.message_id:
        play.write(outbox.aim_refreshes(campaign=play.campaign.id, flow=queued.flow_id, message=message_id))
        if flow := play.campaign.flows.get(queued.flow_id):
            play.put_flow(replace(flow, message_id=message_id))


def failed(play: Play, queued: Queued, pinged: Iterable[int], cause: str, *, for_good: bool) -> None:
    """Try again later, or find another way. A letter never moves to a wider audience."""
    letter = queued.letter
    if not for_good and queued.attempts < len(RETRY_DELAYS):
        play.write(outbox.postpone(letter_id=queued.id, until=play.now + RETRY_DELAYS[queued.attempts]))
    elif letter.route is Route.USER and letter.to:
        _hold(play, queued, letter.to)
    elif letter.route is Route.GMS:
        send_to_each_gm(play, queued)
    else:
        discard(play, queued)
        if letter.to and not letter.refresh:
            why = (" because ", cause, ". The card follows; /campaign show lists missing permissions.")
            play.tell_gms(notice("A card could not be posted", ("I could not post in ", Channel(letter.to), *why)))
            play.queue(Letter(Route.GMS, None, letter.card))
            for user_id in set(pinged) - set(play.setup.gm_ids):
                play.queue(Letter(Route.USER, user_id, letter.card))


def send_to_each_gm(play: Play, queued: Queued) -> None:
    discard(play, queued)
    for gm_id in play.setup.gm_ids:
        if gm_id != queued.letter.to:
            play.queue(Letter(Route.USER, gm_id, queued.letter.card, as_gm=True))


def _hold(play: Play, queued: Queued, user_id: int) -> None:
    play.write(outbox.postpone(letter_id=queued.id, until=None))
    play.campaign = replace(play.campaign, held_for=play.campaign.held_for | {user_id})
    if user_id not in play.setup.gm_ids:
        later = ". They will find it with their next private reply here, such as /sheet."
        play.tell_gms(notice("A DM could not be delivered", ("I could not message ", User(user_id), later)))


def has_held(play: Play) -> bool:
    return play.asker.user_id in play.campaign.held_for


async def held(play: Play) -> list[Queued]:
    return await outbox.held(play.database, play.campaign.id, play.asker.user_id, HELD_AT_ONCE)


async def collected(play: Play, letters: list[Queued]) -> None:
    for queued in letters:
        discard(play, queued)
    if len(letters) < HELD_AT_ONCE and await held(play) == letters:
        play.campaign = replace(play.campaign, held_for=play.campaign.held_for - {play.asker.user_id})


def send_late(play: Play, card: str, *, private: bool) -> None:
    """A reply that Discord would no longer take goes to the same audience by other means."""
    asker = play.asker
    play.queue(Letter(Route.USER, asker.user_id, card) if private else Letter(Route.CHANNEL, asker.channel_id, card))
