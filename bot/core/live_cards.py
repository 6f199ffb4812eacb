"""The posted cards whose buttons still do something, and taking them down once they do not."""

from bot.core.model import LiveCard
from bot.core.play import Outgoing, Play, Removal, Route


def of(play: Play, topic: str) -> list[LiveCard]:
    """The cards of a topic, and of its subtopics: `wounds-3` covers `wounds-3-0`."""
    return [card for card in play.campaign.all(LiveCard).values() if f"{card.topic}-".startswith(f"{topic}-")]


def message_in(play: Play, topic: str, channel_id: int | None) -> int | None:
    return next((card.id for card in of(play, topic) if card.channel_id == channel_id), None)


def take_down(play: Play, card: LiveCard, removal: Removal) -> None:
    play.discard(card)
    play.send(Outgoing(Route.CHANNEL, card.channel_id, "", removal=removal), message_id=card.id)


def close(play: Play, topic: str, removal: Removal = Removal.BUTTONS) -> None:
    """Take down a topic's cards, or by default only their buttons."""
    for card in of(play, topic):
        take_down(play, card, removal)
