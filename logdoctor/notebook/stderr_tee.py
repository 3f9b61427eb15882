"""The process that passes a kernel's native stderr on, and keeps a copy that outlives the kernel.

Before it answers a command it has read all that was written. `NEW_CELL` also starts a fresh copy.
"""

from __future__ import annotations

import contextlib
import os
import select
import threading
from pathlib import Path

from logdoctor.inprocess.helper_server import Server
from logdoctor.live.capture import STDERR, STDOUT, Tap
from logdoctor.live.run import oom_kill_count, oom_kills_since
from logdoctor.live.signals import signals_ignored
from logdoctor.live.streams import Standby
from logdoctor.live.writer import CHUNK, DirectOutlet

NEW_CELL, CATCH_UP, STOP = "cell", "catch-up", "stop"
THIS_CELL, EARLIER_CELLS, OOM_KILLS = "cell.log", "earlier.log", "oom-kills"
# Start-up lines come first, and an allocator's dump or a crash last.
HEAD, TAIL = 256 << 10, 1 << 20
MOST_READS = 8  # for one command: enough to empty a pipe, even if something keeps filling it


class Scribe:
    def __init__(self, reader: int, folder: Path) -> None:
        self._is_open = True
        self._lock = threading.Lock()
        self._reader = reader
        self._folder = folder
        self._outlet = DirectOutlet(STDERR)
        self._kills_before = oom_kill_count()

    def copy_until_closed(self) -> None:
        while self._is_open:
            select.select([self._reader], [], [])
            self._copy()

    def catch_up(self) -> None:
        for _ in range(MOST_READS):
            self._copy()

    def stop(self) -> None:
        with self._lock:
            self._is_open = False

    def begin_cell(self) -> None:
        self._kills_before = oom_kill_count()
        with self._lock, contextlib.suppress(OSError):
            _append(self._folder / EARLIER_CELLS, (self._folder / THIS_CELL).read_bytes())
            (self._folder / THIS_CELL).unlink()

    def _copy(self) -> None:
        with self._lock:
            if self._is_open and select.select([self._reader], [], [], 0)[0]:
                data = os.read(self._reader, CHUNK)
                self._is_open = bool(data)
                _append(self._folder / THIS_CELL, data)
                self._outlet.send(data)

    def note_death(self) -> None:
        with contextlib.suppress(OSError):
            if (kills := oom_kills_since(self._kills_before)) is not None:
                (self._folder / OOM_KILLS).write_text(str(kills))


def main(server: Server, folder: str) -> None:
    server.withdraw(STDOUT)  # it is of no use here
    reader, writer = os.pipe()
    server.offer(STDERR, writer)
    os.close(writer)
    server.detach()
    scribe, standby = Scribe(reader, Path(folder)), Standby(Tap((STDERR,), reader))
    with signals_ignored():
        threading.Thread(target=scribe.copy_until_closed, daemon=True).start()
        for request in server.requests():
            scribe.catch_up()
            if request.command == NEW_CELL:
                scribe.begin_cell()
            request.answer()
            if request.command == STOP:
                break
        else:
            scribe.catch_up()
            scribe.note_death()
        scribe.stop()
    standby.take_over()  # for any process that the kernel leaves behind


def _append(path: Path, data: bytes) -> None:
    with contextlib.suppress(OSError), path.open("a+b") as file:
        file.write(data)
        if file.tell() > 2 * (HEAD + TAIL):
            file.seek(-TAIL, os.SEEK_END)
            tail = file.read().partition(b"\n")[2]
            file.truncate(HEAD)
            file.write(b"\n" + tail)
