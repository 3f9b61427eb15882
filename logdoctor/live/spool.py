"""The part of a log that the analysis has yet to read, in memory and then on disk."""

from __future__ import annotations

from collections import deque

from logdoctor.live.protocol import Gap, Piece, Text
from logdoctor.live.spill import SpillFile
from logdoctor.reading.lines import count_lines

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
