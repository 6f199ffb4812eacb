"""The selects and buttons under the sheet of a character whom the reader controls. Each feature registers its own."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from bot.core.views import OwnSheet
from bot.ui.cards.card import Button, Card, Select, render
from bot.ui.cards.sheets import sheet_card

Offer = Callable[[OwnSheet], Iterable[Button | Select]]

_OFFERS: list[tuple[int, Offer]] = []


def sheet_controls(position: int) -> Callable[[Offer], Offer]:
    """Register a function that gives controls for a sheet. They come in the order of their positions.

    A message has five rows, each for one select or five buttons. Handlers check the asker's rights again.
    """

    def register(offer: Offer) -> Offer:
        _OFFERS.append((position, offer))
        _OFFERS.sort(key=lambda entry: entry[0])
        return offer

    return register


@render.register
def own_sheet_card(own: OwnSheet) -> Card:
    controls = [control for _, offer in _OFFERS for control in offer(own)]
    return replace(
        sheet_card(own.view),
        selects=tuple(control for control in controls if isinstance(control, Select)),
        buttons=tuple(control for control in controls if isinstance(control, Button)),
    )
