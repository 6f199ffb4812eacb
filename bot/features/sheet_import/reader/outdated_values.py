"""Drops the old values that a sheet shows beside new ones: `1 -> 2`, `6+2=8`, a starting and a final UPP."""

import re

from bot.features.sheet_import.reader.scores import ScoreSet
from rules.characteristics import write_upp
from rules.names import one_line
from rules.refusal import quote

_VALUE = r"(?:[0-9A-H]{6}|[0-9]{1,2}|[A-H])"
_REVISED = re.compile(
    rf"(?<![\w+])(?:(?:{_VALUE}(?: ?\([-+]?[0-3]\))? ?(?:→|>) ?){{1,6}}|[0-9]{{1,2}}(?: ?[-+] ?[0-9]){{1,6}} ?= ?)"
    rf"(?P<new>{_VALUE})(?!\w)"
)
_EARLIER = re.compile(r"\b(?:start(?:ing)?|initial|original|rolled|previous)\b", re.IGNORECASE)
_LATEST = re.compile(r"\b(?:final|current|now)\b", re.IGNORECASE)


def drop_old_values(text: str) -> tuple[str, list[str]]:
    """Return the text without its old values, and a note on each value dropped."""
    notes = []
    for found in _REVISED.finditer(text):
        lead = re.split(r"[0-9,;\n]", text[max(0, found.start() - 30) : found.start()])[-1]
        notes.append(f"Read {quote(one_line(lead + found[0]))} as {found['new']}.")
    return _REVISED.sub(r"\g<new>", text), notes


def drop_outdated_scores(sets: list[ScoreSet], text: str) -> tuple[list[ScoreSet], list[str]]:
    """Return the score sets that the sheet does not mark as outdated, and a note on each set dropped."""
    ends = [0, *(found.spans[-1][1] for found in sets)]
    leads = [
        " ".join(text[max(end, found.start - 60) : found.start].split()[-2:]) + " " + found.caption
        for end, found in zip(ends, sets, strict=False)
    ]
    kept = [found for found, lead in zip(sets, leads, strict=True) if not _EARLIER.search(lead)] or sets
    marked = [found for found, lead in zip(sets, leads, strict=True) if _LATEST.search(lead)]
    if marked and not any(_may_be_wounded(one, other) for one in marked for other in kept):
        kept = marked
    taken = {found.scores for found in kept}
    outdated = (write_upp(found.scores) for found in sets if found.scores not in taken)
    return kept, [f"Took {upp} to be earlier scores, and left them out." for upp in outdated]


def _may_be_wounded(one: ScoreSet, other: ScoreSet) -> bool:
    return one.scores[3:] == other.scores[3:] and sum(one.scores) < sum(other.scores)
