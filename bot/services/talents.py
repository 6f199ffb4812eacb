"""Talents: written once by the GM, granted to many, and known to as few as the GM likes."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from bot.services import limits
from bot.services.acting import for_gm, named, several
from bot.services.notices import Line, Notice, notice
from bot.services.overview import short_of_talents
from bot.services.play import Play
from bot.services.psionics.status import all_powers
from bot.services.revealing import announce, tell_owner
from bot.services.suggestions import Suggestion, matching
from bot.store.state import Character, TalentGrant
from rules.audience import Audience
from rules.names import exact_key, loose_key, pick
from rules.refusal import Refusal, listing
from rules.talents import Effect, HeldTalent, Talent, read_effects


@dataclass(frozen=True, slots=True)
class TalentNews:
    character: str
    portrait: str | None
    held: HeldTalent
    public: bool
    reworded: bool = False


@dataclass(frozen=True, slots=True)
class TalentList:
    by_character: tuple[tuple[str, tuple[HeldTalent, ...]], ...]
    # These two are for GMs.
    unheld: tuple[Talent, ...] = ()
    short_of_talents: tuple[str, ...] = ()


def define(play: Play, name: str, description: str | None, effect: str | None) -> Notice:
    play.require_gm("write talents")
    before = _defined(play, name)
    talent = _written(play, before, name, description, effect)
    _store(play, talent)
    holders = _holders(play, talent.name)
    for character, audience in holders if talent != before else ():
        news = TalentNews(character.name, character.portrait, HeldTalent(talent, audience), public=False, reworded=True)
        tell_owner(play, character, audience, news)
    held = f"Held by {listing((c.name for c, _ in holders), 'and')}." if holders else "Give it with /talent grant."
    return notice(talent.name, *_details(talent), held)


def remove(play: Play, name: str) -> Notice:
    play.require_gm("write talents")
    talent = pick(name, play.setup.talents, lambda one: one.name, "talent", "/talent list shows them.")
    if holders := _holders(play, talent.name):
        raise Refusal(
            f"{talent.name} is held by {listing((c.name for c, _ in holders), 'and')}. Use /talent revoke first."
        )
    others = tuple(other for other in play.setup.talents if other is not talent)
    play.change_setup(replace(play.setup, talents=others), f"Removed the talent {talent.name}", Audience.GM)
    return notice(talent.name, "Removed.")


def grant(
    play: Play, names: str, name: str, description: str | None, effect: str | None, audience: Audience | None
) -> Notice:
    play.require_gm("grant talents")
    characters = several(play, names)
    before = _defined(play, name)
    talent = _written(play, before, name, description, effect)
    if before and talent != before and _holders(play, talent.name):
        raise Refusal(
            f"{talent.name} is already held, with other words or another effect. Grant it by name alone, "
            "or change it for everyone with /talent define."
        )
    _store(play, talent)
    told = []
    for character in characters:
        held = _audience(character, talent.name)
        if held is None:
            limits.room_for_one_more(len(character.talents), limits.TALENTS_PER_CHARACTER, "talents for one character")
        elif audience in (None, held):
            raise Refusal(f"{character.name} already has {talent.name}. /talent reveal changes who knows of it.")
        told.append(_give(play, character, talent, audience or Audience.OWNER))
    short = short_of_talents(play)
    owed = f"Still owed a starting talent: {', '.join(short[:20])}." if short else ""
    return notice(f"Granted {talent.name}", *_details(talent), *told, owed)


def reveal(play: Play, character_name: str, name: str, audience: Audience | None) -> Notice:
    """With no audience, one step wider."""
    character = for_gm(play, character_name, "reveal talents")
    held = _held(play, character, name)
    wider = Audience.OWNER if held.audience is Audience.GM and not character.is_npc else Audience.TABLE
    if (audience or wider) is held.audience:
        raise Refusal(f"The audience of {held.talent.name} is already {held.audience}.")
    return notice(held.talent.name, _give(play, character, held.talent, audience or wider))


def revoke(play: Play, character_name: str, name: str) -> Notice:
    character = for_gm(play, character_name, "revoke talents")
    held = _held(play, character, name)
    kept = tuple(grant for grant in character.talents if grant.name != held.talent.name)
    play.change(replace(character, talents=kept), f"Lost the talent {held.talent.name}", held.audience)
    done = notice(character.name, f"No longer has the talent {held.talent.name}.")
    tell_owner(play, character, held.audience, done)
    return done


def list_talents(play: Play, name: str | None) -> TalentList:
    viewer = play.viewer
    cast = (
        [named(play, name, retired_too=True)]
        if name
        else [c for c in viewer.characters() if c.talents and not c.retired]
    )
    cast.sort(key=lambda character: character.owner_id != play.asker.user_id)
    by_character = tuple((c.name, held) for c in cast if (held := viewer.talents(c)))
    if name or not play.is_gm:
        return TalentList(by_character)
    in_play = {one.talent.name for _, held in by_character for one in held}
    return TalentList(
        by_character, tuple(t for t in play.setup.talents if t.name not in in_play), short_of_talents(play)
    )


def suggest_defined(play: Play, typed: str, options: Mapping[str, str]) -> list[Suggestion]:
    play.require_gm("see unheld talents")
    return matching(typed, (Suggestion(talent.name, talent.effect_text) for talent in play.setup.talents))


def suggest_held(play: Play, typed: str, options: Mapping[str, str]) -> list[Suggestion]:
    held = play.viewer.talents(named(play, options.get("character", "")))
    return matching(typed, (Suggestion(one.talent.name, one.audience) for one in held))


def _defined(play: Play, name: str) -> Talent | None:
    key = loose_key(limits.name(name, "A talent's name"))
    return next((talent for talent in play.setup.talents if loose_key(talent.name) == key), None)


def _written(play: Play, before: Talent | None, name: str, description: str | None, effect: str | None) -> Talent:
    talent = before or Talent(limits.listable_name(name, "A talent's name"))
    if description is not None:
        talent = replace(talent, description=limits.text(description, limits.DESCRIPTION, "A description"))
    if effect is not None:
        typed = "" if exact_key(effect) == "none" else limits.text(effect, limits.DESCRIPTION, "An effect")
        talent = replace(talent, effects=_read_effects(play, typed))
    return talent


def _read_effects(play: Play, typed: str) -> tuple[Effect, ...]:
    """An effect may name a skill that is only on someone's sheet, but the sheets are read only if need be."""
    disciplines = {power.discipline for power in all_powers(play).values()}
    try:
        return read_effects(typed, play.catalogue, disciplines)
    except Refusal:
        own_skills = dict.fromkeys(held.name for c in play.campaign.characters.values() for held in c.sheet.skills)
        return read_effects(typed, play.catalogue.including(own_skills), disciplines)


