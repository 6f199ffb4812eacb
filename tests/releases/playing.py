"""Playing on in a recorded game."""

import json

from tests.releases.comparing import (
    asked,
    without_expiry,
)
from tests.wire import File, eventually

LIVE = ("Drinax", "Regina")
SECRETS = ("Brandt sleep", "his key", "keeps watch", "Keep it from Brandt", "Moth")
PROMISED = ("number", "at", "character", "dice", "kept", "modifiers", "total", "target", "success", "note")


async def export_and_import(place, server, **options):
    [file] = await place.files("gm", "campaign export")
    return await server.import_campaign(File(file.name, file.data), **options)


def recorded(release, place, who, command, **options):
    [view] = [view for view in release.recording["views"] if asked(view) == (place, who, command, options)]
    return view["pages"]


def dms(roll):
    """A roll's modifiers, which must add up to its total."""
    assert roll["total"] == sum(roll["kept"]) + sum(dm["value"] for dm in roll["modifiers"]), roll
    return {dm["label"]: dm["value"] for dm in roll["modifiers"]}


class Rolls:
    """Those that are made in a campaign from now on."""

    @classmethod
    async def watch(cls, place):
        self = cls()
        self.place, self.before = place, len(await place.rolls())
        return self

    async def by_character(self):
        rolls = (await self.place.rolls())[self.before :]
        assert len({roll["character"] for roll in rolls}) == len(rolls), rolls
        return {roll["character"]: roll for roll in rolls}


async def answer(place, who, card, title, label="Roll", **typed):
    """Presses a flow's recorded button, or uses /answer where the recorded buttons do not apply."""
    if not (message := place.server.cards.get(card)):
        action = label.lower() if label in ("Finish", "Decline") else "roll"
        return await place.do(who, "answer", pending=await place.pending(who, title), action=action, **typed)
    if typed:
        return await place.fill(who, message, "Adjust", **{name: str(value) for name, value in typed.items()})
    return await place.press(who, message, label)


async def ends(place, card, title, verdict=None):
    """The result is posted, unless nothing is known of who could read the place where the flow began."""
    assert title not in (await place.do("gm", "waiting")).text
    if verdict and place.server.knows_places:
        await place.shows(title, verdict)
    if message := place.server.cards.get(card):
        await eventually(lambda: message.deleted)


def verdict_of(rolls):
    best = max(roll["total"] for roll in rolls.values())
    winners = [name for name, roll in rolls.items() if roll["total"] == best]
    return f"{winners[0]} wins" if len(winners) == 1 else "A draw"


async def exported(place, name):
    data, _ = await place.files("gm", "character export", character=name)
    return json.loads(without_expiry(data.data.decode()))
