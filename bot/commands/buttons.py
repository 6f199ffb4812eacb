"""Buttons and forms are routed here by their id, so they work however old they are."""

from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

from bot.cards.messages import read_custom_id
from bot.commands.context import Interaction
from rules.refusal import Refusal

Handler = TypeVar("Handler", bound=Callable[..., Awaitable[None]])

HANDLERS: dict[str, tuple[Callable[..., Awaitable[None]], bool]] = {}


def handles(action: str, *, in_place: bool = False) -> Callable[[Handler], Handler]:
    """The handler gets the id's arguments as strings, then a form's answers by keyword.

    With `in_place`, its reply replaces the private message that held the button.
    """

    def register(handler: Handler) -> Handler:
        assert action not in HANDLERS
        HANDLERS[action] = handler, in_place
        return handler

    return register


async def route(interaction: Interaction) -> None:
    data: dict[str, Any] = dict(interaction.data or {})
    if data["custom_id"].partition(":")[0] not in HANDLERS:
        raise Refusal("That button no longer works. /help shows the command for it.")
    action, campaign_id, args = read_custom_id(data["custom_id"])
    handler, in_place = HANDLERS[action]
    interaction.extras.update(campaign_id=campaign_id, in_place=in_place)
    await handler(interaction, *args, **form_answers(data))


def form_answers(data: dict[str, Any]) -> dict[str, str]:
    return {row["component"]["custom_id"]: row["component"].get("value") or "" for row in data.get("components", ())}
