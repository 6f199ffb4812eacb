"""A campaign at a glance."""

from collections.abc import Mapping
from dataclasses import field

from bot.core.views import SheetView, View


class Overview(View):
    name: str
    rules: str
    gm_ids: tuple[int, ...]
    places: tuple[int, ...]
    party: tuple[SheetView, ...]
    npcs: tuple[str, ...]
    not_shown: int
    # What features add.
    sections: tuple[View, ...]
    rolls: int
    waiting: int
    # The rest is for GMs.
    for_gm: bool = False
    gm_channel_id: int | None = None
    missing_permissions: Mapping[int, list[str]] = field(default_factory=dict)
