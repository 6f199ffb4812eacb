"""Telling people of a gift as its audience widens."""

from collections.abc import Callable

from bot.services.notices import Channel, Line, User
from bot.services.play import Play
from bot.store.state import Character
from rules.audience import Audience


def announce(
    play: Play, character: Character, before: Audience, after: Audience, news: Callable[[bool], object]
) -> Line:
    """Send `news(public)` to those who newly may know, and say for the GM who now does."""
    if after is Audience.TABLE and before is not Audience.TABLE:
        play.require_table()
        play.introduce(character)
        play.post(news(True))
    told = character.owner_id and before is Audience.GM and after is not Audience.GM
    if told and character.owner_id:
        play.tell(character.owner_id, news(False))
    if after is Audience.TABLE:
        posted = (" The card is in ", Channel(play.asker.channel_id), ".") if before is not Audience.TABLE else ()
        return (f"{character.name}: known to the table.", *posted)
    if after is Audience.OWNER and character.owner_id:
        return (f"{character.name}: known only to ", User(character.owner_id), ", who is being told." if told else ".")
    return f"{character.name}: known only to GMs" + ("." if character.is_npc else ", and dormant until you reveal it.")


def tell_owner(play: Play, character: Character, audience: Audience, news: object) -> None:
    """Of a change to something that they already know of."""
    if character.owner_id and character.owner_id != play.asker.user_id and audience is not Audience.GM:
        play.tell(character.owner_id, news)
