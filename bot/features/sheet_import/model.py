"""The drafts that an import's buttons and forms refer to, and its event in history."""

from bot.core.frozen import Frozen
from bot.core.history import Event
from bot.features.sheet_import.reader.findings import Findings
from rules.bounds import Line

# Longer than a character's name may be, so that the form can show a name that has to be shortened.
TYPED_NAME = Line(100)


class ImportOptions(Frozen):
    """The options given to /character import, apart from the sheet itself."""

    name: str | None = None
    npc: bool = False
    player_id: int | None = None


class PendingImport(Frozen):
    """An import that has been previewed. It records what the preview showed, so that Save does that or nothing."""

    found: Findings
    npc: bool
    player_id: int | None
    # The character that it updates, and how. A new character has neither.
    target_id: int | None = None
    changes: tuple[str, ...] = ()


class Imported(Event, kind="imported", says="Imported", undoable=False):
    pass
