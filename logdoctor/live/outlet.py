"""Writing to something that may be slow, stuck or gone, without the writer getting stuck too."""

from __future__ import annotations

import contextlib
import os
import select
import stat
import threading
import time
from collections import deque

CAPACITY = 16 << 20
SLICE = 32 << 10  # small enough that a slow reader still shows progress
PIPE_SIZE = 1 << 20


class Outlet:
    """A queue with a writing thread. A slow reader holds the sender back; a stuck one does not."""

    def __init__(
        self, descriptor: int, patience: float, *, capacity: int = CAPACITY, in_slices: bool = True
    ) -> None:
        self._slice = SLICE if in_slices and _has_reader(descriptor) else None
        self.patience = patience
        self._capacity = capacity
        self.error: OSError | None = None
        self._descriptor = descriptor
        self._queue: deque[bytes] = deque()
        self._queued = 0
        self._last_progress = time.monotonic()
        self._changed = threading.Condition()
        threading.Thread(target=self._empty, daemon=True).start()

    def note_progress(self) -> None:
        self._last_progress = time.monotonic()

    @property
    def idle_for(self) -> float:
        return time.monotonic() - self._last_progress

    def send(self, *chunks: bytes) -> bool:
        """False if the data was dropped, because the reader is gone or has stalled."""
        with self._changed:
            if not self._queued:
                self.note_progress()
            while self._queued >= self._capacity and not self.error:
                if self.idle_for > self.patience:
                    return False
                self._changed.wait(0.05)
            if self.error:
                return False
            self._queue.extend(chunks)
            self._queued += sum(map(len, chunks))
            self._changed.notify_all()
        return True

    def flush(self, *, give_up: bool) -> None:
        with self._changed:
            while (
                self._queued and not self.error and not (give_up and self.idle_for > self.patience)
            ):
                self._changed.wait(0.05)

    def _empty(self) -> None:
        while self.error is None:
            with self._changed:
                self._changed.wait_for(lambda: self._queue)
                chunk = self._queue.popleft()
            self._deliver(chunk)

    def _deliver(self, chunk: bytes) -> None:
        try:
            self._write(memoryview(chunk))
        except OSError as error:
            self.error = error
        with self._changed:
            self._queued -= len(chunk)
            # Waking the sender for each chunk would cost more than the writing.
            if self._queued < self._capacity // 2 or self.error:
                self._changed.notify_all()

    def _write(self, data: memoryview) -> None:
        while data:
            try:
                data = data[os.write(self._descriptor, data[: self._slice]) :]
                self.note_progress()
            except BlockingIOError:  # whoever shares the descriptor made it non-blocking
                select.select([], [self._descriptor], [])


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
