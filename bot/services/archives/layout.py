"""What a campaign's file holds. Its records are the stored ones, so a field that is added to them travels too."""

from bot.services.packing import MEGABYTE
from bot.store.flows import Flow
from bot.store.history import Change
from bot.store.records import LoggedRoll
from bot.store.state import Character, Setup

FORMAT = "xboat-campaign"
VERSION = 1
# The first whole number that a double cannot hold. A tool that rounds it has rounded every Discord id too.
PRECISION = 2**53 + 1
MAX_UNPACKED = 200 * MEGABYTE

# The members of the file's one JSON object, with their types. Each of `LISTS` is a list of its type.
VALUES: dict[str, type] = {
    "format": str,
    "version": int,
    "exported_at": str,
    "server_id": int,
    "precision": int,
    "setup": Setup,
}
LISTS: dict[str, type] = {"characters": Character, "flows": Flow, "rolls": LoggedRoll, "changes": Change}
