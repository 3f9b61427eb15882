"""Starting the server."""

from __future__ import annotations

import asyncio
import logging
import socket
import sys

import uvicorn

from logdoctor.errors import LogdoctorError
from logdoctor.web.app import create_app
from logdoctor.web.submission import Settings

LOOPBACK_NAMES = ("localhost", "127.0.0.1", "::1")
GRACE = 3.0  # seconds for requests to finish: well within the 10 that `docker stop` waits


class _Server(uvicorn.Server):
    """uvicorn waits for a stalled client for ever or, given a timeout, logs a traceback."""

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        asyncio.get_running_loop().call_later(GRACE, self._hang_up)
        await super().shutdown(sockets)

    def _hang_up(self) -> None:
        for connection in list(self.server_state.connections):
            connection.transport.abort()


def serve_forever(host: str, port: int, settings: Settings) -> None:
    settings.diagnoser()  # a mistake in the options shows now, and not at the first request
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        raise LogdoctorError(f"cannot listen on {host} port {port}: {error.strerror}") from error
    shows_own_state = settings.gpu not in (None, "none")
    names = (
        {*LOOPBACK_NAMES, host.lower(), socket.gethostname().lower()} if shows_own_state else None
    )
    address = f"[{host}]" if family == socket.AF_INET6 else host
    print(
        f"logdoctor: serving on http://{address}:{listener.getsockname()[1]}/",
        file=sys.stderr,
        flush=True,
    )
    logging.getLogger("python_multipart").setLevel(logging.ERROR)  # it warns of a broken form
    config = uvicorn.Config(
        create_app(settings, names), log_level="warning", access_log=False, server_header=False
    )
    _Server(config).run(sockets=[listener])
