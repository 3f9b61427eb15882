"""Copying a job's output from the pipe or terminal that it was given to the real one."""

from __future__ import annotations

import contextlib
import os
import select
import threading
import time
from collections.abc import Callable

from logdoctor.live.mirror import Mirror
from logdoctor.live.outlet import CHUNK, PIPE_SIZE, DirectOutlet, Outlet, enlarge_pipe
from logdoctor.live.standby import Standby
from logdoctor.live.taps import STDERR, STDOUT, Tap, TerminalTap

POLL = 0.05
LAST_WORDS = 0.3  # how long to go on reading after the job has ended
# Waking for each line costs the job more than writing it. No pipe fills in a millisecond of those.
FEW_LINES, GATHER = 4096, 0.001
REDRAW = 0.1  # for a job to draw itself again at a new size


class Channel:
    """stdout may be data, so it is never dropped, and its job learns when its reader has gone."""

    def __init__(self, tap: Tap, stderr: Outlet, standby: Standby) -> None:
        self._reader = tap.reader
        self._target = os.dup(tap.streams[0])
        self._carries_stdout = STDOUT in tap.streams
        self._outlet = DirectOutlet(self._target) if self._carries_stdout else stderr
        self._mirror = Mirror(tap, self._target) if isinstance(tap, TerminalTap) else None
        # On stdout alone, a reader may be waiting for an answer.
        self._may_gather = STDERR in tap.streams and not self._mirror
        self._standby = standby
        self._is_open = True
        self._job_ended: float | None = None
        self._pump: threading.Thread | None = None
        if not self._carries_stdout:
            enlarge_pipe(self._reader)

    def start(self, take: Callable[[bytes], None]) -> None:
        self._pump = threading.Thread(target=self._copy, args=(take,), daemon=True)
        self._pump.start()

    @property
    def is_reading(self) -> bool:
        return self._pump is not None and self._pump.is_alive()

    def note_end(self) -> None:
        self._job_ended = time.monotonic()

    def drain(self, *, give_up: bool) -> None:
        """Until all that the job wrote has been passed on, or its reader has stopped."""
        while self._pump and self._pump.is_alive():
            self._pump.join(POLL)
            is_overdue = time.monotonic() > (self._job_ended or 0) + 2 * LAST_WORDS
            if give_up and is_overdue and self._outlet.is_idle:
                break
        self._outlet.flush(give_up=give_up)

    def notes(self) -> list[str]:
        return self._outlet.notes()

    def _copy(self, take: Callable[[bytes], None]) -> None:
        owed = PIPE_SIZE  # the most that the job can have left behind
        try:
            while self._is_open and not self._has_lost_reader():
                job_ended = self._job_ended
                data = self._read_terminal(self._mirror) if self._mirror else self._read(POLL)
                if data:
                    take(data)
                    self._outlet.send(data)
                if self._may_gather and 0 < len(data) < FEW_LINES:
                    time.sleep(GATHER)
                if job_ended:
                    owed = owed - len(data) if data else 0
                    if owed <= 0 and time.monotonic() > job_ended + LAST_WORDS:
                        break  # a process that the job started still holds the other end
        finally:
            self._close()

    def _read(self, timeout: float) -> bytes:
        if not (self._is_open and select.select([self._reader], [], [], timeout)[0]):
            return b""
        try:
            data = os.read(self._reader, CHUNK)
        except OSError:  # how a terminal says that its other end has closed
            data = b""
        self._is_open = bool(data)
        return data

    def _read_terminal(self, mirror: Mirror) -> bytes:
        data = self._read(POLL)
        if mirror.copy_size():
            time.sleep(REDRAW)  # so that what was drawn for the old size does not linger
            data += self._read(0)
        # A read may end between a carriage return and its line feed.
        while data.endswith(b"\r") and len(data) < CHUNK and (more := self._read(0)):
            data += more
        mirror.copy_modes()
        mirror.pass_keys()
        return mirror.as_written(data)

    def _has_lost_reader(self) -> bool:
        if self._mirror or not self._carries_stdout:
            return False
        poller = select.poll()
        poller.register(self._target, select.POLLOUT)
        is_broken = any(events & select.POLLERR for _, events in poller.poll(0))
        return is_broken or isinstance(self._outlet.error, BrokenPipeError)

    def _close(self) -> None:
        if self._mirror:
            self._mirror.restore()
        if self._is_open and not self._has_lost_reader():
            self._standby.take_over()
        else:
            self._standby.dismiss()
        for descriptor in (self._reader, self._target):
            with contextlib.suppress(OSError):
                os.close(descriptor)
