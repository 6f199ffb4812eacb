"""Gifts are what a GM assigned to a character, in the sections that other features add to a sheet.

When a GM imports an export as a new character, each section grants its own.
"""

from pydantic import JsonValue

from bot.core.codec import Invalid
from bot.core.pacing import paced
from bot.core.play import Play
from bot.core.sheets import SECTIONS, Grant
from rules.refusal import Refusal


def grants(gifts: dict[str, JsonValue]) -> list[Grant]:
    try:
        return [grant for one in SECTIONS if gifts.get(one.name) is not None for grant in one.grants(gifts[one.name])]
    except Invalid:
        raise Refusal("That file's “assigned” is missing or damaged. Make a new one with /character export.") from None


async def give(play: Play, character_id: int, gifts: dict[str, JsonValue]) -> list[str]:
    """Grant the gifts, and return a sentence for each that this campaign cannot take."""
    skipped = []
    async for label, grant in paced(grants(gifts)):
        try:
            with play.savepoint():
                grant(play, play.campaign.characters[character_id])
        except Refusal as refusal:
            skipped.append(f"Skipped {label}: {refusal}")
    return skipped
