"""History: a typed event for everything that happens to a record, with the changes that it made, part by part."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import MISSING, fields
from typing import Annotated, Any, ClassVar, TypeVar

from pydantic import JsonValue

from bot.core.campaign import Campaign
from bot.core.codec import Invalid, Moment, PlainWords, RecordId, Serial, Tagged, UserId, parse, to_data
from bot.core.frozen import Frozen
from bot.core.model import Character
from bot.core.records import RECORDS, Part, Record
from bot.store import events
from bot.store.database import Write
from rules.audience import Audience, narrowest
from rules.bounds import Count, Text, Title
from rules.refusal import Refusal, listing

R = TypeVar("R", bound=Record)

EVENTS: dict[str, type["Event"]] = {}


class Event(Frozen):
    """What happened. `says` is its line in history, as a format string over its fields."""

    kind: ClassVar[str]
    says: ClassVar[str]
    undoable: ClassVar[bool]

    def __init_subclass__(cls, kind: str, says: str = "", undoable: bool = True) -> None:
        super().__init_subclass__()
        cls.kind, cls.says, cls.undoable = kind, says, undoable
        if EVENTS.setdefault(kind, cls) is not cls:
            raise TypeError(f"Two events are of the kind {kind}")

    def __str__(self) -> str:
        return self.says.format_map(vars(self))


AnyEvent = Annotated[Event, Tagged(EVENTS)]


class Described(Event, kind="described", says="{text}"):
    """An event of which only a sentence is known."""

    text: Annotated[str, Text(100_000)]


class Undone(Event, kind="undone"):
    event: AnyEvent
    # It undid an undo.
    redone: bool = False

    def __str__(self) -> str:
        return f"{'Redid' if self.redone else 'Undid'}: {self.event}"


class Change(Frozen):
    """One part of one record, before and after, as JSON. None is the field's default, or the lack of that item."""

    record: PlainWords
    id: RecordId
    field: Title
    key: Title = ""
    before: JsonValue = None
    after: JsonValue = None

    @property
    def address(self) -> tuple[str, int, str, str]:
        return self.record, self.id, self.field, self.key

    @property
    def part(self) -> Part | None:
        """None if the record's feature has been taken out."""
        found = RECORDS[self.record].declared.get(self.field) if self.record in RECORDS else None
        return found if isinstance(found, Part) else None


class HistoryEntry(Frozen):
    # Random, since a gap in serial numbers would betray a secret change.
    key: PlainWords
    at: Moment
    user_id: UserId | None
    # Who may read the event. The changes are never shown.
    audience: Audience
    event: AnyEvent
    changes: Annotated[tuple[Change, ...], Count(1000)] = ()
    character_id: RecordId | None = None
    participant_id: RecordId | None = None
    # The character's player at the time.
    owner_id: UserId | None = None
    # The key of the entry that this one took back.
    undoes: PlainWords | None = None
    # The number of the roll that brought it about.
    roll: Serial | None = None

    @property
    def can_be_undone(self) -> bool:
        # Erasing a user can leave a change from nobody to nobody.
        real = any(change.before != change.after for change in self.changes)
        return self.event.undoable and real and all(change.part for change in self.changes)


def adding(campaign_id: int, entry: HistoryEntry, data: str) -> Write:
    names = ("key", "character_id", "participant_id", "user_id", "undoes", "roll")
    row = {name: getattr(entry, name) for name in names}
    row |= {"campaign_id": campaign_id, "kind": entry.event.kind, "audience": entry.audience.value, "data": data}
    return Write(events.ADD, row)


def parts_of(record: Record | None, names: set[str] | None = None) -> dict[tuple[str, str], Any]:
    """The JSON of each tracked part that is not at its default, by field and key."""
    if record is None:
        return {}
    found: dict[tuple[str, str], Any] = {}
    for name, value in to_data(record, names).items():
        if isinstance(part := record.declared.get(name), Part):
            items = zip(part.keys(getattr(record, name)), value, strict=True) if part.keys else [("", value)]
            found |= {(name, str(key)): item for key, item in items}
    return found


