"""What history records of a character's life. The character itself is a record of the core."""

from typing import Annotated

from bot.core.history import Event
from rules.bounds import Count, Text


class Created(Event, kind="created", says="Created", undoable=False):
    pass


class Edited(Event, kind="edited"):
    lines: Annotated[tuple[Annotated[str, Text(5000)], ...], Count(300)]

    def __str__(self) -> str:
        return "; ".join(self.lines)


class Retired(Event, kind="retired", says="Retired"):
    pass


class Restored(Event, kind="restored", says="Restored"):
    pass


class HandedOver(Event, kind="handed-over", says="Handed to a player"):
    pass


class MadeNpc(Event, kind="made-npc", says="Became an NPC"):
    pass
