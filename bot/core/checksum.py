"""A short stand-in for a text."""

from zlib import crc32


def checksum(text: str) -> int:
    """Identify a text within an id or an option's value, which has no room for the text itself."""
    return crc32(text.strip().encode(errors="replace"))
