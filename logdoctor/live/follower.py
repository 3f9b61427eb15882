"""Reading a job's log file as it grows. The job itself writes to it directly."""

from __future__ import annotations

import contextlib
import os
import threading
import time
from collections.abc import Callable

from logdoctor.live.outlet import CHUNK
from logdoctor.live.sharing import is_shared
from logdoctor.live.taps import Tap

POLL = 0.05
LOOK_EVERY = 2.0  # a look through the 2,000 processes of a large node takes about 1% of this
SHARED = (
    "Another process began to write to the same file, so some lines may not be this job's. "
    "A file for each job avoids that."
)


class Follower:
    def __init__(self, tap: Tap, job: int | None = None) -> None:
        self.is_shared = False
        self._reader = tap.reader
        self._job = job
        self._next_look = 0.0
        self._has_ended = threading.Event()
        self._thread: threading.Thread | None = None

    def start(self, take: Callable[[bytes], None]) -> None:
        self._thread = threading.Thread(target=self._follow, args=(take,), daemon=True)
        self._thread.start()

    def note_end(self) -> None:
        self._has_ended.set()

    def drain(self, *, give_up: bool) -> None:
        if self._thread:
            self._thread.join()

    def is_shared_now(self) -> bool:
        with contextlib.suppress(OSError):
            if not self._has_ended.is_set():
                self._look_for_others()
        return self.is_shared

    def notes(self) -> list[str]:
        return [SHARED] * self.is_shared

    def _follow(self, take: Callable[[bytes], None]) -> None:
        with contextlib.suppress(OSError), os.fdopen(self._reader, "rb", buffering=0):
            while not self._has_ended.wait(POLL):
                if self._catch_up(take) and time.monotonic() > self._next_look:
                    self._look_for_others()
            self._catch_up(take)
            self._look_for_others()

    def _catch_up(self, take: Callable[[bytes], None]) -> bool:
        """Whether the file had grown."""
        size = os.fstat(self._reader).st_size
        position = os.lseek(self._reader, 0, os.SEEK_CUR)
        if size < position:  # it was truncated, as `> /dev/stderr` and logrotate do
            position = os.lseek(self._reader, 0, os.SEEK_SET)
        left = size - position
        while left and (data := os.read(self._reader, min(left, CHUNK))):
            take(data)
            left -= len(data)
        return size > position

    def _look_for_others(self) -> None:
        if not self.is_shared and is_shared(self._reader, self._job):
            self.is_shared = True
        self._next_look = time.monotonic() + LOOK_EVERY
