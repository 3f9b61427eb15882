"""A forward-only file over chunks of bytes, for reading archives and their members as streams."""

from __future__ import annotations

from collections.abc import Iterator
from typing import IO

from logdoctor.input.compression import MAGIC_BYTES, Decompressor

CHUNK_BYTES = 512 << 10
COMPRESSED_HEAD_BYTES = 1 << 20  # bzip2 gives no output before the end of its first block


class ChunkReader:
    """Reads from an iterator of chunks.

    If the iterator raises, the file ends there and `is_incomplete` is set. The bytes before the
    error can still be read.
    """

    def __init__(self, chunks: Iterator[bytes]) -> None:
        self.is_incomplete = False
        self.last_read = b""
        self._chunks = filter(None, chunks)
        self._buffer = b""
        self._start = 0  # of the unread part of the buffer
        self._position = 0

    def peek(self, size: int) -> bytes:
        """Return the next bytes without consuming them."""
        if (available := len(self._buffer) - self._start) < size:
            pieces = [self._buffer[self._start :]]
            while available < size and (chunk := self._next_chunk()):
                pieces.append(chunk)
                available += len(chunk)
            self._buffer, self._start = b"".join(pieces), 0
        return self._buffer[self._start : self._start + size]

    def peek_decompressed(self, size: int) -> bytes:
        """Like `peek`, but decompress the bytes if they are compressed."""
        if decompressor := Decompressor.detect(self.peek(MAGIC_BYTES)):
            return ChunkReader(decompressor.feed(self.peek(COMPRESSED_HEAD_BYTES))).peek(size)
        return self.peek(size)

    def decompressed_chunks(self) -> Iterator[bytes]:
        """Yield the rest, decompressed if need be. Raise `EOFError` if any of it is missing."""
        decompressor = Decompressor.detect(self.peek(MAGIC_BYTES))
        for chunk in chunks_of(self):
            yield from decompressor.feed(chunk) if decompressor else [chunk]
        if self.is_incomplete or (decompressor and decompressor.error):
            raise EOFError

    def read(self, size: int) -> bytes:
        self.last_read = self.peek(size)
        self._start += len(self.last_read)
        self._position += len(self.last_read)
        return self.last_read

    def tell(self) -> int:
        return self._position

    def seek(self, position: int) -> None:
        """Skip forward to the position."""
        while position > self._position and self.read(min(position - self._position, CHUNK_BYTES)):
            pass

    def _next_chunk(self) -> bytes:
        try:
            return next(self._chunks, b"")
        except Exception:  # each library has its own exceptions for damaged input
            self.is_incomplete = True
            return b""


def chunks_of(file: IO[bytes] | ChunkReader) -> Iterator[bytes]:
    while chunk := file.read(CHUNK_BYTES):
        yield chunk
