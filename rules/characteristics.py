"""The six characteristics, and the UPP that writes them."""

import re
from enum import StrEnum
from typing import Annotated

from rules.bounds import Range
from rules.names import plain
from rules.refusal import Refusal, quote


class Characteristic(StrEnum):
    STR = "STR"
    DEX = "DEX"
    END = "END"
    INT = "INT"
    EDU = "EDU"
    SOC = "SOC"


class Means(StrEnum):
    """What a task may use in place of a characteristic. It is no part of the UPP, and a character may lack it."""

    WEALTH = "Wealth"


WEALTH = Means.WEALTH
CHARACTERISTICS = tuple(Characteristic)
FULL_NAMES = {
    "strength": Characteristic.STR,
    "dexterity": Characteristic.DEX,
    "endurance": Characteristic.END,
    "intelligence": Characteristic.INT,
    "intellect": Characteristic.INT,
    "education": Characteristic.EDU,
    "social": Characteristic.SOC,
    "socialstanding": Characteristic.SOC,
}
BY_NAME = {c.lower(): c for c in CHARACTERISTICS} | FULL_NAMES
IN_TASKS: dict[str, Characteristic | Means] = {**BY_NAME, WEALTH.lower(): WEALTH}

DIGITS = "0123456789ABCDEFGHJKLMNPQRSTUVWXYZ"
MAX_SCORE = len(DIGITS) - 1

SCORE = Range(0, MAX_SCORE)
Score = Annotated[int, SCORE]
Scores = tuple[Score, Score, Score, Score, Score, Score]

_EXAMPLE = "Give STR DEX END INT EDU SOC, such as 879775 or 10 9 12 5 6 8. Or type random."


def write_upp(scores: Scores) -> str:
    return "".join(DIGITS[score] for score in scores)


def read_upp(typed: str) -> tuple[Scores, int | None]:
    """The six scores, and the PSI suffix if there is one."""
    text = re.sub(r"^UPP\W*", "", plain(typed).strip().upper())
    parts = re.findall(r"[^\s,;/-]+", text)
    psi = [parts.pop()] if len(parts) in (2, 7) and re.search(r"-\s*\w+$", text) else []
    if len(parts) < len(CHARACTERISTICS) and len("".join(parts[:1])) > 2:
        parts = list("".join(parts))
    if len(parts) != len(CHARACTERISTICS):
        raise Refusal(f"The UPP {quote(typed)} needs six scores, and has {len(parts)}. {_EXAMPLE}")
    a, b, c, d, e, f = (_score(part, typed) for part in parts)
    return (a, b, c, d, e, f), _score(psi[0], typed) if psi else None


def _score(part: str, typed: str) -> int:
    if re.fullmatch("[0-9]{2}", part) and int(part) <= MAX_SCORE:
        return int(part)
    if len(part) == 1 and part in DIGITS:
        return DIGITS.index(part)
    raise Refusal(
        f"{quote(part)} in the UPP {quote(typed)} is not a score. "
        f"Scores run from 0 to {MAX_SCORE}: 0-9, then A for 10 up to Z, without I and O."
    )
