"""What the log now keeps beside a roll: where its earlier tries were, and the counts of its dice."""

from collections import defaultdict, deque
from typing import NamedTuple

from migrations.upgrade_0002.values import Json, given, whole

_DAY = 86400
# As far back as the old bot looked for repeats.
_TRIES_KEPT, _RECENT_ROLLS = 99, 2000


class _Try(NamedTuple):
    at: int
    channel_id: int
    public: bool


class Repeats:
    """Takes a campaign's rolls in order."""

    def __init__(self) -> None:
        self._tries = defaultdict[tuple[int, str], deque[_Try]](lambda: deque(maxlen=_TRIES_KEPT))
        self._channel_of: dict[int, int] = {}

    def with_places(self, roll: Json) -> Json:
        """The roll, with each repeat mark saying in which other places the earlier tries were."""
        this = _Try(whole(roll["at"]), roll["channel_id"], roll.get("visibility", "table") == "table")
        tries = self._tries[roll.get("character_id") or 0, roll.get("subject", "")]
        for mark in ("repeat", "repeat_counting_hidden"):
            if repeat := roll.get(mark):
                counted = (one for one in tries if this.at - one.at < _DAY and (one.public or mark != "repeat"))
                # An amendment may have given either roll another subject since.
                places = {one.channel_id for one in counted} | {self._channel_of.get(repeat["of"], this.channel_id)}
                roll = roll | {mark: repeat | given(places=sorted(places - {this.channel_id}))}
        if roll.get("subject"):
            tries.append(this)
        self._channel_of[roll["number"]] = this.channel_id
        self._channel_of.pop(roll["number"] - _RECENT_ROLLS, None)
        return roll


def dice_count(logged: Json) -> tuple[int | float | str, ...] | None:
    """The roll's row in dice_counts, after the campaign's id. None unless it is 2D, with a third die for any edge."""
    roll = logged["roll"]
    if len(roll["throws"]) != 1:
        return None
    throw, edge = roll["throws"][0], roll.get("edge", "none")
    kept = [face for position, face in enumerate(throw["faces"]) if position not in throw.get("dropped", ())]
    most_dice = 2 if edge == "none" else 3
    if throw.get("sides", 6) != 6 or len(throw["faces"]) > most_dice or len(kept) != 2 or throw["value"] != sum(kept):
        return None
    is_check = roll.get("chance") is not None
    return (
        *(whole(logged.get(name) or 0) for name in ("character_id", "channel_id", "roller_id", "player_id")),
        "blind" if logged.get("concealed") else str(logged.get("visibility", "table")),
        any(modifier.get("concealed") for modifier in roll["modifiers"]),
        str(edge),
        whole(throw["value"]),
        1,
        is_check,
        is_check and bool(roll.get("success")),
        float(roll.get("chance") or 0),
    )
