"""What the table is waiting for."""

from bot.core.flows.views import Controls
from bot.core.views import Link, View


class Debt(View):
    position: int
    name: str
    away_until: int | None
    # The GM's own say, such as on a difficulty, which is no roll.
    referee: bool
    # For GMs.
    standing_orders: str


class Pending(View):
    title: str
    link: Link | None
    # None if the asker may not know where it is.
    channel_id: int | None
    debts: tuple[Debt, ...]
    deadline: int | None
    controls: Controls
    mine: bool
    manageable: bool
    # Whether the asker is a GM, and a difficulty waits to be confirmed.
    confirms: bool


class Waiting(View):
    listed: tuple[Pending, ...]
    more: int


class Panel(View):
    """What a GM, or the player who started a flow, can do about it."""

    pending: Pending
    for_gm: bool
