"""A character to take away, as a file and as a stat block, holding only what the asker may see."""

import json
from dataclasses import asdict, dataclass

from bot.features.sheet_import.reader.xboat_formats import write_block, write_data
from bot.services.acting import acting, named
from bot.services.imports.written_gifts import Gifts, WrittenPsi, WrittenTalent
from bot.services.play import Play
from bot.services.sheets import SheetView, sheet_of
from rules.names import words
from rules.refusal import Refusal
from rules.wealth import Wealth


@dataclass(frozen=True, slots=True)
class CharacterExport:
    name: str
    # Safe in a file's name.
    stem: str
    data: str
    block: str
    # Whether the file holds something that the table may not know.
    has_secrets: bool


def export(play: Play, name: str | None) -> CharacterExport:
    """The block is for posting, so it has only the talents and psionics that the whole table knows of."""
    character = named(play, name, retired_too=True) if name else acting(play, None)
    view, public = sheet_of(play, play.viewer, character), sheet_of(play, play.table, character)
    if view.sheet is None:
        raise Refusal(f"The GM keeps {character.name}'s scores, so there is no sheet to export.")
    data = write_data(view.name, view.sheet, view.portrait, asdict(_gifts(view, character.wealth)), play.rules.name)
    return CharacterExport(
        view.name,
        "-".join(word for word in words(view.name) if word.isascii()) or "character",
        json.dumps(data, ensure_ascii=False, indent=2) + "\n",
        write_block(view.name, view.sheet, _gift_lines(public), play.rules.name),
        has_secrets=_gifts(view, None) != _gifts(public, None),
    )


def _gifts(view: SheetView, wealth: Wealth | None) -> Gifts:
    status = view.psi
    talents = (
        WrittenTalent(t.talent.name, t.talent.description, t.talent.effect_text, t.audience) for t in view.talents
    )
    psi = status.psi if status else None
    return Gifts(wealth, tuple(talents), WrittenPsi(psi.rating, psi.audience, psi.powers) if psi else None)


def _gift_lines(view: SheetView) -> dict[str, str]:
    status = view.psi
    rating = [f"PSI {status.psi.rating}"] if status and status.psi else []
    return {
        "Wealth": str(view.wealth.rating) if view.wealth else "",
        "Talents": ", ".join(held.talent.name for held in view.talents),
        "Psionics": ", ".join(rating + [known.power.name for known in (status.powers if status else ())]),
    }
