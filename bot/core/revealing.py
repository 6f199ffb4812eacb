"""Telling people of a character's secret as its audience widens."""

from collections.abc import Callable

from bot.core import cast
from bot.core.model import Character
from bot.core.play import Play
from bot.core.views import Channel, Line, User, View
from rules.audience import Audience


def announce(play: Play, character: Character, before: Audience, after: Audience, news: Callable[[bool], View]) -> Line:
    """Send `news(public)` to those who newly may know, and return a line that tells the GM who now does."""
    if after is Audience.TABLE and before is not Audience.TABLE:
        play.require_table()
        cast.introduce(play, character)
        play.post(news(True))
    told = before is Audience.GM and after is not Audience.GM
    if told and character.owner_id:
        play.tell(character.owner_id, news(False))
    if after is Audience.TABLE:
        posted = (" The card is in ", Channel(play.asker.channel_id), ".") if before is not Audience.TABLE else ()
        return (f"{character.name}: known to the table.", *posted)
    if after is Audience.OWNER and character.owner_id:
        return (f"{character.name}: known only to ", User(character.owner_id), ", who is being told." if told else ".")
    return f"{character.name}: known only to GMs" + ("." if character.is_npc else ", and dormant until you reveal it.")
