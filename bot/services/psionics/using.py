"""Using a power."""

from dataclasses import dataclass, replace

from bot.services import limits
from bot.services.acting import acting, named
from bot.services.gate import RollView, Viewer
from bot.services.play import Play
from bot.services.psionics.powers import pick_known
from bot.services.psionics.shields import roll_against
from bot.services.psionics.status import KnownPower, awake_powers, no_psionics
from bot.services.rolling import awake_talents, entry, invoke, log, names_of
from bot.services.tasks import TaskOptions, read_for
from bot.store.records import LoggedRoll
from bot.store.state import Character
from rules.audience import Audience, Visibility
from rules.characteristics import MAX_SCORE
from rules.names import Unknown, loose_key, words
from rules.psionics import FAILURE_COST, TELEPATHY, power_attempt
from rules.refusal import Refusal, within
from rules.talents import with_talents
from rules.tasks import Task


@dataclass(frozen=True, slots=True)
class Effort:
    target: str | None
    boost: int
    extra: int
    talent: str | None
    options: TaskOptions
    visibility: Visibility | None


@dataclass(frozen=True, slots=True)
class Cost:
    spent: int
    left: int
    rating: int


@dataclass(frozen=True, slots=True)
class PowerUse:
    """The table gets the first part, the user the second too, and the GMs all of it."""

    character: str
    power: str
    target: str | None
    note: str
    roll: RollView | None
    public: bool = False

    cost: Cost | None = None
    extra: int = 0
    shield_held: bool = False

    shield: RollView | None = None
    remark: str = ""
    reply_to: int | None = None


def use(play: Play, name: str | None, power_name: str, effort: Effort) -> PowerUse:
    character = acting(play, name)
    usable = awake_powers(play, character)
    if character.psi is None or not usable:
        raise no_psionics(play, character)
    known = pick_known(power_name, usable)
    power = known.power
    target_name, target = _target(play, effort.target, mind=power.discipline == TELEPATHY)
    at_a_mind = power.discipline == TELEPATHY and target_name is not None and target != character
    boost, extra = within(effort.boost, 0, MAX_SCORE, "A boost"), within(effort.extra, 0, MAX_SCORE, "Extra points")
    if boost and not at_a_mind:
        raise Refusal(
            "A boost only helps a telepathic power against a target's shield. For range or weight, use extra."
        )
    # The boost is paid whether or not there is a shield, or the points left would tell.
    price = power.cost + extra + boost
    character.psi.require(price, power.name)
    task = read_for(play, [], "", effort.options)
    visibility = effort.visibility or (Visibility.TABLE if known.audience is Audience.TABLE else Visibility.PRIVATE)
    if visibility is Visibility.TABLE:
        play.require_table()
    title = f"{power.name} on {target_name}" if target_name else power.name
    check = _check(play, character, known, task, effort.talent, title, visibility)
    worked = check is None or bool(check.roll.success)
    psi = character.psi.spend(price if worked else FAILURE_COST)
    cost = Cost(character.psi.points - psi.points, psi.points, psi.rating)
    summary = f"{'Used' if worked else 'Failed at'} {title}: {psi.points} of {psi.rating} PSI points left"
    character = play.change(replace(play.campaign.characters[character.id], psi=psi), summary)
    shield = roll_against(play, character, boost, target) if worked and at_a_mind and target else None

    def seen_by(viewer: Viewer) -> PowerUse:
        seen = PowerUse(
            character.name, power.name, target_name, task.note, viewer.roll(check) if check else None, viewer.is_table
        )
        if not viewer.is_table:
            seen = replace(seen, cost=cost, extra=extra, shield_held=shield is not None and not shield.roll.success)
        if viewer.is_gm:
            remark = _unmatched(play, target_name) if at_a_mind and target_name and not target else ""
            seen = replace(
                seen, shield=viewer.roll(shield) if shield else None, remark=remark, reply_to=character.owner_id
            )
        return seen

    if visibility is Visibility.TABLE:
        for shown in filter(None, (character, target)):
            play.introduce(shown)
        play.post(seen_by(play.table))
    play.tell_gms(seen_by(play.gms))
    return seen_by(play.viewer)


def _target(play: Play, typed: str | None, *, mind: bool) -> tuple[str | None, Character | None]:
    """A character that the user knows of, or anything else by name. A near miss is refused: it would skip a shield."""
    if not typed:
        return None, None
    try:
        target = named(play, typed)
    except Unknown as unknown:
        if unknown.near:
            raise
        within_it = (
            c.name for c in play.viewer.characters() if set(words(c.name)) <= set(words(typed)) and not c.retired
        )
        if mind and (meant := next(within_it, None)):
            raise Refusal(f"Did you mean {meant}? Give that name alone, or describe someone else without it.") from None
        return limits.name(typed, "A target"), None
    return target.name, target


def _unmatched(play: Play, target: str) -> str:
    if any(loose_key(c.name) == loose_key(target) for c in play.campaign.characters.values()):
        return f"No shield was rolled, as the table has not met your NPC {target}. /sheet with share introduces them."
    return f"No shield was rolled, as {target} has no sheet."


def _check(
    play: Play,
    character: Character,
    known: KnownPower,
    task: Task,
    talent: str | None,
    title: str,
    visibility: Visibility,
) -> LoggedRoll | None:
    assert character.psi
    power = known.power
    if not known.rolled:
        if task.dms or task.edges or talent:
            raise Refusal(f"{power.name} needs no check in this campaign, so it takes no DM, edge or talent.")
        return None
    extras = with_talents(
        task, awake_talents(play, character), names_of(invoke(play, character, talent)), power.discipline
    )
    roll = power_attempt(power, known.level, character.psi, extras, play.rules).roll(play.dice)
    return log(
        play, replace(entry(play, character, "power", title, roll, task.note), visibility=visibility), tell_gms=False
    )
