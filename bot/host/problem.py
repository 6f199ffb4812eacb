"""The error for anything that the host can fix. It is printed without a traceback."""


class Problem(Exception):
    """Its text says what is wrong on the first line, and how to fix it on the rest."""
