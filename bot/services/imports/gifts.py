"""When a GM imports an export as a new character, what the last GM assigned comes too, by the usual commands."""

from collections.abc import Callable
from functools import partial

from pydantic import JsonValue, TypeAdapter, ValidationError

from bot.services import limits, talents
from bot.services.acting import handle_of
from bot.services.imports.written_gifts import Gifts, WrittenTalent
from bot.services.play import Play
from bot.services.psionics import assigning
from bot.services.wealth import set_wealth
from bot.store.state import Character
from rules.names import loose_key
from rules.refusal import Refusal, within

_Step = Callable[[Play, str], object]


def listed(gifts: dict[str, JsonValue]) -> tuple[str, ...]:
    return tuple(what for what, _ in _steps(gifts))


def give(play: Play, character: Character, gifts: dict[str, JsonValue]) -> list[str]:
    """A sentence for each that this campaign cannot take."""
    handle, skipped = handle_of(play, character), []
    for what, step in _steps(gifts):
        try:
            step(play, handle)
        except Refusal as refusal:
            skipped.append(f"Skipped {what}: {refusal}")
    return skipped


def _steps(assigned: dict[str, JsonValue]) -> list[tuple[str, _Step]]:
    try:
        gifts = TypeAdapter(Gifts).validate_python(assigned)
    except ValidationError:
        raise Refusal("That file's “assigned” is missing or damaged. Make a new one with /character export.") from None
    steps: list[tuple[str, _Step]] = []
    if wealth := gifts.wealth:
        credit = None if wealth.credit is None else str(wealth.credit)
        steps.append(
            (f"Wealth {wealth.rating}", partial(set_wealth, rating=wealth.rating, credit=credit, dm=wealth.dm))
        )
    within(len(gifts.talents), 0, limits.TALENTS_PER_CHARACTER, "One character's talents")
    steps += [(f"{one.name[: limits.NAME]} ({one.audience})", partial(_talent, talent=one)) for one in gifts.talents]
    if psi := gifts.psionics:
        within(len(psi.powers), 0, limits.POWERS_PER_CHARACTER, "One character's powers")
        assign = partial(assigning.assign, rating=psi.rating, audience=psi.audience)
        steps.append((f"PSI {psi.rating} ({psi.audience})", assign))
        for power in psi.powers:
            grant = partial(assigning.grant, power_name=power.name, level=power.level, audience=power.audience)
            steps.append((f"{power.name[: limits.NAME]} {power.level} ({power.audience})", grant))
    return steps


def _talent(play: Play, handle: str, talent: WrittenTalent) -> None:
    """This campaign's own talent of that name wins over the file's."""
    known = any(loose_key(one.name) == loose_key(talent.name) for one in play.setup.talents)
    description, effect = (None, None) if known else (talent.description, talent.effect or None)
    talents.grant(play, handle, talent.name, description, effect, talent.audience)
