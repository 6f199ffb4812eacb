"""Logging unexpected errors without logging anyone's secrets."""

import logging
import secrets
import sqlite3
import traceback

log = logging.getLogger(__name__)


def report(error: BaseException, doing: str) -> str:
    """Log where it broke, and give the code to find that by. The error's text may quote a secret, so is left out."""
    reference = secrets.token_hex(4).upper()
    causes = []
    cause: BaseException | None = error
    while cause is not None:
        causes.append(f"{''.join(traceback.format_tb(cause.__traceback__))}{type(cause).__name__}{_safe_detail(cause)}")
        cause = cause.__cause__
    log.error("Fault %s in %s\n%s", reference, doing, "\nwhich came from\n".join(causes))
    return reference


def _safe_detail(error: BaseException) -> str:
    if hasattr(error, "status") and hasattr(error, "code"):
        return f": status {error.status}, code {error.code}"
    if isinstance(error, sqlite3.Error):
        return f": {getattr(error, 'sqlite_errorname', '')}"
    return f": {error.strerror}" if isinstance(error, OSError) and error.strerror else ""
