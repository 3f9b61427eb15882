"""The relay of a script that has called `watch()`. It outlives a crash, and reports it."""

from __future__ import annotations

import functools
import os
import select
import signal
import threading
import time
from collections.abc import Callable

from logdoctor.inprocess.helper_server import Request, Server
from logdoctor.inprocess.script import EXITED, HELLO
from logdoctor.inprocess.surroundings import command_of, may_be_killed_with_job, other_watcher
from logdoctor.live.cgroup import oom_kill_count, oom_kills_since
from logdoctor.live.channel import Channel
from logdoctor.live.follower import Follower
from logdoctor.live.outlet import CHUNK, Outlet, enlarge_pipe
from logdoctor.live.protocol import Ending
from logdoctor.live.relay import Relay, brief_for
from logdoctor.live.scratch import remove_folder
from logdoctor.live.signals import signals_ignored
from logdoctor.live.standby import Standby
from logdoctor.live.taps import STDERR, STDOUT, Tap, open_taps
from logdoctor.options import Options
from logdoctor.probe.copying import fifo_for

POLL_S = 0.05
TAIL = 256 << 10
PYTHON_ONLY = (
    "Only what Python printed was read: in a container or a Slurm step, `watch()` leaves stderr "
    "as it is. `logdoctor run` also reads what native libraries print."
)


class CopyReader:
    """Reads the text that the probe copies from a stream which stays as it is."""

    def __init__(self, fifo: str) -> None:
        os.mkfifo(fifo, 0o600)
        self._reader = os.open(fifo, os.O_RDWR)
        self._has_ended = False
        self._thread: threading.Thread | None = None
        enlarge_pipe(self._reader)

    def start(self, take: Callable[[bytes], None]) -> None:
        self._thread = threading.Thread(target=self._read, args=(take,), daemon=True)
        self._thread.start()

    def note_end(self) -> None:
        self._has_ended = True

    def drain(self, *, give_up: bool) -> None:
        if self._thread:
            self._thread.join()

    def _read(self, take: Callable[[bytes], None]) -> None:
        is_last_turn = False
        while not is_last_turn:
            is_last_turn = self._has_ended
            if select.select([self._reader], [], [], POLL_S)[0]:
                take(os.read(self._reader, 2 * CHUNK))  # all that the FIFO can hold


Reader = Channel | CopyReader | Follower


class Sidecar:
    def __init__(self, server: Server, folder: str, taps: list[Tap], copied: list[Tap]) -> None:
        self._server = server
        self._stderr = Outlet(STDERR)
        self._kills_before = oom_kill_count()
        self._tails = [b"" for _ in taps]
        self._is_python_only = any(STDERR in tap.streams for tap in copied)
        sources = [tap.source for tap in taps] or ["stderr"]
        about = {"command": command_of(server.job), "job": server.job, "folder": folder}
        brief = brief_for(Options(), sources, started=time.time(), **about)
        self._relay = Relay(brief, os.environ, self._stderr, shares_screen=True)
        self._readers: list[Reader] = []
        stdout_channel = None
        for log, tap in enumerate(taps):
            reader = self._reader_for(tap, folder if tap in copied else None)
            reader.start(functools.partial(self._take, log))
            self._readers.append(reader)
            if tap.streams == (STDOUT,) and isinstance(reader, Channel):
                stdout_channel = reader
        if not any(len(tap.streams) > 1 for tap in taps):
            threading.Thread(
                target=self._release_stdout, args=(stdout_channel,), daemon=True
            ).start()

    def _release_stdout(self, channel: Channel | None) -> None:
        """So that when the job closes its stdout, the reader finds out."""
        if channel:
            channel.drain(give_up=False)
        self._server.withdraw(STDOUT)

    def _reader_for(self, tap: Tap, copy_folder: str | None) -> Reader:
        if tap.writer is None:
            return Follower(tap, self._server.job)
        if copy_folder:
            reader: Reader = CopyReader(fifo_for(copy_folder, tap.streams[0]))
        else:
            reader = Channel(tap, self._stderr, Standby(tap))
            for stream in tap.streams:
                self._server.offer(stream, tap.writer)
        os.close(tap.writer)
        return reader

    def _take(self, log: int, data: bytes) -> None:
        self._tails[log] = (self._tails[log] + data)[-TAIL:]
        self._relay.take(log, data)

    def conclude(self, last_request: Request | None) -> None:
        for reader in self._readers:
            reader.note_end()
        for reader in self._readers:
            reader.drain(give_up=False)
        kills = oom_kills_since(self._kills_before)
        status = self._status(last_request) if last_request else -signal.SIGKILL if kills else None
        notes = [PYTHON_ONLY] if status and self._is_python_only else []
        self._relay.conclude(Ending(exit_status=status, oom_kills=kills, notes=notes))
        self._stderr.flush(give_up=False)

    def _status(self, request: Request) -> int | None:
        status = int(request.argument) if request.argument else None
        # A script that exits by itself, as after a usage message, has said why.
        return None if status and request.command == EXITED and not self._has_error() else status

    def _has_error(self) -> bool:
        from logdoctor.events import Traceback
        from logdoctor.sources import scan_bytes

        events = (event for tail in self._tails for event in scan_bytes(tail).events)
        return any(event.is_problem or isinstance(event, Traceback) for event in events)


def main(server: Server, folder: str) -> None:
    if other := other_watcher(server.job, __name__):
        server.detach()
        remove_folder(folder)
        if request := next(server.requests(), None):
            request.answer(f"{other.folder}\0{other.address}")
        return
    taps = open_taps()  # while this process is still the job's child
    copied = [tap for tap in taps if tap.writer and may_be_killed_with_job(tap.streams[0])]
    server.detach()
    with signals_ignored():
        sidecar, requests = Sidecar(server, folder, taps, copied), server.requests()
        while (request := next(requests, None)) and request.command == HELLO:
            request.answer(f"{folder}\0{server.address}")
        sidecar.conclude(request)
        remove_folder(folder)
        server.close()
        if request:
            request.answer()