def _store(play: Play, talent: Talent) -> None:
    if talent not in play.setup.talents:
        talents = {other.name: other for other in play.setup.talents} | {talent.name: talent}
        limits.room_for_one_more(len(talents) - 1, limits.TALENTS, "talents in a campaign")
        summary = f"Wrote the talent {talent.name}: {talent.effect_text or 'no effect on dice'}"
        play.change_setup(replace(play.setup, talents=tuple(talents.values())), summary, Audience.GM)


def _details(talent: Talent) -> tuple[Line, ...]:
    return talent.description, f"Effect: {talent.effect_text or 'none on dice'}."


def _audience(character: Character, talent: str) -> Audience | None:
    return next((grant.audience for grant in character.talents if grant.name == talent), None)


def _holders(play: Play, talent: str) -> list[tuple[Character, Audience]]:
    gifted = (character for character in play.campaign.characters.values() if character.talents)
    return [(c, audience) for c in gifted if (audience := _audience(c, talent))]


def _held(play: Play, character: Character, name: str) -> HeldTalent:
    advice = f"/talent list shows what {character.name} has."
    return pick(name, play.gms.talents(character), lambda one: one.talent.name, "talent on that sheet", advice)


def _give(play: Play, character: Character, talent: Talent, audience: Audience) -> Line:
    before = _audience(character, talent.name) or Audience.GM
    others = tuple(grant for grant in character.talents if grant.name != talent.name)
    # The same words for a grant as for a reveal, so that history does not betray how long it lay hidden.
    summary = f"Has the talent {talent.name} ({audience})"
    character = play.change(
        replace(character, talents=(*others, TalentGrant(talent.name, audience))), summary, audience
    )
    held = HeldTalent(talent, audience)
    return announce(
        play, character, before, audience, lambda public: TalentNews(character.name, character.portrait, held, public)
    )
