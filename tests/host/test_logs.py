import logging

from bot.host.logs import RedactingFormatter


def test_no_token_survives_in_a_message_or_a_traceback():
    error = OSError("POST /api/v10/webhooks/12/hook-secret_1?wait=1 and /interactions/34/reply.secret/callback")
    record = logging.makeLogRecord({"msg": "Sent %s", "args": ("Bot bot-secret",), "exc_info": (OSError, error, None)})
    line = RedactingFormatter("bot-secret").format(record)
    assert "secret" not in line
    assert "/webhooks/12/[token]?wait=1 and /interactions/34/[token]/callback" in line
