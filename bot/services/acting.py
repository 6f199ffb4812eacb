"""The one way to pick a character."""

import re
from collections.abc import Iterable

from bot.services.play import Play
from bot.store.state import Character
from rules.names import exact_key, pick, without_hints
from rules.refusal import Refusal

_NPC_MARK = " (NPC)"


def controls(play: Play, character: Character) -> bool:
    return play.is_gm or character.owner_id == play.asker.user_id


def handles(characters: Iterable[Character]) -> list[tuple[str, Character]]:
    """The name to type for each. A player may unknowingly take a hidden NPC's name, which the GM then marks."""
    cast = list(characters)
    taken = {exact_key(character.name) for character in cast if character.owner_id is not None}
    return [(c.name + _NPC_MARK if exact_key(c.name) in taken and c.is_npc else c.name, c) for c in cast]


def handle_of(play: Play, character: Character) -> str:
    return next(handle for handle, one in handles(play.viewer.characters()) if one.id == character.id)


def active(play: Play, user_id: int) -> Character | None:
    chosen = play.campaign.characters.get(play.player(user_id).active_id or 0)
    if chosen and not chosen.retired and (chosen.owner_id == user_id or user_id in play.setup.gm_ids):
        return chosen
    return next((c for c in play.campaign.characters.values() if c.owner_id == user_id and not c.retired), None)


def party(play: Play) -> list[Character]:
    """Each player's active character."""
    owners = dict.fromkeys(c.owner_id for c in play.campaign.characters.values() if c.owner_id and not c.retired)
    return [c for owner_id in owners if (c := active(play, owner_id)) and c.owner_id == owner_id]


def named(play: Play, name: str, *, retired_too: bool = False) -> Character:
    """Any character that the asker knows of."""
    if mention := re.fullmatch(r"\s*<@!?([0-9]{1,20})>\s*", name):
        if (played := active(play, int(mention[1]))) and not played.is_npc:
            return played
        raise Refusal("That person has no character in play here. /character list shows who has.")
    known = play.viewer.characters()
    key = exact_key(without_hints(name))
    exact = [c for c in known if exact_key(c.name) == key]
    if len(exact) == 1:
        found = exact[0]
    else:
        candidates = handles(c for c in known if retired_too or not c.retired)
        _, found = pick(name, candidates, lambda entry: entry[0], "character", "/character list shows who is here.")
    if found.retired and not retired_too:
        raise Refusal(f"{found.name} is retired. /character restore brings a character back.")
    return found


def several(play: Play, names: str) -> list[Character]:
    found = {character.id: character for name in split_names(names) for character in [named(play, name)]}
    return list(found.values())


def split_names(names: str) -> list[str]:
    parts = [part.strip() for part in without_hints(names).split(",") if part.strip()]
    if not parts:
        raise Refusal("Name at least one character; part several with commas.")
    return parts


def acting(play: Play, name: str | None, *, retired_too: bool = False) -> Character:
    """The asker's active character, or the one they name: a player's own, or any for a GM."""
    if not name:
        if character := active(play, play.asker.user_id):
            return character
        if play.is_gm:
            raise Refusal("Name a character in the character option, or make an NPC with /character create.")
        raise Refusal(
            f"You have no character in {play.setup.name}. Enter one with /character create or /character import."
        )
    character = named(play, name, retired_too=retired_too)
    if not controls(play, character):
        raise Refusal(f"{character.name} is not your character. /character list shows yours.")
    return character


def for_gm(play: Play, name: str, doing: str) -> Character:
    """Rights come first, so that a player's error is the same whatever they name."""
    play.require_gm(doing)
    return named(play, name)


def still_acting(play: Play, character_id: int) -> Character:
    """For a button or a form, which may be used long after the character was picked."""
    character = play.campaign.characters[character_id]
    if not controls(play, character):
        raise Refusal("That is not your character any more.")
    if character.retired:
        raise Refusal(f"{character.name} is retired. /character restore brings a character back.")
    return character
