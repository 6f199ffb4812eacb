"""Free dice, in Traveller's notation and the common one: `2D`, `3D-3`, `D66`, `1Dx10`, `3d6kh2`."""

import re
from dataclasses import dataclass, replace
from typing import Annotated

from rules.bounds import Text, accepted_by
from rules.names import plain
from rules.refusal import Refusal, quote, within
from rules.rolls import MAX_DICE, MAX_SIDES, MAX_TERMS, Dice, Modifier, Roll, Source, Throw, keep

MAX_LENGTH = 200
MAX_NUMBER = 1_000_000

_EXAMPLES = "Try 2D, 3D-3, 2d6+1d4, 3d6kh2, D66 or 1Dx10. A skill takes /check."
_TERM = re.compile(
    r"""(?P<signs>[-+\s]*)
    (?: (?P<count>[0-9]*) d (?P<sides>[0-9]+|%)? (?: (?P<pick>k[hl]?|d[hl]) (?P<picked>[0-9]+) )?
        (?: \s*[x*]\s* (?P<times>[0-9]+) )?
      | (?P<number>[0-9]+) )""",
    re.VERBOSE | re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class _Pool:
    count: int
    sides: int
    kept: int
    highest: bool
    factor: int
    notation: str

    def throw(self, dice: Dice) -> Throw:
        if self.sides == 66:
            faces = tuple(dice.randint(1, 6) for _ in range(2 * self.count))
            throw = Throw(faces, 10 * sum(faces[::2]) + sum(faces[1::2]))
        else:
            rolled = [dice.randint(1, self.sides) for _ in range(self.count)]
            throw = keep(rolled, self.kept, highest=self.highest, sides=self.sides)
        return replace(throw, value=throw.value * self.factor, notation=self.notation)


@dataclass(frozen=True, slots=True)
class Formula:
    text: str
    pools: tuple[_Pool, ...]
    modifiers: tuple[Modifier, ...]

    def roll(self, dice: Dice, *more: Modifier) -> Roll:
        throws = tuple(pool.throw(dice) for pool in self.pools)
        modifiers = self.modifiers + more
        return Roll(throws, modifiers, sum(t.value for t in throws) + sum(m.value for m in modifiers))


def read_formula(typed: str) -> Formula:
    """Every part of the text is used or refused; a plain number is a formula with no dice."""
    if len(typed) > MAX_LENGTH:
        raise Refusal(f"Dice take at most {MAX_LENGTH} characters, and this has {len(typed):,}.")
    text = plain(typed).strip()
    if not text:
        raise Refusal(f"Say which dice to roll. {_EXAMPLES}")
    pools: list[_Pool] = []
    modifiers: list[Modifier] = []
    written: list[str] = []
    position = 0
    while position < len(text):
        term = _TERM.match(text, position)
        if term is None or (position and not term["signs"].strip()):
            raise Refusal(f"I can't read {quote(text[position:])} in {quote(text)}. {_EXAMPLES}")
        sign = (-1) ** term["signs"].count("-")
        body = "".join(text[term.end("signs") : term.end()].split()).lower().replace("d", "D", 1)
        written.append(("-" if sign < 0 else "+" if written else "") + body)
        if term["number"]:
            modifiers.append(Modifier("", sign * within(int(term["number"]), 0, MAX_NUMBER, "A number"), Source.TYPED))
        else:
            pools.append(_pool(term, sign, written[-1]))
        position = term.end()
    within(len(written), 1, MAX_TERMS, "The number of terms")
    within(sum(pool.count for pool in pools), 0, MAX_DICE, "The number of dice")
    return Formula("".join(written), tuple(pools), tuple(modifiers))


FormulaText = Annotated[str, Text(MAX_LENGTH), accepted_by(read_formula)]


def _pool(term: re.Match[str], sign: int, notation: str) -> _Pool:
    count = within(int(term["count"] or 1), 1, MAX_DICE, "The number of dice")
    sides = within(100 if term["sides"] == "%" else int(term["sides"] or 6), 2, MAX_SIDES, "A die's sides")
    factor = sign * within(int(term["times"] or 1), 1, MAX_NUMBER, "A multiplier")
    pick = (term["pick"] or "").lower()
    if pick and sides == 66:
        raise Refusal("D66 is two dice read as tens and units, so none can be kept or dropped.")
    kept = count
    if pick.startswith("k"):
        kept = within(int(term["picked"]), 1, count, "The number of dice kept")
    elif pick:
        kept = count - within(int(term["picked"]), 0, count - 1, "The number of dice dropped")
    return _Pool(count, sides, kept, pick not in ("kl", "dh"), factor, notation)