def changes_between(old: Record | None, new: Record | None) -> list[Change]:
    either = new or old
    assert either
    tracked = (name for name, mark in either.declared.items() if isinstance(mark, Part))
    names = {name for name in tracked if not (old and new) or getattr(old, name) != getattr(new, name)}
    if not names:
        return []
    before, after = parts_of(old, names), parts_of(new, names)
    return [
        Change(either.kind, either.id, *part, before.get(part), after.get(part))
        for part in before | after
        if before.get(part) != after.get(part)
    ]


def audience_of(change: Change, record: Record, campaign: Campaign) -> Audience:
    """Who may know of a change: those who may see that part as it now is, or as it was if it is gone."""
    part, item = change.part, change.before if change.after is None else change.after
    assert part
    audiences = [part.audience, getattr(record, "audience", Audience.TABLE)]
    if isinstance(item, dict) and "audience" in item:
        audiences.append(Audience(str(item["audience"])))
    character = campaign.get(Character, record.subject[0])
    if part.like_scores and character and character.is_hidden_npc:
        audiences.append(Audience.GM)
    return narrowest(audiences)


def reverted(campaign: Campaign, entry: HistoryEntry, later: list[HistoryEntry]) -> Iterator[tuple[Record | None, ...]]:
    """Each record that the entry changed, as it is now and as it would be without that. None is no record.

    It is refused if any of the `later` entries, which come newest first, rests on it.
    """
    by_record: dict[tuple[type[Record], int], list[Change]] = defaultdict(list)
    for change in entry.changes:
        by_record[RECORDS[change.record], change.id].append(change)
    touched = {change.address for one in _still_standing(later) for change in one.changes}
    for (kind, record_id), changes in by_record.items():
        now = campaign.get(kind, record_id)
        parts = parts_of(now)
        clashes = [c for c in changes if c.address in touched or parts.get((c.field, c.key)) != c.after]
        _refuse_for(kind, [(c.field, c.key) for c in clashes])
        before = {(change.field, change.key): change.before for change in changes}
        if (record := with_parts(kind, record_id, now, before)) is None:
            # The entry made the record, so it goes, unless it has gained a part since.
            _refuse_for(kind, parts.keys() - before.keys())
        yield now, record


def with_parts(kind: type[R], record_id: int, record: R | None, parts: Mapping[tuple[str, str], Any]) -> R | None:
    """The record with these parts set. None if that leaves it without a field that it needs."""
    untracked = {name for name, mark in kind.declared.items() if not isinstance(mark, Part)}
    data = to_data(record, untracked) if record else {}
    data["id"] = record_id
    for (name, key), value in (parts_of(record) | dict(parts)).items():
        if value is not None:
            data[name] = [*data.get(name, ()), value] if key else value
    if any(field.default is MISSING and field.name not in data for field in fields(kind)):
        return None
    try:
        return parse(kind, data)
    except Invalid as why:
        raise Refusal(f"That would go beyond a limit, so nothing was changed. In {why}") from None


def _still_standing(later: list[HistoryEntry]) -> Iterator[HistoryEntry]:
    """An entry that has itself been undone does not count, and nor does its undoing."""
    keys, cancelled = {entry.key for entry in later}, set()
    for entry in later:
        if entry.key in cancelled:
            continue
        if entry.undoes in keys:
            cancelled.add(entry.undoes)
        else:
            yield entry


def _refuse_for(kind: type[Record], clashes: Iterable[tuple[str, str]]) -> None:
    if labels := sorted(f"{getattr(kind.declared[name], 'label', name)} {key}".strip() for name, key in clashes):
        raise Refusal(
            f"That can't be undone, because a later change touched {listing(labels[:5], 'and')}. "
            "Undo the later one first in /character history, or set what you want directly."
        )
