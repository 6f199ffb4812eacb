"""Working out which skill a few typed words name."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import permutations

from rules.names import did_you_mean, nearest, words
from rules.refusal import Refusal, listing, quote
from rules.skills import Catalogue, Meaning, SkillName

_LONGEST_NAME = 6


@dataclass(frozen=True, slots=True)
class Term:
    """Consecutive words that together may name a skill or a keyword, or a single word that names nothing."""

    start: int
    words: tuple[str, ...]
    meanings: tuple[Meaning, ...]

    @property
    def key(self) -> str:
        return "".join(self.words)

    @property
    def text(self) -> str:
        return " ".join(self.words)


def split_terms(
    typed: Sequence[str], catalogue: Catalogue, is_keyword: Callable[[str], bool] = lambda key: False
) -> Iterator[Term]:
    """Group words into the longest possible terms, so that `jump drive` is not read as Drive."""
    start = 0
    while start < len(typed):
        for length in range(min(_LONGEST_NAME, len(typed) - start), 0, -1):
            run = tuple(typed[start : start + length])
            meanings = catalogue.meanings(run)
            if meanings or length == 1 or is_keyword("".join(run)):
                yield Term(start, run, tuple(meanings))
                start += length
                break


def name_skill(terms: Sequence[Term], catalogue: Catalogue, others: Sequence[str] = (), advice: str = "") -> SkillName:
    """Find the one skill that all the terms name. A refusal suggests close skills and `others`, or gives `advice`."""
    if unknown := [term for term in terms if not term.meanings]:
        suggestion = _suggest(unknown[0], terms, catalogue, others) or f" {advice}"
        raise Refusal(f"I don't know {quote(unknown[0].text)}.{suggestion}".strip())
    ranks: dict[SkillName, int] = {}
    for name, rank in _agreed(terms):
        ranks[name] = min(rank, ranks.get(name, rank))
    if not ranks:
        raise _disagreement(terms, catalogue)
    lowest = min(ranks.values())
    best = [name for name, rank in ranks.items() if rank == lowest]
    if len(best) > 1:
        typed = " ".join(term.text for term in terms)
        raise Refusal(f"{quote(typed)} could be {listing(map(str, best[:8]))}. Type more of it.")
    return best[0]


def find_skill(typed: str, catalogue: Catalogue) -> SkillName:
    """Find a listed skill or speciality by any of its spellings, or by a prefix that only it has."""
    if words(typed) == ("psi",):
        raise Refusal("PSI is not a skill. A GM assigns it, with /psi assign.")
    if not words(typed):
        raise Refusal("Name a skill, such as Recon.")
    return name_skill(list(split_terms(words(typed), catalogue)), catalogue)


def _agreed(terms: Sequence[Term]) -> Iterator[tuple[SkillName, int]]:
    """What the terms may mean together, with its rank. Of two terms, one is a skill and the other its speciality."""
    if len(terms) == 1:
        yield from ((meaning.name, meaning.rank) for meaning in terms[0].meanings if not meaning.needs_skill)
    for one, other in permutations(terms) if len(terms) == 2 else ():
        worst_first = sorted(one.meanings, key=lambda meaning: -meaning.rank)
        skills = {meaning.name.skill: meaning.rank for meaning in worst_first if not meaning.name.speciality}
        for meaning in other.meanings:
            if meaning.name.speciality and meaning.name.skill in skills:
                yield meaning.name, meaning.rank + skills[meaning.name.skill]


def _suggest(unknown: Term, terms: Sequence[Term], catalogue: Catalogue, others: Sequence[str]) -> str:
    names = catalogue.names()
    whole = " ".join(term.text for term in terms)
    by_last_part = {name.speciality or name.skill: str(name) for name in reversed(names)} | {o: o for o in others}
    understood = {str(meaning.name) for term in terms for meaning in term.meanings if meaning.whole}
    close = [name for name in nearest(whole, map(str, names), 80) if name not in understood]
    close = close or [by_last_part[key] for key in nearest(unknown.text, by_last_part, 75)]
    return did_you_mean(close)


def _disagreement(terms: Sequence[Term], catalogue: Catalogue) -> Refusal:
    named = [meaning.name.skill for term in terms for meaning in term.meanings if meaning.rank == 0]
    parts = listing((quote(term.text) for term in terms[:6]), "and")
    if len(named) == 1 and (specialities := catalogue.skills[named[0]].specialities):
        return Refusal(f"{parts} are not one skill. {named[0]} has {listing((s.name for s in specialities), 'and')}.")
    if len(terms) == 1:
        return Refusal(f"{parts} needs its skill in front of it.")
    return Refusal(f"{parts} are not one skill. Name just one.")
