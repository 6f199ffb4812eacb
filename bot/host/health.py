"""The health check: the running bot reports its status on a loopback port, and `xboat health` reads it."""

import asyncio
import socket
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, closing

from bot.host.folder import DataFolder
from bot.host.problem import Problem

_TIMEOUT = 5
_HEALTHY, _UNHEALTHY = "+", "-"


@asynccontextmanager
async def status_server(folder: DataFolder, status: Callable[[], Awaitable[str]]) -> AsyncIterator[None]:
    """Answers health checks while the block runs. `status` describes a healthy bot, or raises Problem."""

    async def answer(_: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with closing(writer):
            try:
                writer.write(f"{_HEALTHY}{await status()}".encode())
            except Problem as problem:
                writer.write(f"{_UNHEALTHY}{problem}".encode())

    async with await asyncio.start_server(answer, "127.0.0.1", 0) as server:
        folder.health_port.write_text(str(server.sockets[0].getsockname()[1]))
        try:
            yield
        finally:
            folder.health_port.unlink(missing_ok=True)


def read_status(folder: DataFolder) -> str:
    """Returns the running bot's status, or raises Problem if it is not healthy."""
    if not folder.in_use():
        raise Problem(f"Xboat is not running on {folder.path}.\nStart it with `xboat`, or `docker compose up -d`.")
    try:
        with socket.create_connection(("127.0.0.1", int(folder.health_port.read_text())), _TIMEOUT) as connection:
            answer = connection.makefile(encoding="utf-8").read()
    except (OSError, ValueError):
        answer = ""
    if not answer.startswith(_HEALTHY):
        raise Problem(
            answer[1:] or "Xboat is starting, or does not answer.\nIf that lasts, read its log and restart it."
        )
    return answer[1:]
