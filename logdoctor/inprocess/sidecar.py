"""The relay of a script that has called `watch()`. It outlives a crash, and reports it.

What the processes around a watched script mean for `watch()`. This runs in its helper.
"""

from __future__ import annotations

import contextlib
import functools
import os
import select
import signal
import stat
import sys
import threading
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import psutil

from logdoctor.inprocess.helper_server import Request, Server
from logdoctor.inprocess.script import EXITED, HELLO
from logdoctor.live.capture import STDERR, STDIN, STDOUT, Tap, open_taps
from logdoctor.live.log_writers import writers_of
from logdoctor.live.probe_folder import remove_folder
from logdoctor.live.protocol import Ending
from logdoctor.live.relay import Relay, brief_for
from logdoctor.live.run import oom_kill_count, oom_kills_since
from logdoctor.live.signals import signals_ignored
from logdoctor.live.streams import Channel, Follower, Standby
from logdoctor.live.writer import CHUNK, Outlet, enlarge_pipe
from logdoctor.options import Options
from logdoctor.probe.copying import fifo_for
from logdoctor.probe.injection import is_python

PROC = Path("/proc")


class OtherWatcher(NamedTuple):
    folder: str = ""  # the probe's, if it is another `watch()`
    address: str = ""  # its helper's, if it was started by this very process, before an exec


def command_of(job: int) -> list[str]:
    """It is not among the helper's arguments, or `pgrep -f train.py` would find the helper too."""
    with contextlib.suppress(psutil.Error):
        return [sys.executable, *psutil.Process(job).cmdline()[1:]]
    return [sys.executable]


def other_watcher(job: int, helper_module: str) -> OtherWatcher | None:
    """The logdoctor that already reports on the job. A variable would be visible to the job."""
    lineage = {job}
    with contextlib.suppress(psutil.Error):
        lineage.update(parent.pid for parent in psutil.Process(job).parents())
    for pid, words in _python_processes():
        if helper_module in words[:-3]:
            address, watched, folder = words[words.index(helper_module) + 1 :][:3]
            if watched.isdecimal() and int(watched) in lineage:
                return OtherWatcher(folder, address if int(watched) == job else "")
        elif (arguments := _logdoctor_arguments(words)) is not None and (
            pid in lineage if arguments[:1] == ["run"] else _reads_output_of(job, pid)
        ):
            return OtherWatcher()
    return None


def _python_processes() -> Iterator[tuple[int, list[str]]]:
    for process in psutil.process_iter():
        with contextlib.suppress(psutil.Error):
            # The command line of a process that is stuck in a driver may block its reader.
            if process.pid != os.getpid() and process.uids().real == os.getuid():
                name = process.name().lower()
                if name == "logdoctor" or is_python(name):
                    yield process.pid, process.cmdline()


def _logdoctor_arguments(words: list[str]) -> list[str] | None:
    for position, word in enumerate(words):
        if Path(word).name in ("logdoctor", "-mlogdoctor"):
            return words[position + 1 :]
        if word == "-c" or word.endswith(".py"):
            break
    return None


def _reads_output_of(job: int, reader: int) -> bool:
    """As in `python train.py 2>&1 | tee log | logdoctor`."""
    with contextlib.suppress(OSError):
        source = (PROC / f"{reader}/fd/{STDIN}").stat()
        if os.path.samestat(source, os.fstat(STDERR)):
            return stat.S_ISFIFO(source.st_mode)
        if stat.S_ISFIFO(source.st_mode) and os.path.sameopenfile(STDOUT, STDERR):
            return any(writer.pid == job for writer in writers_of(source.st_ino))
    return False


def may_be_killed_with_job(stream: int) -> bool:
    """Whether `stream` leads out of a container or a Slurm step that can end with the job.

    The helper is then killed too, with any of the job's output that it has yet to pass on.
    """
    with contextlib.suppress(OSError, KeyError):
        pid = _status("self")["PPid"]
        while pid != "0":
            status = _status(pid)
            parent = status["PPid"]
            is_init = status.get("NSpid", pid).split()[-1] == "1"
            if is_init or (parent != "0" and _status(parent)["Name"] == "slurmstepd"):
                return _shares_stream(pid, stream)
            pid = parent
    return False


def _status(pid: str) -> dict[str, str]:
    lines = (PROC / pid / "status").read_text(errors="replace").splitlines()
    return {name: value.strip() for name, _, value in (line.partition(":") for line in lines)}


def _shares_stream(pid: str, stream: int) -> bool:
    try:
        theirs = [(PROC / pid / f"fd/{number}").stat() for number in (STDOUT, STDERR)]
    except OSError:  # another user's, as behind gosu
        return os.getsid(0) == os.getsid(int(pid))
    return any(os.path.samestat(status, os.fstat(stream)) for status in theirs)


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
