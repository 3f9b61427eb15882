"""The process that passes a kernel's native stderr on, and keeps a copy that outlives the kernel.

Before it answers a command it has read all that was written. `NEW_CELL` also starts a fresh copy.
"""

from __future__ import annotations

import contextlib
import os
import select
from pathlib import Path

from logdoctor.live.cgroup import oom_kill_count, oom_kills_since
from logdoctor.live.outlet import CHUNK, DirectOutlet
from logdoctor.live.signals import signals_ignored
from logdoctor.live.standby import Standby
from logdoctor.live.taps import STDERR, STDOUT, Tap

NEW_CELL = "cell"
THIS_CELL, EARLIER_CELLS, OOM_KILLS = "cell.log", "earlier.log", "oom-kills"
# Start-up lines come first, and an allocator's dump or a crash last.
HEAD, TAIL = 256 << 10, 1 << 20
MOST_READS = 8  # for one command: enough to empty a pipe, even if something keeps filling it


class Scribe:
    def __init__(self, reader: int, folder: Path) -> None:
        self.is_open = True
        self._reader = reader
        self._folder = folder
        self._outlet = DirectOutlet(STDERR)
        self._kills_before = oom_kill_count()

    def copy(self) -> None:
        data = os.read(self._reader, CHUNK)
        self.is_open = bool(data)
        _append(self._folder / THIS_CELL, data)
        self._outlet.send(data)

    def catch_up(self) -> None:
        for _ in range(MOST_READS):
            if self.is_open and select.select([self._reader], [], [], 0)[0]:
                self.copy()

    def begin_cell(self) -> None:
        self._kills_before = oom_kill_count()
        with contextlib.suppress(OSError):
            _append(self._folder / EARLIER_CELLS, (self._folder / THIS_CELL).read_bytes())
            (self._folder / THIS_CELL).unlink()

    def note_death(self) -> None:
        with contextlib.suppress(OSError):
            if (kills := oom_kills_since(self._kills_before)) is not None:
                (self._folder / OOM_KILLS).write_text(str(kills))


def main(commands: str, answers: str, source: str, folder: str) -> None:
    # Low numbers for select(), and stdout is of no use here.
    reader, hearing = os.dup2(int(source), 0), os.dup2(int(commands), STDOUT)
    scribe, standby = Scribe(reader, Path(folder)), Standby(Tap((STDERR,), reader))
    with signals_ignored():
        os.write(int(answers), b".")
        while scribe.is_open:
            if hearing not in select.select([reader, hearing], [], [])[0]:
                scribe.copy()
                continue
            command = os.read(hearing, CHUNK)
            scribe.catch_up()
            if not command:
                break
            if NEW_CELL.encode() in command:
                scribe.begin_cell()
            with contextlib.suppress(OSError):
                os.write(int(answers), b".")
        scribe.note_death()
    standby.take_over()  # for any process that the kernel leaves behind


def _append(path: Path, data: bytes) -> None:
    with contextlib.suppress(OSError), path.open("a+b") as file:
        file.write(data)
        if file.tell() > 2 * (HEAD + TAIL):
            file.seek(-TAIL, os.SEEK_END)
            tail = file.read().partition(b"\n")[2]
            file.truncate(HEAD)
            file.write(b"\n" + tail)
