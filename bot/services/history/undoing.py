"""Taking one change back: only its own parts, and only while nothing later rests on them."""

from dataclasses import replace

from bot.services import limits
from bot.services.characters import checked_name, with_skills
from bot.services.edits import differences, is_announced
from bot.services.fights.bodies import Body
from bot.services.fights.wounds import Hurt, update_fights
from bot.services.flows.engine import release_retired
from bot.services.history.pages import controlled, history_of, may_undo
from bot.services.history.parts import PLAYERS_OWN, PSIONIC, Kind, Part, differing, reverted, touched_by
from bot.services.notices import Notice, notice
from bot.services.play import Play
from bot.services.psionics.status import all_powers
from bot.services.revealing import tell_owner
from bot.store.history import Change
from bot.store.state import Character
from rules.audience import Audience
from rules.refusal import Refusal, listing, within
from rules.wounds import PHYSICAL

_UNDID = "Undid: "
_REDID = "Redid: "


async def undo(play: Play, character_id: int, key: str) -> Notice:
    now = controlled(play, character_id)
    history = history_of(play, now)
    change = await history.find(key)
    if change is None or not may_undo(play, change):
        raise Refusal("That change is not one that you can undo. /character history shows those that are.")
    later = await history.since(key)
    if any(one.undoes == key for one in later):
        raise Refusal("That change has been undone already. /character history shows where things stand.")
    assert change.before and change.after
    parts = touched_by(change)
    _require_untouched(parts, differing(change.after, now), later)
    after = _checked(play, now, change.before, parts)
    summary = _summary(change.summary)
    audience = _audience(change, now, parts)
    play.change(after, summary, audience, undoes=key)
    release_retired(play)
    if after.sheet.wounds != now.sheet.wounds:
        harm = Hurt(now, after, "undo", 0).seen_by(play, play.table)
        if play.is_gm and harm.condition is not harm.was and play.table.knows(after):
            play.post(harm)
        update_fights(play, Body(after), after)
    if is_announced(play, now):
        return notice(f"{after.name}'s sheet changed: an undo", *_in_the_open(now, after), public=True)
    done = notice(after.name, summary)
    if any(part.kind not in PLAYERS_OWN for part in parts):
        tell_owner(play, after, audience, done)
    return done


def _require_untouched(parts: set[Part], moved: set[Part], later: list[Change]) -> None:
    """A later change that has itself been undone does not count, and nor does its undoing."""
    keys, cancelled = {change.key for change in later}, set()
    for change in later:
        if change.key in cancelled:
            continue
        if change.undoes in keys:
            cancelled.add(change.undoes)
        else:
            moved = moved | touched_by(change)
    if clashes := sorted(map(str, parts & moved)):
        raise Refusal(
            f"That can't be undone, because a later change touched {listing(clashes[:5], 'and')}. "
            "Undo the later one first in /character history, or set what you want directly."
        )


def _checked(play: Play, now: Character, old: Character, parts: set[Part]) -> Character:
    after = reverted(now, old, parts)
    after = replace(after, sheet=with_skills(after.sheet, after.sheet.skills))
    if after.name != now.name or after.owner_id != now.owner_id:
        checked_name(play, after.name, after.id)
    if after.is_hidden_npc and after.name != now.name:
        after = replace(after, appeared=False)
    if after.opened and not after.is_npc:
        raise Refusal(f"{after.name} is a player's character now, whose sheet is always open.")
    if after.opened:
        after = replace(after, appeared=True)
    if now.psi is None and after.psi is None and any(part.kind in (*PSIONIC, Kind.POWER) for part in parts):
        raise Refusal(f"{now.name} has no PSI rating now. Undo its loss first, in /character history.")
    if now.psi and after.psi is None and any(Part(Kind.POWER, p.name) not in parts for p in now.psi.powers):
        raise Refusal(f"{now.name} has since been given a power. Take it away first, with /psi revoke.")
    _require_sound_grants(play, after)
    return after


def _require_sound_grants(play: Play, character: Character) -> None:
    psi, talents = character.psi, {talent.name for talent in play.setup.talents}
    powers = psi.powers if psi else ()
    for grant in character.talents:
        if grant.name not in talents:
            raise Refusal(f"The talent {grant.name} no longer exists. Write it again with /talent define, then undo.")
    for power in powers:
        if power.name not in all_powers(play):
            raise Refusal(f"The power {power.name} no longer exists. Write it again with /psi define, then undo.")
    if psi and psi.audience is Audience.GM and any(power.audience is not Audience.GM for power in powers):
        raise Refusal("That would leave a known power with a hidden rating. Use /psi reveal on one or the other first.")
    within(len(character.talents), 0, limits.TALENTS_PER_CHARACTER, "One character's talents")
    within(len(powers), 0, limits.POWERS_PER_CHARACTER, "One character's powers")


def _audience(change: Change, now: Character, parts: set[Part]) -> Audience:
    """No wider than the change, nor than what it touched is today: that may have been hidden again since."""
    audiences = [change.audience]
    if now.psi and any(part.kind in (*PSIONIC, Kind.POWER) for part in parts):
        audiences.append(now.psi.audience)
    return min(audiences, key=list(Audience).index)


def _summary(of: str) -> str:
    return _REDID + of.removeprefix(_UNDID) if of.startswith(_UNDID) else _UNDID + of.removeprefix(_REDID)


def _in_the_open(before: Character, after: Character) -> list[str]:
    """Worked out afresh, since a summary was written for the owner's eyes."""
    found = differences(before, after)
    wounds = zip(PHYSICAL, before.sheet.wounds, after.sheet.wounds, strict=True)
    found += [f"Damage to {characteristic} {a} → {b}" for characteristic, a, b in wounds if a != b]
    if before.retired != after.retired:
        found.append("Retired" if after.retired else "Back in play")
    return found
