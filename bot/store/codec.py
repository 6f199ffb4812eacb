"""Frozen records to JSON and back.

Defaults are left out of the JSON, so a field with a default can be added freely. Renaming a field or changing a default
changes what stored data means, and takes a migration.
"""

from functools import cache
from typing import Any, TypeVar

from pydantic import TypeAdapter

T = TypeVar("T")


@cache
def _adapter(kind: type) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def encode(record: object) -> str:
    kind: type = type(record)
    return _adapter(kind).dump_json(record, exclude_defaults=True).decode()


def decode(kind: type[T], data: str | bytes) -> T:
    hashable: type = kind
    record: T = _adapter(hashable).validate_json(data)
    return record
