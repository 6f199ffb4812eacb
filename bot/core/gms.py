"""A campaign's GMs: removing one, noting that they are still about, and keeping their channel private."""

from collections.abc import Collection
from dataclasses import replace

from bot.core import cast
from bot.core.durations import HOUR
from bot.core.history import Event
from bot.core.model import Setup
from bot.core.play import Play
from bot.core.views import Channel, User, notice


class GmRemoved(Event, kind="gm-removed", says="Removed a GM", undoable=False):
    pass


class GmChannelDropped(Event, kind="gm-channel-dropped", says="Stopped using the GM channel", undoable=False):
    pass


def _without_channel(setup: Setup) -> Setup:
    return replace(setup, settings=replace(setup.settings, gm_channel_id=None))


def remove(play: Play, user_ids: Collection[int]) -> str:
    """Remove GMs, and with them the GM channel, which they may still read. Returns any advice on that."""
    setup = play.setup
    if (staying := tuple(gm_id for gm_id in setup.gm_ids if gm_id not in user_ids)) == setup.gm_ids:
        return ""
    play.change(GmRemoved(), replace(_without_channel(setup), gm_ids=staying))
    advice = "They may still read the GM channel, so secrets go by DM until you set it again with /campaign settings."
    return advice if setup.settings.gm_channel_id else ""


def presence_is_stale(play: Play) -> bool:
    """A GM's presence is noted by the hour, so that their every command is not a write."""
    return play.is_gm and play.now - play.setup.gm_seen_at >= HOUR


def note_presence(play: Play) -> None:
    play.update(replace(play.setup, gm_seen_at=play.now))


def guard_channel(play: Play) -> None:
    """Stop using the GM channel if the asker is a player who has come to be able to read it."""
    channel_id, asker = play.setup.settings.gm_channel_id, play.asker
    if not channel_id or play.is_gm or asker.role_ids is None or not cast.chosen(play, asker.user_id):
        return
    if (live := play.places.live(channel_id)) and live.access and live.access.admits(asker.user_id, asker.role_ids):
        play.change(GmChannelDropped(), _without_channel(play.setup), anonymous=True)
        why = (User(asker.user_id), " plays here and can read ", Channel(channel_id), ".")
        advice = "Secrets go by DM until you mend that and set it again with /campaign settings."
        play.tell_gms(notice("The GM channel is no longer private", why, advice))
