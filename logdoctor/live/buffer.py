"""The part of a log that the analysis has yet to read, in memory and then on disk.

A queue of bytes on disk, for output that has to wait and does not fit in memory.

A copy of a log, kept for when its analysis has to begin again. A long one loses its middle.
"""

from __future__ import annotations

import shutil
import tempfile
from collections import deque
from collections.abc import Iterator
from typing import IO

from logdoctor.input.lines import count_lines
from logdoctor.live.protocol import Gap, Piece, Text

MAX_SIZE = 1 << 30
MAX_SHARE_OF_FREE_SPACE = 0.25  # the job may need the same disk


class SpillFile:
    """The file is private and has no name, so it goes away with the process."""

    def __init__(self, max_size: int = MAX_SIZE) -> None:
        self._max_size = max_size
        self._file: IO[bytes] | None = None
        self._capacity = 0
        self._end = 0
        self._chunks: deque[tuple[int, int]] = deque()  # offset and size

    def __bool__(self) -> bool:
        return bool(self._chunks)

    def put(self, data: bytes) -> bool:
        """Return False if there is no room."""
        try:
            file = self._file or self._open()
            if self._end + len(data) > self._capacity:
                return False
            file.seek(self._end)
            if file.write(data) != len(data):
                return False
        except OSError:
            return False
        self._chunks.append((self._end, len(data)))
        self._end += len(data)
        return True

    def take(self) -> bytes:
        """Return the oldest chunk."""
        assert self._file
        offset, size = self._chunks.popleft()
        self._file.seek(offset)
        data = self._file.read(size)
        if not self._chunks:
            self.clear()
        return data

    def clear(self) -> None:
        if self._file:
            self._file.close()
        self._file, self._end = None, 0
        self._chunks.clear()

    def _open(self) -> IO[bytes]:
        free = shutil.disk_usage(tempfile.gettempdir()).free
        self._capacity = min(self._max_size, int(free * MAX_SHARE_OF_FREE_SPACE))
        self._file = tempfile.TemporaryFile(prefix="logdoctor-", buffering=0)  # noqa: SIM115
        return self._file


KEPT_END = 2 << 20  # more than the tracebacks of a node's ranks
SLACK = 4 << 20  # left out at a time, so that the work is rare
# Small writes are joined, since each piece costs some 150 bytes. Its time only has to place it
# between two samples of the GPUs, which are a tenth of a second apart.
SMALL_PIECE = 8 << 10
SAME_MOMENT = 0.05
MOST_PIECES = 20_000


class Spool:
    """When memory is full, the oldest text moves to disk.

    If that is full too, the oldest text and the newest are kept, and a gap stands between them.
    """

    def __init__(self, capacity: int) -> None:
        self.capacity = capacity  # of the memory
        self._in_memory = 0
        self._pieces: deque[Piece] = deque()
        self._disk = SpillFile()
        self._on_disk = 0
        # What comes before `_pieces`: each text's time, size and lines, or a gap without a time.
        self._spilled: deque[tuple[float | None, Gap]] = deque()

    @property
    def size(self) -> int:
        return self._on_disk + self._in_memory

    def add(self, piece: Piece) -> None:
        if isinstance(piece, Text):
            self._in_memory += len(piece.data)
            last = self._pieces[-1] if self._pieces else None
            if isinstance(last, Text) and self._may_join(last, piece):
                self._pieces.pop()
                piece = Text(last.time, last.data + piece.data)
        self._pieces.append(piece)
        while self._in_memory > self.capacity:
            if not self._spill_oldest():
                self.thin(max(0, self.capacity - KEPT_END - SLACK), KEPT_END)
                break

    def _spill_oldest(self) -> bool:
        oldest = self._pieces[0]
        if isinstance(oldest, Gap):
            self._spilled.append((None, oldest))
        elif self._disk.put(oldest.data):
            size = len(oldest.data)
            self._spilled.append((oldest.time, Gap(size, count_lines(oldest.data))))
            self._on_disk, self._in_memory = self._on_disk + size, self._in_memory - size
        else:
            return False
        self._pieces.popleft()
        return True

    def _may_join(self, last: Text, new: Text) -> bool:
        is_close = new.time < last.time + SAME_MOMENT or len(self._pieces) > MOST_PIECES
        return is_close and len(last.data) < SMALL_PIECE

    def take(self, most: int) -> list[Piece]:
        taken: list[Piece] = []
        while self._spilled and most > 0:
            time, extent = self._spilled.popleft()
            taken.append(extent if time is None else Text(time, self._disk.take()))
            if time is not None:
                most, self._on_disk = most - extent.size, self._on_disk - extent.size
        while self._pieces and most > 0:
            piece = self._pieces.popleft()
            if isinstance(piece, Text):
                if len(piece.data) > most:
                    self._pieces.appendleft(Text(piece.time, piece.data[most:]))
                    piece = Text(piece.time, piece.data[:most])
                most -= len(piece.data)
                self._in_memory -= len(piece.data)
            taken.append(piece)
        return taken

    def skip_to_end(self, kept: int) -> None:
        self._pieces.extendleft(extent for _, extent in reversed(self._spilled))
        self._spilled.clear()
        self._disk.clear()
        self._on_disk = 0
        self.thin(0, kept)

    def thin(self, front: int, back: int) -> None:
        """Of the text in memory, keeps about `front` bytes and the last `back`."""
        if self._in_memory <= front + back:
            return
        end = self._pop(back)
        middle = self._pop(self._in_memory - front)
        while self._pieces and isinstance(self._pieces[-1], Gap):
            middle.appendleft(self._pieces.pop())
        # Half a line could be read as another message, so the gap lies between line ends.
        if isinstance(middle[0], Text) and (rest := _pop_line(middle)):
            self._pieces.append(rest)
        if half := _pop_line(end):
            middle.append(half)
        gaps = [
            each if isinstance(each, Gap) else Gap(len(each.data), count_lines(each.data))
            for each in middle
        ]
        kept = [Gap(sum(gap.size for gap in gaps), sum(gap.lines for gap in gaps)), *end]
        self._pieces.extend(kept)
        self._in_memory = sum(len(each.data) for each in self._pieces if isinstance(each, Text))

    def _pop(self, size: int) -> deque[Piece]:
        """The pieces that hold the last `size` bytes."""
        popped: deque[Piece] = deque()
        while size > 0:
            piece = self._pieces.pop()
            if isinstance(piece, Text):
                if len(piece.data) > size:
                    self._pieces.append(Text(piece.time, piece.data[:-size]))
                    piece = Text(piece.time, piece.data[-size:])
                size -= len(piece.data)
                self._in_memory -= len(piece.data)
            popped.appendleft(piece)
        return popped


def _pop_line(pieces: deque[Piece]) -> Text | None:
    """Up to the first line end, unless that is far: a progress bar may never end its line."""
    texts: list[Text] = []
    for piece in pieces:
        if isinstance(piece, Gap) or sum(len(each.data) for each in texts) > SMALL_PIECE:
            return None
        texts.append(piece)
        if b"\n" in piece.data:
            for _ in texts:
                pieces.popleft()
            line, line_end, rest = b"".join(each.data for each in texts).partition(b"\n")
            pieces.extendleft([Text(piece.time, rest)] if rest else [])
            return Text(texts[0].time, line + line_end)
    return None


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
