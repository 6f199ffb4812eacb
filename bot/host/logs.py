"""The log: plain lines on standard error, with no token and no request body at any level."""

import logging
import re
import time

# The address of a webhook or an interaction holds the token that posts through it.
_TOKEN_IN_ADDRESS = re.compile(r"(/(?:webhooks|interactions)/\d+/)[\w.-]+")


class RedactingFormatter(logging.Formatter):
    converter = staticmethod(time.gmtime)

    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s", "%Y-%m-%dT%H:%M:%SZ")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        line = _TOKEN_IN_ADDRESS.sub(r"\1[token]", super().format(record))
        return line.replace(self._token, "[token]") if self._token else line


def start_logging(level: str, token: str = "") -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(RedactingFormatter(token))
    # The level is for Xboat's own lines. Libraries print request bodies and stored rows at the lower ones.
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    logging.getLogger("bot").setLevel(level)
    logging.getLogger("discord.gateway").setLevel(max(logging.INFO, logging.getLogger("bot").level))
