"""A copy of a log, kept for when its analysis has to begin again. A long one loses its middle."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator

from logdoctor.live.protocol import Gap, Piece, Text
from logdoctor.live.spill import SpillFile
from logdoctor.reading.lines import count_lines

KEPT_HEAD = 256 << 10
KEPT_ON_DISK = 128 << 20  # after the head
KEPT_TAIL = 2 << 20
LONGEST_WAIT = 10 << 20  # how far the analysis may fall behind before lines are counted here
SMALL_CHUNK = 4096


class Excerpt:
    """Counting lines would be much of the relay's work, so it uses the analysis's counts."""

    def __init__(self) -> None:
        self._head = bytearray()
        self._middle = SpillFile(KEPT_ON_DISK)
        self._gap_size = 0
        self._tail: deque[bytes] = deque()
        self._size = 0
        self._tail_start = 0  # an offset in the log
        self._lines_before_tail = 0
        self._counts: deque[tuple[int, int]] = deque(maxlen=64)

    def note_count(self, size: int, lines: int) -> None:
        """The log's first `size` bytes hold this many lines. Another thread calls this."""
        self._counts.append((size, lines))

    def add(self, data: bytes) -> None:
        self._size += len(data)
        if len(self._head) < KEPT_HEAD:
            self._head += data
            self._tail_start = self._size
            self._lines_before_tail += count_lines(data)
            return
        if self._tail and len(self._tail[-1]) < SMALL_CHUNK:
            data = self._tail.pop() + data
        self._tail.append(data)
        while self._counts and self._counts[0][0] <= self._size - KEPT_TAIL:
            self._drop_counted(*self._counts.popleft())
        self._drop_beyond(LONGEST_WAIT)

    def _drop_counted(self, size: int, lines: int) -> None:
        while self._tail_start < size:
            oldest, wanted = self._tail.popleft(), size - self._tail_start
            self._tail.extendleft(filter(None, [oldest[wanted:]]))
            self._set_aside(oldest[:wanted])
            self._lines_before_tail = lines

    def _drop_beyond(self, kept: int) -> None:
        while self._tail and self._size - self._tail_start - len(self._tail[0]) > kept:
            oldest = self._tail.popleft()
            self._set_aside(oldest)
            self._lines_before_tail += count_lines(oldest)

    def _set_aside(self, data: bytes) -> None:
        self._tail_start += len(data)
        if self._gap_size or not self._middle.put(data):
            self._gap_size += len(data)

    def pieces(self) -> Iterator[Piece]:
        """It can be read only once."""
        yield Text(0, bytes(self._head))
        lines = self._lines_before_tail - self._head.count(b"\n")
        while self._middle:
            data = self._middle.take()
            lines -= count_lines(data)
            yield Text(0, data)
        if self._gap_size:
            yield Gap(self._gap_size, lines)
        yield from (Text(0, data) for data in list(self._tail))

    @property
    def has_gap(self) -> bool:
        return self._gap_size > 0
