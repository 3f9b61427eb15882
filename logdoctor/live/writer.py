"""Writing to something that may be slow, stuck or gone, without the writer getting stuck too."""

from __future__ import annotations

import contextlib
import os
import select
import stat
import threading
import time
from collections import deque

from logdoctor.live.buffer import SpillFile

CAPACITY = 16 << 20
PATIENCE = 2.0  # a reader that has taken nothing for this long has stopped
CHUNK = 512 << 10  # of one read; small enough to stay in the processor's cache
SLICE = 32 << 10  # small enough that a slow reader still shows progress
SMALL_CHUNK = 4096  # smaller ones are joined in the queue
PIPE_SIZE = 1 << 20  # the most that Linux allows by default


class DirectOutlet:
    """Waits for its reader as the job itself would have. A failed write loses only its data."""

    def __init__(self, descriptor: int) -> None:
        self.error: OSError | None = None
        self._descriptor = descriptor
        self._slice = SLICE if _has_reader(descriptor) else None
        self._last_progress = time.monotonic()

    @property
    def is_idle(self) -> bool:
        return time.monotonic() > self._last_progress + PATIENCE

    def send(self, data: bytes) -> None:
        self._last_progress = time.monotonic()
        rest = memoryview(data)
        while rest:
            try:
                rest = rest[os.write(self._descriptor, rest[: self._slice]) :]
                self._last_progress = time.monotonic()
            except BlockingIOError:  # whoever shares the descriptor made it non-blocking
                select.select([], [self._descriptor], [])
            except OSError as error:  # a full disk may have room for the next write
                self.error = error
                return

    def flush(self, *, give_up: bool) -> None:
        """Nothing is ever queued."""

    def notes(self) -> list[str]:
        if self.error is None or isinstance(self.error, BrokenPipeError):
            return []
        reason = self.error.strerror
        return [f"The log could not all be passed on: {reason}. The job was not affected."]


class Outlet(DirectOutlet):
    """A queue with a writing thread, which drops nothing.

    A slow reader holds the sender back. For one that has stopped, the queue continues on disk, and
    the sender waits only when that is full too.
    """

    def __init__(self, descriptor: int) -> None:
        super().__init__(descriptor)
        self._older = SpillFile()
        self._queue: deque[bytes] = deque()
        self._queued = 0  # bytes in memory
        self._is_writing = False
        self._changed = threading.Condition()
        self._writer: threading.Thread | None = None

    def send(self, data: bytes, *, may_wait: bool = True) -> None:
        with self._changed:
            if self._writer is None:
                self._writer = threading.Thread(target=self._empty, daemon=True)
                self._writer.start()
            if not self._has_work():
                self._last_progress = time.monotonic()
            while may_wait and self._queued >= CAPACITY:
                if self.is_idle and self._older.put(self._queue[0]):
                    self._queued -= len(self._queue.popleft())
                else:
                    self._changed.wait(0.05)
            if self._queue and len(self._queue[-1]) < SMALL_CHUNK:
                self._queue[-1] += data
            else:
                self._queue.append(data)
            self._queued += len(data)
            self._changed.notify_all()

    def flush(self, *, give_up: bool) -> None:
        with self._changed:
            while self._has_work() and not (give_up and self.is_idle):
                self._changed.wait(0.05)

    def _has_work(self) -> bool:
        return bool(self._is_writing or self._older or self._queue)

    def _empty(self) -> None:
        while True:
            with self._changed:
                self._is_writing = False
                # Waking the sender for each chunk would cost more than the writing.
                if self._queued < CAPACITY // 2:
                    self._changed.notify_all()
                self._changed.wait_for(self._has_work)
                if self._older:
                    chunk = self._older.take()
                else:
                    chunk = self._queue.popleft()
                    self._queued -= len(chunk)
                self._is_writing = True
            super().send(chunk)


def _has_reader(descriptor: int) -> bool:
    try:
        mode = os.fstat(descriptor).st_mode
    except OSError:
        return False
    return stat.S_ISFIFO(mode) or stat.S_ISSOCK(mode) or os.isatty(descriptor)


def enlarge_pipe(descriptor: int) -> None:
    """Fewer, larger transfers, where Linux allows it."""
    with contextlib.suppress(ImportError, AttributeError, OSError):
        import fcntl

        fcntl.fcntl(descriptor, fcntl.F_SETPIPE_SZ, PIPE_SIZE)
