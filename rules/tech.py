"""Tech levels: one overall for a civilisation or a single technology, and others by field."""

from dataclasses import dataclass

MAX_TL = 33
ERAS = {
    "Primitive": 0,
    "Industrial": 4,
    "Pre-Stellar": 7,
    "Early Stellar": 10,
    "Average Stellar": 12,
    "High Stellar": 15,
}


@dataclass(frozen=True, slots=True)
class Tech:
    name: str
    overall: int | None = None
    fields: tuple[tuple[str, int], ...] = ()


def era(level: int) -> str:
    return [name for name, lowest in ERAS.items() if level >= lowest][-1]
