"""The helper process's entry point, and the server that answers requests from `helper.Helper`."""

from __future__ import annotations

import contextlib
import importlib
import os
import select
import signal
import socket
from collections.abc import Iterator, Mapping
from pathlib import Path

import psutil

from logdoctor.inprocess.helper import MAX_MESSAGE_BYTES, REDIRECT, RESTORE, STREAMS, file_identity
from logdoctor.probe.journal import remove_folder

START_TIMEOUT_S = 10
READ_TIMEOUT_S = 5.0
POLL_INTERVAL_S = 0.05


class Request:
    """One line from the job, which is waiting for the reply."""

    def __init__(self, connection: socket.socket, text: str) -> None:
        self.command, _, self.argument = text.partition(" ")
        self._connection = connection

    def reply(self, text: str = "") -> None:
        with contextlib.suppress(OSError), self._connection:
            self._connection.sendall(os.fsencode(f"{text}\n"))

    def reply_with_descriptors(self, descriptors: Mapping[int, int]) -> None:
        """Send descriptors to the job, keyed by the number of the stream that each replaces."""
        text = " ".join(map(str, descriptors)) + "\n"
        with contextlib.suppress(OSError), self._connection:
            socket.send_fds(self._connection, [text.encode()], list(descriptors.values()))


class Server:
    """Listens for the job's requests, and holds its original streams as descriptors 1 and 2."""

    def __init__(self, address: str, job_pid: int) -> None:
        self.address = address
        self.job_pid = job_pid
        self._listener = socket.socket(socket.AF_UNIX)
        self._writers: dict[int, int] = {}
        self._identities: dict[int, str] = {}
        self._is_detached = False

    def detach(self) -> None:
        """Listen, and then daemonize: a job that waits for all its children must not hang."""
        self._listener.bind(self.address)
        self._listener.listen()
        os.setsid()  # so that Ctrl-C does not reach the helper
        if os.fork():
            os._exit(0)
        self._is_detached = True

    def set_replacement(self, stream: int, writer: int) -> None:
        """Give the job a copy of `writer` as `stream` when it asks. The caller closes `writer`."""
        self._writers[stream] = os.dup(writer)
        self._identities[stream] = file_identity(writer)

    def release_stream(self, stream: int) -> None:
        """Close the helper's copy of the job's original stream, which then cannot be restored."""
        self._identities.pop(stream, None)
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream)

    def requests(self) -> Iterator[Request]:
        """Yield requests until the job exits. `REDIRECT` and `RESTORE` are answered here."""
        while self._is_job_alive():
            request = self._next_request()
            if request is None:
                continue
            if request.command == REDIRECT:
                request.reply_with_descriptors(self._writers)
                self._close_writers()
            elif request.command == RESTORE:
                streams = self._still_redirected(request.argument.split())
                request.reply_with_descriptors({stream: stream for stream in streams})
            else:
                yield request
        self._close_writers()

    def close(self) -> None:
        self._listener.close()
        if self._is_detached:  # if the helper fails earlier, the job removes the folder
            remove_folder(str(Path(self.address).parent))

    def _still_redirected(self, job_identities: list[str]) -> list[int]:
        pairs = zip(STREAMS, job_identities, strict=False)
        return [stream for stream, identity in pairs if identity == self._identities.get(stream)]

    def _next_request(self) -> Request | None:
        if not select.select([self._listener], [], [], POLL_INTERVAL_S)[0]:
            return None
        connection, _ = self._listener.accept()
        connection.settimeout(READ_TIMEOUT_S)
        with contextlib.suppress(OSError):
            if text := connection.recv(MAX_MESSAGE_BYTES):
                return Request(connection, text.decode().rstrip("\n"))
        connection.close()
        return None

    def _close_writers(self) -> None:
        while self._writers:
            os.close(self._writers.popitem()[1])

    def _is_job_alive(self) -> bool:
        try:
            os.kill(self.job_pid, 0)
        except ProcessLookupError:
            return False
        except PermissionError:  # the job has switched to another user
            pass
        with contextlib.suppress(psutil.Error):
            return psutil.Process(self.job_pid).status() != psutil.STATUS_ZOMBIE
        return True


def main(pythonpath: str, module: str, address: str, job_pid: str, *arguments: str) -> None:
    """Run the named module's `main` with a `Server`. `helper.BOOTSTRAP` calls this."""
    signal.signal(signal.SIGALRM, signal.SIG_DFL)
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    signal.alarm(START_TIMEOUT_S)  # the job waits until `detach`, whose fork drops the alarm
    while os.open(os.devnull, os.O_RDWR) <= max(STREAMS):
        pass  # fill any stream that the job has closed, so that no other file gets its number
    if pythonpath:
        os.environ["PYTHONPATH"] = pythonpath  # for listing the job's packages
    server = Server(address, int(job_pid))
    try:
        importlib.import_module(module).main(server, *arguments)
    finally:
        server.close()
    os._exit(0)
