"""Reads the arithmetic of a dice formula, such as `(2d6+1[dark]+broker)x10`. Every part is used or refused."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from rules.dice_terms import D66, Number, Pool, Product, Sum, Term
from rules.names import one_line
from rules.refusal import Refusal, quote, within
from rules.rolls import MAX_DICE, MAX_LABEL, MAX_SIDES, MAX_TERMS, Modifier, Source

MAX_NUMBER = 1_000_000
MAX_DEPTH = 5
MAX_NAMES = 5
EXAMPLES = "Try 2D, 3D-3, 2d6+1d4, 3d6kh2, D66 or (1D+2)x10."

# Finds what a typed name gives: a `Number` whose text is its proper name.
LookUp = Callable[[str], Number]

_PICK = r"(?:k[hl]?|d[hl])"
# A `d` that is dice, and not the first letter of a name such as `dex`.
DIE = rf"d(?=d?(?:[^a-z]|$|x[\s0-9(]|{_PICK}[0-9]))"
_POOL = re.compile(
    rf"""(?: (?P<count>[0-9]+) (?:d | (?P<gap>\s+){DIE}) | {DIE} )
    (?: (?P<destructive>d)(?![hl][0-9])
      | (?: (?P<second_gap>\s*) (?P<sides>[0-9]++(?!d(?![hl]))|%) )?
        (?: \s* (?P<pick>{_PICK}) \s* (?P<picked>[0-9]+) )? )""",
    re.VERBOSE | re.IGNORECASE,
)
_NUMBER = re.compile("[0-9]+")
_LABEL = re.compile(r"\[([^\[\]]*)\]")
_SIGNS = re.compile(r"[-+][-+\s]*")
_OPERATOR = re.compile(r"[*/÷]|x(?![a-z])|x(?=d)", re.IGNORECASE)
_OPEN, _CLOSE = re.compile(r"\("), re.compile(r"\)")
# One more word of a name, or its speciality in brackets. Names hold signs too: Air/Raft, J-Drive.
_WORD = re.compile(r"\s*\([^\W\d][^()]*\)|(?:[-/]|:?\s*)(?!x\b|x[0-9])[^\W\d_](?:[^\W\d_]|')*+", re.IGNORECASE)
_LONGEST_NAME = 6


class Unreadable(Refusal):
    """A formula that makes sense up to `rest`, and no further."""

    def __init__(self, text: str, rest: str) -> None:
        super().__init__(f"I can't read {quote(rest)} in {quote(text)}. {EXAMPLES}")
        self.rest = rest


@dataclass
class Reader:
    text: str
    look_up: LookUp
    position: int = 0
    terms: int = 0
    pools: list[Pool] = field(default_factory=list)
    names: list[str] = field(default_factory=list)

    def read(self) -> Sum:
        whole = self._sum(0)
        if rest := self.text[self.position :].strip():
            raise Unreadable(self.text, rest)
        within(max(self.terms, len(self.pools)), 1, MAX_TERMS, "The number of terms")
        within(sum(pool.count for pool in self.pools), 0, MAX_DICE, "The number of dice")
        # Brackets round the whole of it say nothing.
        while len(whole.parts) == 1 and whole.parts[0][0] > 0 and isinstance(inner := whole.parts[0][1], Sum):
            whole = Sum.of(list(inner.parts))
        return whole

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        found = pattern.match(self.text, len(self.text) - len(self.text[self.position :].lstrip()))
        if found:
            self.position = found.end()
        return found

    def _sum(self, depth: int) -> Sum:
        parts: list[tuple[int, Term]] = []
        while True:
            start = self.position
            signs = self._take(_SIGNS)
            if parts and not signs:
                return Sum.of(parts)
            self.terms += 1
            parts.append((_sign(signs), self._product(depth, start)))

    def _product(self, depth: int, start: int) -> Term:
        left = self._factor(depth, start)
        while operator := self._take(_OPERATOR):
            negative = _sign(self._take(_SIGNS)) < 0
            right = self._factor(depth, operator.start())
            right = _bracketed(Sum.of([(-1, right)])) if negative else right
            divides = operator[0] in "/÷"
            # Beside a plain number or a name, an x would be read back as a repeat or as a letter.
            keeps_x = operator[0] in "xX" and not isinstance(left, Number) and not self.names
            written = "/" if divides else "x" if keeps_x else "*"
            left = Product.of(left.text + written + right.text, left, right, divides=divides)
        return left

    def _factor(self, depth: int, start: int) -> Term:
        """Dice, a number, a name or brackets. `start` is where the sign before it stands, for a refusal."""
        if opened := self._take(_OPEN):
            if depth == MAX_DEPTH:
                raise Refusal(f"Brackets go at most {MAX_DEPTH} deep.")
            inner = self._sum(depth + 1)
            if self._take(_CLOSE):
                return _bracketed(inner)
            if rest := self.text[self.position :].strip():
                raise Unreadable(self.text, rest)
            raise Refusal(f"{quote(self.text[opened.start() :])} opens a bracket and does not close it.")
        if found := self._take(_POOL):
            return self._dice(found)
        if found := self._take(_NUMBER):
            value, label = within(int(found[0]), 0, MAX_NUMBER, "A number"), self._label()
            return Number(_labelled(found[0], label), Modifier(label, value, Source.TYPED))
        if self.text[self.position :].lstrip()[:1].isalpha():
            return self._name()
        raise Unreadable(self.text, self.text[start:].strip() or "(")

    def _label(self) -> str:
        label = one_line(found[1]) if (found := self._take(_LABEL)) else ""
        if len(label) > MAX_LABEL:
            raise Refusal(f"A label takes at most {MAX_LABEL} characters, and {quote(label)} has {len(label)}.")
        return label

    def _dice(self, found: re.Match[str]) -> Term:
        text = "".join(found[0].split()).lower().replace("d", "D", 2 if found["destructive"] else 1)
        could_be_target = not found["pick"] and self.text[found.end() : found.end() + 2] in ("", "+ ")
        if found["count"] and found["second_gap"] and not found["gap"] and could_be_target:
            dice, number = found[0].split()
            raise Refusal(f"What is {quote(number)}? For dice write {text}; for a target, end with {dice} {number}+.")
        count = within(int(found["count"] or 1), 1, MAX_DICE, "The number of dice")
        sides = within(100 if found["sides"] == "%" else int(found["sides"] or 6), 2, MAX_SIDES, "A die's sides")
        pick, kept = (found["pick"] or "").lower(), count
        if pick and sides == D66:
            raise Refusal("D66 is two dice read as tens and units, so none can be kept or dropped.")
        if pick.startswith("k"):
            kept = within(int(found["picked"]), 1, count, "The number of dice kept")
        elif pick:
            kept -= within(int(found["picked"]), 0, count - 1, "The number of dice dropped")
        self.pools.append(pool := Pool(_labelled(text, self._label()), count, sides, kept, pick not in ("kl", "dh")))
        return Product.of(pool.text, pool, Number("10", Modifier("", 10))) if found["destructive"] else pool

    def _name(self) -> Number:
        """The longest run of words that names something, so that `air/raft` is a skill and `dex-str` a difference."""
        within(len(self.names) + 1, 1, MAX_NAMES, "The number of skills and characteristics")
        ends = [self.position]
        while len(ends) <= _LONGEST_NAME and (word := _WORD.match(self.text, ends[-1])):
            ends.append(word.end())
        refusals: list[Refusal] = []
        for end in reversed(ends[1:]):
            try:
                number = self.look_up(self.text[self.position : end].strip())
            except Refusal as refusal:
                refusals.append(refusal)
            else:
                self.position = end
                self.names.append(number.text)
                return number
        raise refusals[-1] if refusals else Unreadable(self.text, self.text[self.position :].strip())


def _sign(signs: re.Match[str] | None) -> int:
    return -1 if signs and signs[0].count("-") % 2 else 1


def _bracketed(inner: Sum) -> Sum:
    return replace(inner, text=f"({inner.text})")


def _labelled(text: str, label: str) -> str:
    return f"{text}[{label}]" if label else text
