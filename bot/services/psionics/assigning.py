"""The GM's side: preparing ratings and powers unseen, revealing them, and looking after points."""

from dataclasses import dataclass, replace

from bot.services import limits
from bot.services.acting import for_gm, several
from bot.services.gate import own_view
from bot.services.notices import Line, Notice, notice
from bot.services.play import Play
from bot.services.psionics.powers import find_power, pick_known
from bot.services.psionics.status import KnownPower, known_powers
from bot.services.revealing import announce, tell_owner
from bot.store.state import Character
from rules.audience import Audience
from rules.characteristics import MAX_SCORE
from rules.psionics import RESTLESS_HOURS, PowerGrant, Psi
from rules.refusal import Refusal, within
from rules.sheets import MAX_LEVEL

_LONGEST_REST = 10_000


@dataclass(frozen=True, slots=True)
class Revelation:
    character: str
    portrait: str | None
    # Either may be absent, but not both.
    rating: int | None
    power: KnownPower | None
    public: bool


def assign(play: Play, name: str, rating: int, audience: Audience | None) -> Notice:
    character = for_gm(play, name, "assign PSI")
    rating = within(rating, 0, MAX_SCORE, "A PSI rating")
    psi = character.psi.with_rating(rating) if character.psi else Psi(rating, rating, Audience.GM)
    if psi.audience is not Audience.GM and audience is not Audience.GM:
        tell_owner(
            play, character, psi.audience, notice(character.name, f"PSI is now {rating}, with {psi.points} points.")
        )
    told = _set_rating(play, character, psi, audience or psi.audience)
    return notice(f"PSI {rating}", told, "" if psi.powers else "Next: give a power with /psi grant.")


def grant(play: Play, name: str, power_name: str, level: int | None, audience: Audience | None) -> Notice:
    character = for_gm(play, name, "grant powers")
    psi, power = _psi_of(character), find_power(play, power_name)
    others = tuple(held for held in psi.powers if held.name != power.name)
    limits.room_for_one_more(len(others), limits.POWERS_PER_CHARACTER, "powers for one character")
    if level is None:
        siblings = (k.level for k in known_powers(play, play.gms, character) if k.power.discipline == power.discipline)
        level = next(siblings, 0)
    before = next((held.audience for held in psi.powers if held.name == power.name), Audience.GM)
    granted = PowerGrant(power.name, within(level, 0, MAX_LEVEL, "A level"), audience or before)
    if granted.audience is not Audience.GM:
        tell_owner(play, character, before, notice(character.name, f"{power.discipline} is now level {level}."))
    told = _set_power(play, character, replace(psi, powers=(*others, granted)), granted, before)
    return notice(f"{power.name} · {power.discipline} {level}", told)


def reveal(play: Play, name: str, power_name: str | None, audience: Audience) -> Notice:
    character = for_gm(play, name, "reveal psionics")
    psi = _psi_of(character)
    known = pick_known(power_name, known_powers(play, play.gms, character)) if power_name else None
    what, before = (known.power.name, known.audience) if known else (f"PSI {psi.rating}", psi.audience)
    if before is audience:
        raise Refusal(f"The audience of {what} is already {audience}. Name another in the audience option.")
    if known is None:
        return notice(what, _set_rating(play, character, psi, audience))
    shown = next(replace(held, audience=audience) for held in psi.powers if held.name == what)
    powers = tuple(shown if held.name == what else held for held in psi.powers)
    return notice(what, _set_power(play, character, replace(psi, powers=powers), shown, before))


def revoke(play: Play, name: str, power_name: str | None) -> Notice:
    character = for_gm(play, name, "revoke psionics")
    psi = _psi_of(character)
    if power_name:
        known = pick_known(power_name, known_powers(play, play.gms, character))
        left: Psi | None = replace(psi, powers=tuple(held for held in psi.powers if held.name != known.power.name))
        summary, audience = f"Lost the power {known.power.name}", known.audience
    else:
        left, summary, audience = None, "Lost all psionics", psi.audience
    play.change(replace(character, psi=left), summary, audience)
    done = notice(character.name, f"{summary}.")
    tell_owner(play, character, audience, done)
    return done


def rest(play: Play, hours: int, names: str | None) -> Notice:
    play.require_gm("declare rest")
    hours = within(hours, 1, _LONGEST_REST, "The hours of rest")
    resting = several(play, names) if names else list(play.campaign.characters.values())
    lines = [
        _set_points(play, character, rested, f"Rested {hours} h")
        for character in resting
        if character.psi and (rested := character.psi.rested(hours)) != character.psi
    ]
    nobody = f"Nobody regained a point. Each hour after the first {RESTLESS_HOURS} restores one, up to the rating."
    return notice(f"{hours} h of rest", *(lines or [nobody]))


def set_points(play: Play, name: str, points: int) -> Notice:
    character = for_gm(play, name, "set PSI points")
    psi = _psi_of(character)
    return notice(
        "PSI points",
        _set_points(play, character, replace(psi, points=within(points, 0, psi.rating, "Points")), "Set by the GM"),
    )


def _psi_of(character: Character) -> Psi:
    if character.psi is None:
        raise Refusal(
            f"{character.name} has no PSI rating. Give one with /psi assign; it stays hidden until you reveal it."
        )
    return character.psi


def _set_points(play: Play, character: Character, psi: Psi, why: str) -> str:
    summary = f"{why}: {psi.points} of {psi.rating} PSI points"
    # Points tell of private uses, so even a famous psion's are not the table's to read.
    audience = Audience.GM if psi.audience is Audience.GM else Audience.OWNER
    play.change(replace(character, psi=psi), summary, audience)
    tell_owner(play, character, audience, notice(character.name, f"{summary}."))
    return f"{character.name}: {psi.points} of {psi.rating} points"


def _set_rating(play: Play, character: Character, psi: Psi, audience: Audience) -> Line:
    if audience is Audience.GM and any(held.audience is not Audience.GM for held in psi.powers):
        raise Refusal(f"{character.name} has a revealed power, so the rating cannot be hidden. Hide the power first.")
    play.change(replace(character, psi=replace(psi, audience=audience)), f"PSI {psi.rating} ({audience})", audience)
    return announce(
        play,
        character,
        psi.audience,
        audience,
        lambda public: Revelation(character.name, character.portrait, psi.rating, None, public),
    )


def _set_power(play: Play, character: Character, psi: Psi, power: PowerGrant, before: Audience) -> Line:
    """The first power to come to light brings the rating with it."""
    first = psi.audience is Audience.GM and power.audience is not Audience.GM
    psi = replace(psi, audience=power.audience) if first else psi
    summary = f"Has the power {power.name}, level {power.level}{f', and PSI {psi.rating}' * first} ({power.audience})"
    changed = play.change(replace(character, psi=psi), summary, power.audience)

    def news(public: bool) -> Revelation:
        viewer = play.table if public else own_view(play.campaign, changed)
        known = next(k for k in known_powers(play, viewer, changed) if k.power.name == power.name)
        return Revelation(changed.name, changed.portrait, psi.rating if first else None, known, public)

    return announce(play, changed, before, power.audience, news)
