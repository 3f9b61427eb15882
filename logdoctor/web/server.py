"""Run the web app under uvicorn."""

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
SHUTDOWN_TIMEOUT_S = 3.0  # well within the 10 seconds that `docker stop` waits


def serve_forever(host: str, port: int, settings: Settings) -> None:
    settings.diagnoser()  # report invalid options now, and not at the first request
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        raise LogdoctorError(f"cannot listen on {host} port {port}: {error.strerror}") from error
    allowed_hosts = None
    if settings.gpu not in (None, "none"):  # reports will show this machine's state
        allowed_hosts = {*LOOPBACK_NAMES, host.lower(), socket.gethostname().lower()}
    address = f"[{host}]" if family == socket.AF_INET6 else host
    print(
        f"logdoctor: serving on http://{address}:{listener.getsockname()[1]}/",
        file=sys.stderr,
        flush=True,
    )
    logging.getLogger("python_multipart").setLevel(logging.ERROR)  # it warns about malformed forms
    app = create_app(settings, allowed_hosts)
    config = uvicorn.Config(app, log_level="warning", access_log=False, server_header=False)
    _Server(config).run(sockets=[listener])


class _Server(uvicorn.Server):
    """A server that drops any connections still open after the shutdown timeout.

    uvicorn alone waits for a stalled client for ever or, with its own timeout, logs a traceback.
    """

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        asyncio.get_running_loop().call_later(SHUTDOWN_TIMEOUT_S, self._drop_connections)
        await super().shutdown(sockets)

    def _drop_connections(self) -> None:
        for connection in list(self.server_state.connections):
            connection.transport.abort()
