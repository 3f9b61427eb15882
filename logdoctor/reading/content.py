"""The content of an archive or of one of its members, as a forward-only file."""

from __future__ import annotations

from collections.abc import Iterator
from typing import IO

from logdoctor.reading.compression import MAGIC_LENGTH, Archive

CHUNK = 512 << 10
COMPRESSED_HEAD = 1 << 20  # bzip2 gives nothing before the end of its first block


class Content:
    """An error in `chunks` ends the file early, so that what came before is still read."""

    def __init__(self, chunks: Iterator[bytes]) -> None:
        self.is_incomplete = False
        self.last_read = b""
        self._chunks = filter(None, chunks)
        self._buffer = b""
        self._start = 0  # of what is unread in the buffer
        self._position = 0

    def peek(self, size: int) -> bytes:
        if (available := len(self._buffer) - self._start) < size:
            pieces = [self._buffer[self._start :]]
            while available < size and (chunk := self._next_chunk()):
                pieces.append(chunk)
                available += len(chunk)
            self._buffer, self._start = b"".join(pieces), 0
        return self._buffer[self._start : self._start + size]

    def peek_decompressed(self, size: int) -> bytes:
        if archive := Archive.detect(self.peek(MAGIC_LENGTH)):
            return Content(archive.feed(self.peek(COMPRESSED_HEAD))).peek(size)
        return self.peek(size)

    def decompressed_chunks(self) -> Iterator[bytes]:
        archive = Archive.detect(self.peek(MAGIC_LENGTH))
        for chunk in chunks_of(self):
            yield from archive.feed(chunk) if archive else [chunk]
        if self.is_incomplete or (archive and archive.fault):
            raise EOFError

    def read(self, size: int) -> bytes:
        self.last_read = self.peek(size)
        self._start += len(self.last_read)
        self._position += len(self.last_read)
        return self.last_read

    def tell(self) -> int:
        return self._position

    def seek(self, position: int) -> None:
        while position > self._position and self.read(min(position - self._position, CHUNK)):
            pass

    def _next_chunk(self) -> bytes:
        try:
            return next(self._chunks, b"")
        except Exception:  # each library has its own classes for damaged input
            self.is_incomplete = True
            return b""


def chunks_of(file: IO[bytes] | Content) -> Iterator[bytes]:
    return iter(lambda: file.read(CHUNK), b"")
