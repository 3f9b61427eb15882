"""Write output to a consumer that may be slow, stalled or gone."""

from __future__ import annotations

import contextlib
import os
import select
import stat
import threading
import time
from collections import deque

from logdoctor.live.buffer import SpillFile

MAX_QUEUED_BYTES = 16 << 20  # in memory
STALL_TIMEOUT_S = 2.0  # a consumer that has read nothing for this long has stalled
POLL_INTERVAL_S = 0.05
READ_BYTES = 512 << 10  # bytes in one read; small enough to stay in the processor's cache
MAX_WRITE_BYTES = 32 << 10  # small enough that a slow consumer still shows progress
MIN_QUEUE_ITEM_BYTES = 4096  # smaller chunks are joined in the queue
PIPE_BYTES = 1 << 20  # the largest pipe that Linux allows by default


class BlockingWriter:
    """A writer that blocks, as the job itself would. A failed write loses only its own data."""

    def __init__(self, descriptor: int) -> None:
        self.error: OSError | None = None
        self._descriptor = descriptor
        self._max_write = MAX_WRITE_BYTES if _has_consumer(descriptor) else None
        self._last_progress = time.monotonic()

    @property
    def is_stalled(self) -> bool:
        return time.monotonic() > self._last_progress + STALL_TIMEOUT_S

    def send(self, data: bytes) -> None:
        self._last_progress = time.monotonic()
        rest = memoryview(data)
        while rest:
            try:
                rest = rest[os.write(self._descriptor, rest[: self._max_write]) :]
                self._last_progress = time.monotonic()
            except BlockingIOError:  # whoever shares the descriptor made it non-blocking
                select.select([], [self._descriptor], [])
            except OSError as error:  # a full disk may have room for the next write
                self.error = error
                return

    def flush(self, *, give_up: bool) -> None:
        """Do nothing, since nothing is queued."""

    def notes(self) -> list[str]:
        """Return a note for the report if a write has failed."""
        if self.error is None or isinstance(self.error, BrokenPipeError):
            return []
        reason = self.error.strerror
        return [f"The log could not all be passed on: {reason}. The job was not affected."]


class NonBlockingWriter(BlockingWriter):
    """A writer with a queue and its own thread. It never drops data.

    When the queue is full, a slow consumer makes the sender wait. If the consumer has stalled, the
    queue overflows to disk, and the sender waits only when the disk is full too.
    """

    def __init__(self, descriptor: int) -> None:
        super().__init__(descriptor)
        self._on_disk = SpillFile()  # older than what is in `_queue`
        self._queue: deque[bytes] = deque()
        self._queued_bytes = 0
        self._is_writing = False
        self._changed = threading.Condition()
        self._thread: threading.Thread | None = None

    def send(self, data: bytes, *, may_wait: bool = True) -> None:
        """Queue the data. With `may_wait=False`, do so at once even if the queue is full."""
        with self._changed:
            if self._thread is None:
                self._thread = threading.Thread(target=self._write_forever, daemon=True)
                self._thread.start()
            if not self._has_work():
                self._last_progress = time.monotonic()
            while may_wait and self._queued_bytes >= MAX_QUEUED_BYTES:
                if self.is_stalled and self._on_disk.put(self._queue[0]):
                    self._queued_bytes -= len(self._queue.popleft())
                else:
                    self._changed.wait(POLL_INTERVAL_S)
            if self._queue and len(self._queue[-1]) < MIN_QUEUE_ITEM_BYTES:
                self._queue[-1] += data
            else:
                self._queue.append(data)
            self._queued_bytes += len(data)
            self._changed.notify_all()

    def flush(self, *, give_up: bool) -> None:
        """Wait until the queue is empty or, with `give_up`, the consumer has stalled."""
        with self._changed:
            while self._has_work() and not (give_up and self.is_stalled):
                self._changed.wait(POLL_INTERVAL_S)

    def _has_work(self) -> bool:
        return bool(self._is_writing or self._on_disk or self._queue)

    def _write_forever(self) -> None:
        while True:
            with self._changed:
                self._is_writing = False
                # Waking the sender for each chunk would cost more than the writing.
                if self._queued_bytes < MAX_QUEUED_BYTES // 2:
                    self._changed.notify_all()
                self._changed.wait_for(self._has_work)
                if self._on_disk:
                    chunk = self._on_disk.take()
                else:
                    chunk = self._queue.popleft()
                    self._queued_bytes -= len(chunk)
                self._is_writing = True
            super().send(chunk)


def enlarge_pipe(descriptor: int) -> None:
    """Make the pipe larger where Linux allows it, so that it needs fewer reads and writes."""
    with contextlib.suppress(ImportError, AttributeError, OSError):
        import fcntl  # missing on Windows

        fcntl.fcntl(descriptor, fcntl.F_SETPIPE_SZ, PIPE_BYTES)


def _has_consumer(descriptor: int) -> bool:
    try:
        mode = os.fstat(descriptor).st_mode
    except OSError:
        return False
    return stat.S_ISFIFO(mode) or stat.S_ISSOCK(mode) or os.isatty(descriptor)
