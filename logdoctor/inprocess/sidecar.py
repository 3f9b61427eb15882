"""The helper process of `watch()`: forward the script's output, and report when the script ends.

It is a separate process, so it can still report after the script has crashed.
"""

from __future__ import annotations

import functools
import os
import select
import signal
import threading
import time
from collections.abc import Callable

from logdoctor.inprocess.helper_server import Request, Server
from logdoctor.inprocess.process_tree import command_of, find_other_watcher, may_be_killed_with_job
from logdoctor.inprocess.script import CALLED_EXIT, HELLO
from logdoctor.live.capture import STDERR, STDOUT, Capture, open_captures
from logdoctor.live.oom_kills import oom_kill_count, oom_kills_since
from logdoctor.live.protocol import Ending
from logdoctor.live.relay import MessageWriter, Relay, worker_config
from logdoctor.live.signals import signals_ignored
from logdoctor.live.streams import FallbackCopier, FileFollower, StreamForwarder
from logdoctor.live.writer import READ_BYTES, NonBlockingWriter, enlarge_pipe
from logdoctor.options import Options
from logdoctor.probe.journal import remove_folder
from logdoctor.probe.output_tee import fifo_for

POLL_INTERVAL_S = 0.05
TAIL_BYTES = 256 << 10  # kept of each stream, to check whether the script printed an error
PYTHON_ONLY_NOTE = (
    "Only what Python printed was read: in a container or a Slurm step, `watch()` leaves stderr "
    "as it is. `logdoctor run` also reads what native libraries print."
)


class TeeReader:
    """Reads the FIFO to which `probe.output_tee` copies a stream that is not redirected."""

    def __init__(self, fifo: str) -> None:
        os.mkfifo(fifo, 0o600)
        self._reader = os.open(fifo, os.O_RDWR)
        self._has_ended = False
        self._thread: threading.Thread | None = None
        enlarge_pipe(self._reader)

    def start(self, on_output: Callable[[bytes], None]) -> None:
        self._thread = threading.Thread(target=self._read, args=(on_output,), daemon=True)
        self._thread.start()

    def note_end(self) -> None:
        self._has_ended = True

    def drain(self, *, give_up: bool) -> None:
        if self._thread:
            self._thread.join()

    def _read(self, on_output: Callable[[bytes], None]) -> None:
        is_last_read = False
        while not is_last_read:
            is_last_read = self._has_ended
            if select.select([self._reader], [], [], POLL_INTERVAL_S)[0]:
                on_output(os.read(self._reader, 2 * READ_BYTES))  # all that the FIFO can hold


Reader = StreamForwarder | TeeReader | FileFollower


class Sidecar:
    """Reads the script's output and passes it to the same analysis that `logdoctor run` uses.

    The streams of `teed_captures` are not redirected, so only what Python prints to them is read.
    """

    def __init__(
        self, server: Server, folder: str, captures: list[Capture], teed_captures: list[Capture]
    ) -> None:
        self._server = server
        self._stderr = NonBlockingWriter(STDERR)
        self._kills_before = oom_kill_count()
        self._tails = [b"" for _ in captures]
        self._is_python_only = any(STDERR in capture.streams for capture in teed_captures)
        sources = [capture.source for capture in captures] or ["stderr"]
        job_fields = {
            "command": command_of(server.job_pid),
            "job": server.job_pid,
            "folder": folder,
        }
        config = worker_config(Options(), sources, started=time.time(), **job_fields)
        self._relay = Relay(config, os.environ, MessageWriter(self._stderr, shares_screen=True))
        self._readers: list[Reader] = []
        stdout_channel = None
        for index, capture in enumerate(captures):
            reader = self._reader_for(capture, folder if capture in teed_captures else None)
            reader.start(functools.partial(self._on_output, index))
            self._readers.append(reader)
            if capture.streams == (STDOUT,) and isinstance(reader, StreamForwarder):
                stdout_channel = reader
        if not any(len(capture.streams) > 1 for capture in captures):
            threading.Thread(
                target=self._release_stdout, args=(stdout_channel,), daemon=True
            ).start()

    def report(self, last_request: Request | None) -> None:
        """Finish reading, and print any report. A script that crashed sends no last request."""
        for reader in self._readers:
            reader.note_end()
        for reader in self._readers:
            reader.drain(give_up=False)
        kills = oom_kills_since(self._kills_before)
        if last_request:
            status = self._exit_status(last_request)
        else:
            status = -signal.SIGKILL if kills else None
        notes = [PYTHON_ONLY_NOTE] if status and self._is_python_only else []
        self._relay.finish(Ending(exit_status=status, oom_kills=kills, notes=notes))
        self._stderr.flush(give_up=False)

    def _release_stdout(self, channel: StreamForwarder | None) -> None:
        """Close the helper's copy of stdout, so that its reader gets EOF when the job closes it."""
        if channel:
            channel.drain(give_up=False)
        self._server.release_stream(STDOUT)

    def _reader_for(self, capture: Capture, tee_folder: str | None) -> Reader:
        if capture.writer is None:
            return FileFollower(capture, self._server.job_pid)
        if tee_folder:
            reader: Reader = TeeReader(fifo_for(tee_folder, capture.streams[0]))
        else:
            reader = StreamForwarder(capture, self._stderr, FallbackCopier(capture))
            for stream in capture.streams:
                self._server.set_replacement(stream, capture.writer)
        os.close(capture.writer)
        return reader

    def _on_output(self, index: int, data: bytes) -> None:
        self._tails[index] = (self._tails[index] + data)[-TAIL_BYTES:]
        self._relay.feed(index, data)

    def _exit_status(self, request: Request) -> int | None:
        status = int(request.argument) if request.argument else None
        if status and request.command == CALLED_EXIT and not self._output_has_error():
            return None  # a deliberate exit, as after a usage message, needs no report
        return status

    def _output_has_error(self) -> bool:
        # Imported late: the script waits for the helper to start, and these load pydantic and Lark.
        from logdoctor.events import Traceback
        from logdoctor.sources import scan_bytes

        events = (event for tail in self._tails for event in scan_bytes(tail).events)
        return any(event.is_problem or isinstance(event, Traceback) for event in events)


def main(server: Server, folder: str) -> None:
    """Serve the script until it ends. `HELLO` is answered with the folder and address to use."""
    if other := find_other_watcher(server.job_pid):
        server.detach()
        remove_folder(folder)
        if request := next(server.requests(), None):
            request.reply(f"{other.folder}\0{other.address}")
        return
    captures = open_captures()  # while this process is still the job's child
    teed_captures = [
        capture
        for capture in captures
        if capture.writer and may_be_killed_with_job(capture.streams[0])
    ]
    server.detach()
    with signals_ignored():
        sidecar, requests = Sidecar(server, folder, captures, teed_captures), server.requests()
        while (request := next(requests, None)) and request.command == HELLO:
            request.reply(f"{folder}\0{server.address}")
        sidecar.report(request)
        remove_folder(folder)
        server.close()
        if request:
            request.reply()
