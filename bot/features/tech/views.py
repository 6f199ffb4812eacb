"""Tech levels as cards show them."""

from bot.core.views import View


class TechView(View):
    name: str
    overall: int | None
    fields: tuple[tuple[str, int], ...]


class TechLevels(View):
    entries: tuple[TechView, ...]
