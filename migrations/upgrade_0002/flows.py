"""An old flow held every procedure's fields, and a turn its whole fight. It becomes an envelope and a payload."""

import re
from itertools import count

from migrations.upgrade_0002.values import Json, given, taken

# Above any character's id, and below the random ids that the bot gives out.
_FIRST_ID = 10**14


class Fights:
    """A campaign's fights as records. Fighters were known by name, and are given ids here."""

    def __init__(self) -> None:
        self.records: list[Json] = []
        self.participants: list[Json] = []
        self._ids = count(_FIRST_ID)
        self._by_name: dict[tuple[str, int | None], dict[int, Json]] = {}

    def add(self, turn: Json) -> None:
        """Take the fight out of an old turn. It gets the turn's id."""
        turns, channel_id, participants, fighters = dict(turn["fight"]), turn["channel_id"], [], []
        for combatant in turns.pop("combatants", ()):
            fighter = {"id": next(self._ids), **combatant}
            own = taken(fighter, "name", "character_id", "flat_dm", "wounds")
            if ("wounds" in own) is ("character_id" in own):
                own["in_group"] = bool(own["character_id"])
            participants.append({"kind": "participant", "id": fighter["id"], "channel_id": channel_id, **own})
            fighters.append(fighter)
            self._by_name.setdefault((own["name"], own.get("character_id")), {})[channel_id] = participants[-1]
        fight = {"kind": "fight", "id": turn["id"], "channel_id": channel_id}
        fight |= taken(turns, "allowed", "last_active_round")
        self.records += [*participants, fight | {"turns": turns | given(fighters=fighters)}]
        self.participants += participants

    def fighter_id(self, name: str, character_id: int | None, channel_id: int) -> int | None:
        participant = self._by_name.get((name, character_id), {}).get(channel_id)
        return int(participant["id"]) if participant else None

    def extra_id(self, name: str, character: Json | None, channel_id: int = 0) -> int | None:
        """The id of whoever is named, if they are one of the character's group or an improvised fighter."""
        if character is None:
            return self.fighter_id(name, None, channel_id)
        by_place = self._by_name.get((name, character["id"]), {})
        found = by_place.get(channel_id) or next(iter(by_place.values()), None)
        if found:
            return int(found["id"]) if found.get("in_group") else None
        # Their fight is over. An id that leads nowhere keeps their number in their name.
        return next(self._ids) if re.fullmatch(rf"{re.escape(character['name'])} \d+", name) else None


def envelope(old: Json, fights: Fights, cast: dict[int, Json]) -> Json:
    """The new flow. A request's rolls are as its seats held them, and a tug does not say what paid for its boosts."""
    flow, seats = dict(old), [dict(seat) for seat in old["seats"]]
    kind, task = flow.pop("kind"), flow.pop("task")
    for seat in seats:
        name, character_id, channel_id = seat["name"], seat.get("character_id"), flow["channel_id"]
        if kind == "turn":
            seat |= given(participant_id=fights.fighter_id(name, character_id, channel_id))
        elif seat.get("role") != "referee":
            seat |= given(participant_id=fights.extra_id(name, cast.get(character_id or 0), channel_id))
    payload: Json = {}
    if kind == "request":
        rolls = {str(position): seat.pop("roll") for position, seat in enumerate(seats) if "roll" in seat}
        payload = {"task": task} | taken(flow, "visibility") | given(rolls=rolls)
    elif kind in ("contest", "opposed", "teamwork"):
        attempters = {
            str(position): {"task": task} | taken(seat, "task", "hand", "faces", "roll")
            for position, seat in enumerate(seats)
            if seat.get("role") != "referee"
        }
        payload = {"task": task, "attempters": attempters} | taken(flow, "second", "limit")
    elif kind == "tug":
        payload = {"boosts": [seat.pop("boost", 0) for seat in seats]}
    elif kind == "blow":
        payload = {"damage": flow.pop("damage", 0)}
    elif kind == "turn":
        del flow["fight"]
        payload = {"fight_id": flow["id"]}
    return flow | {"seats": seats, "payload": {"kind": kind} | payload}
