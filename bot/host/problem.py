"""The one error that a host is shown without a traceback."""


class Problem(Exception):
    """Its text says what is wrong on the first line, and how to fix it on the rest."""
