"""The campaign's powers: the starter ones, and the GM's own."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from bot.services import limits
from bot.services.acting import acting, named
from bot.services.notices import Notice, notice
from bot.services.play import Play
from bot.services.psionics.status import KnownPower, all_powers, awake_powers, known_powers
from bot.services.suggestions import Suggestion, matching
from rules.audience import Audience
from rules.characteristics import MAX_SCORE
from rules.names import loose_key, pick
from rules.psionics import STARTER_POWERS, Power
from rules.refusal import Refusal, listing, within
from rules.rule_set import AVERAGE
from rules.task_strings import read_difficulty


@dataclass(frozen=True, slots=True)
class PowerWording:
    """As typed; None leaves a part as it is."""

    discipline: str | None
    difficulty: str | None
    cost: int | None
    description: str | None
    needs_check: bool | None


def find_power(play: Play, name: str) -> Power:
    """For GMs only: the list holds powers that nobody else has heard of."""
    return pick(name, all_powers(play).values(), lambda power: power.name, "power", "/psi define adds one.")


def pick_known(name: str, powers: tuple[KnownPower, ...]) -> KnownPower:
    return pick(name, powers, lambda known: known.power.name, "power on that sheet", "/psi status lists them.")


def define(play: Play, name: str, typed: PowerWording) -> Notice:
    play.require_gm("write powers")
    name = limits.name(name, "A power's name")
    powers = all_powers(play).values()
    power = next((power for power in powers if loose_key(power.name) == loose_key(name)), None)
    if typed.discipline:
        given = limits.listable_name(typed.discipline, "A discipline")
        discipline = next((p.discipline for p in powers if loose_key(p.discipline) == loose_key(given)), given)
        power = replace(power or Power(name, discipline, AVERAGE, 1), discipline=discipline)
    if power is None:
        raise Refusal(f"{name} is a new power, so give its discipline too, such as Telepathy.")
    if typed.difficulty:
        power = replace(power, target=read_difficulty(typed.difficulty, play.rules))
    if typed.cost is not None:
        power = replace(power, cost=within(typed.cost, 1, MAX_SCORE, "A power's cost"))
    if typed.description is not None:
        power = replace(power, description=limits.text(typed.description, limits.DESCRIPTION, "A description"))
    if typed.needs_check is not None:
        power = replace(power, needs_check=typed.needs_check)
    if power not in powers:
        others = tuple(other for other in play.setup.powers if other.name != power.name)
        limits.room_for_one_more(len(others), limits.POWERS, "house powers")
        play.change_setup(replace(play.setup, powers=(*others, power)), f"Wrote the power {power.name}", Audience.GM)
    check = play.rules.difficulty_label(power.target) if power.is_rolled(play.rules) else "no check"
    return notice(
        power.name, power.description, f"{power.discipline} · {check} · costs {power.cost}", "Give it with /psi grant."
    )


def remove(play: Play, name: str) -> Notice:
    play.require_gm("write powers")
    power = pick(name, play.setup.powers, lambda one: one.name, "house power")
    starter = any(power.name == other.name for other in STARTER_POWERS)
    holders = [
        c.name for c in play.campaign.characters.values() if any(p.name == power.name for p in play.gms.powers(c))
    ]
    if holders and not starter:
        raise Refusal(f"{power.name} is held by {listing(holders, 'and')}. Use /psi revoke first.")
    others = tuple(other for other in play.setup.powers if other is not power)
    play.change_setup(replace(play.setup, powers=others), f"Removed the house power {power.name}", Audience.GM)
    return notice(power.name, "Back to how it started." if starter else "Removed.")


def suggest_all(play: Play, typed: str, options: Mapping[str, str]) -> list[Suggestion]:
    play.require_gm("see the list of powers")
    return matching(typed, (Suggestion(power.name, power.discipline) for power in reversed(all_powers(play).values())))


def suggest_disciplines(play: Play, typed: str, options: Mapping[str, str]) -> list[Suggestion]:
    play.require_gm("see the list of powers")
    return matching(typed, map(Suggestion, dict.fromkeys(power.discipline for power in all_powers(play).values())))


def suggest_held(play: Play, typed: str, options: Mapping[str, str]) -> list[Suggestion]:
    held = known_powers(play, play.viewer, named(play, options.get("character", "")))
    return matching(typed, (Suggestion(known.power.name, known.audience) for known in held))


def suggest_usable(play: Play, typed: str, options: Mapping[str, str]) -> list[Suggestion]:
    usable = awake_powers(play, acting(play, options.get("character")))
    return matching(typed, (Suggestion(known.power.name, f"costs {known.power.cost}") for known in usable))
