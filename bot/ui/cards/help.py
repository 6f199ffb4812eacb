"""The pages of /help. Each feature registers its own, with every number taken from the campaign."""

from collections.abc import Callable
from typing import NamedTuple

from bot.core.views import HelpContext

Page = Callable[[HelpContext], list[str]]


class Topic(NamedTuple):
    position: int
    key: str
    title: str
    page: Page


TOPICS: list[Topic] = []


def help_topic(position: int, key: str, title: str) -> Callable[[Page], Page]:
    """Register a function that gives a page's lines. Pages are listed in the order of their positions."""

    def register(page: Page) -> Page:
        TOPICS.append(Topic(position, key, title, page))
        TOPICS.sort(key=lambda topic: topic.position)
        return page

    return register
