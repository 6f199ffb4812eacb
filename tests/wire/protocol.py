"""Ids, users and errors, as Discord writes them."""

import time
from itertools import count

APPLICATION_ID = 900_000_000_000_000_001
LONG_AGO = "2024-01-01T00:00:00+00:00"
UPLOAD_LIMIT = 10 * 2**20

# Ids hold their time, and discord.py reads an interaction's age from its id.
_ids = count((int(time.time() * 1000) - 1_420_070_400_000) << 22, 1 << 22)


def snowflake():
    return next(_ids)


def user_payload(id, name, **more):
    return {"id": str(id), "username": name, "global_name": name, "discriminator": "0", "avatar": None, **more}


BOT_USER = user_payload(APPLICATION_ID, "Xboat", bot=True)


class Refused(Exception):
    """An error response: its HTTP status, and Discord's own code."""

    def __init__(self, status, code, message):
        self.status = status
        self.body = {"code": code, "message": message}
