"""A helper process's side of `helper`: it answers the job's requests for as long as that lives."""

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

from logdoctor.inprocess.helper import MAX_MESSAGE, REDIRECT, RESTORE, STREAMS, identity_of
from logdoctor.live.probe_folder import remove_folder

START_TIMEOUT_S = 10
READ_TIMEOUT_S = 5.0
POLL_S = 0.05


class Request:
    def __init__(self, connection: socket.socket, text: str) -> None:
        self.command, _, self.argument = text.partition(" ")
        self._connection = connection

    def answer(self, text: str = "") -> None:
        with contextlib.suppress(OSError), self._connection:
            self._connection.sendall(os.fsencode(f"{text}\n"))

    def answer_with(self, descriptors: Mapping[int, int]) -> None:
        """Each is to replace the stream that is its key."""
        text = " ".join(map(str, descriptors)) + "\n"
        with contextlib.suppress(OSError), self._connection:
            socket.send_fds(self._connection, [text.encode()], list(descriptors.values()))


class Server:
    def __init__(self, address: str, job: int) -> None:
        self.address = address
        self.job = job
        self._listener = socket.socket(socket.AF_UNIX)
        self._writers: dict[int, int] = {}
        self._identities: dict[int, str] = {}
        self._is_detached = False

    def detach(self) -> None:
        """Stops being the job's child, so that a job which waits for all of them does not hang."""
        self._listener.bind(self.address)
        self._listener.listen()
        os.setsid()  # out of the reach of Ctrl-C
        if os.fork():
            os._exit(0)
        self._is_detached = True

    def offer(self, stream: int, writer: int) -> None:
        """The job gets `writer` in place of `stream`. The caller still has to close it."""
        self._writers[stream], self._identities[stream] = os.dup(writer), identity_of(writer)

    def withdraw(self, stream: int) -> None:
        """Closes this process's copy of the job's real stream, which then cannot be restored."""
        self._identities.pop(stream, None)
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream)

    def requests(self) -> Iterator[Request]:
        """Until the job has gone. Those to swap its streams are answered here."""
        while self._is_job_alive():
            request = self._next_request()
            if request is None:
                continue
            if request.command == REDIRECT:
                request.answer_with(self._writers)
                self._close_writers()
            elif request.command == RESTORE:
                present = dict(zip(STREAMS, request.argument.split(), strict=False))
                ours = (each for each in present if present[each] == self._identities.get(each))
                request.answer_with({stream: stream for stream in ours})
            else:
                yield request
        self._close_writers()

    def close(self) -> None:
        self._listener.close()
        if self._is_detached:  # before that, the job removes it
            remove_folder(str(Path(self.address).parent))

    def _next_request(self) -> Request | None:
        if not select.select([self._listener], [], [], POLL_S)[0]:
            return None
        connection, _ = self._listener.accept()
        connection.settimeout(READ_TIMEOUT_S)
        with contextlib.suppress(OSError):
            if text := connection.recv(MAX_MESSAGE):
                return Request(connection, text.decode().rstrip("\n"))
        connection.close()
        return None

    def _close_writers(self) -> None:
        while self._writers:
            os.close(self._writers.popitem()[1])

    def _is_job_alive(self) -> bool:
        try:
            os.kill(self.job, 0)
        except ProcessLookupError:
            return False
        except PermissionError:  # it has changed its user
            pass
        with contextlib.suppress(psutil.Error):
            return psutil.Process(self.job).status() != psutil.STATUS_ZOMBIE
        return True


def main(pythonpath: str, module: str, address: str, job: str, *arguments: str) -> None:
    signal.signal(signal.SIGALRM, signal.SIG_DFL)
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    signal.alarm(START_TIMEOUT_S)  # the job is waiting. A fork does not inherit it
    while os.open(os.devnull, os.O_RDWR) <= max(STREAMS):
        pass  # so that nothing else gets the number of a stream that the job has closed
    if pythonpath:
        os.environ["PYTHONPATH"] = pythonpath  # for listing the job's packages
    server = Server(address, int(job))
    try:
        importlib.import_module(module).main(server, *arguments)
    finally:
        server.close()
    os._exit(0)
