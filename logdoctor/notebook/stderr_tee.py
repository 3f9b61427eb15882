"""The kernel's helper process: forward native stderr, and save a copy that survives a crash.

The helper reads all pending output before it replies to any request.
"""

from __future__ import annotations

import contextlib
import os
import select
import threading
from pathlib import Path

from logdoctor.inprocess.helper_server import Server
from logdoctor.live.capture import STDERR, STDOUT, Capture
from logdoctor.live.oom_kills import oom_kill_count, oom_kills_since
from logdoctor.live.signals import signals_ignored
from logdoctor.live.streams import FallbackCopier
from logdoctor.live.writer import READ_BYTES, BlockingWriter
from logdoctor.notebook.crash_state import CELL_LOG, EARLIER_CELLS_LOG, OOM_KILLS_FILE

NEW_CELL, FLUSH, STOP = "new-cell", "flush", "stop"  # the kernel's requests
# A long log keeps its start, for the start-up lines, and its end, for an allocator dump or a crash.
HEAD_BYTES = 256 << 10
TAIL_BYTES = 1 << 20
MAX_READS = 8  # enough to empty a pipe, and a bound in case something keeps filling it


class StderrTee:
    """Copies a pipe to the real stderr and to the log of the current cell."""

    def __init__(self, reader: int, folder: Path) -> None:
        self._is_open = True
        self._lock = threading.Lock()
        self._reader = reader
        self._folder = folder
        self._stderr = BlockingWriter(STDERR)
        self._kills_before = oom_kill_count()

    def copy_until_closed(self) -> None:
        while self._is_open:
            select.select([self._reader], [], [])
            self._copy()

    def flush(self) -> None:
        for _ in range(MAX_READS):
            self._copy()

    def stop(self) -> None:
        with self._lock:
            self._is_open = False

    def begin_cell(self) -> None:
        """Move the last cell's output to the log of earlier cells."""
        self._kills_before = oom_kill_count()
        with self._lock, contextlib.suppress(OSError):
            _append(self._folder / EARLIER_CELLS_LOG, (self._folder / CELL_LOG).read_bytes())
            (self._folder / CELL_LOG).unlink()

    def record_oom_kills(self) -> None:
        with contextlib.suppress(OSError):
            if (kills := oom_kills_since(self._kills_before)) is not None:
                (self._folder / OOM_KILLS_FILE).write_text(str(kills))

    def _copy(self) -> None:
        with self._lock:
            if self._is_open and select.select([self._reader], [], [], 0)[0]:
                data = os.read(self._reader, READ_BYTES)
                self._is_open = bool(data)
                _append(self._folder / CELL_LOG, data)
                self._stderr.send(data)


def main(server: Server, folder: str) -> None:
    server.release_stream(STDOUT)  # only stderr is copied
    reader, writer = os.pipe()
    server.set_replacement(STDERR, writer)
    os.close(writer)
    server.detach()
    tee, standby = StderrTee(reader, Path(folder)), FallbackCopier(Capture((STDERR,), reader))
    with signals_ignored():
        threading.Thread(target=tee.copy_until_closed, daemon=True).start()
        for request in server.requests():
            tee.flush()
            if request.command == NEW_CELL:
                tee.begin_cell()
            request.reply()
            if request.command == STOP:
                break
        else:  # the kernel exited without sending STOP, so it crashed
            tee.flush()
            tee.record_oom_kills()
        tee.stop()
    standby.take_over()  # keep forwarding for any process that outlives the kernel


def _append(path: Path, data: bytes) -> None:
    """Append to a log, and cut out its middle if it has grown too long."""
    with contextlib.suppress(OSError), path.open("a+b") as file:
        file.write(data)
        if file.tell() > 2 * (HEAD_BYTES + TAIL_BYTES):
            file.seek(-TAIL_BYTES, os.SEEK_END)
            tail = file.read().partition(b"\n")[2]
            file.truncate(HEAD_BYTES)
            file.write(b"\n" + tail)
