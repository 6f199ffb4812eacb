"""What is stored of Wealth."""

from typing import Annotated

from bot.core.codec import Moment
from bot.core.history import Event
from bot.core.records import Part, Record, Untracked
from rules.audience import Audience
from rules.bounds import Line, Total
from rules.wealth import Price, Wealth

ITEM = Line(100)


class CharacterWealth(Record, kind="wealth", of_character=True):
    wealth: Annotated[Wealth, Part("Wealth", audience=Audience.TABLE, like_scores=True)]
    failed_purchase_at: Annotated[Moment | None, Untracked()] = None


class WealthSet(Event, kind="wealth-set", says="Wealth {rating}: DM {dm:+}, Credit score Cr{credit:,}"):
    rating: Total
    dm: Total
    credit: Price


class Bought(Event, kind="bought", says="Bought {item} for Cr{price:,}"):
    item: Annotated[str, ITEM]
    price: Price


class LadderChanged(Event, kind="ladder-changed", says="Changed the Wealth ladder"):
    pass
