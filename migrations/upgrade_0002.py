"""Converts the JSON of schema 0001 and of version 1 of the campaign file."""

from typing import Any

MALFORMED = (KeyError, TypeError, AttributeError)
Upgrade: Any = None
