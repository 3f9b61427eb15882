"""Streaming decompression, told by content and bounded in memory.

The content of an archive or of one of its members, as a forward-only file.
"""

from __future__ import annotations

import sys
import zlib
from collections.abc import Callable, Iterator
from typing import IO, Protocol

MAGIC_LENGTH = 6
PIECE = 1 << 20
WINDOW_LOG = 27  # a dictionary of 128 MiB: enough for `xz -9` and `zstd --long`


class _Codec(Protocol):
    @property
    def eof(self) -> bool: ...
    @property
    def needs_input(self) -> bool: ...
    @property
    def unused_data(self) -> bytes: ...
    def decompress(self, data: bytes, max_length: int, /) -> bytes: ...


class Gzip:
    """zlib behind the interface that bz2, lzma and zstd share."""

    def __init__(self) -> None:
        self._zlib = zlib.decompressobj(wbits=31)
        self.eof = False
        self.needs_input = True
        self.unused_data = b""

    def decompress(self, data: bytes, max_length: int, /) -> bytes:
        piece = self._zlib.decompress(self._zlib.unconsumed_tail + data, max_length)
        self.eof, self.unused_data = self._zlib.eof, self._zlib.unused_data
        self.needs_input = len(piece) < max_length
        return piece


def _bzip2() -> _Codec:
    import bz2

    return bz2.BZ2Decompressor()


def _xz() -> _Codec:
    import lzma

    return lzma.LZMADecompressor(memlimit=1 << WINDOW_LOG)


def _zstd() -> _Codec:
    if sys.version_info >= (3, 14):
        from compression import zstd
    else:
        from backports import zstd

    return zstd.ZstdDecompressor(options={zstd.DecompressionParameter.window_log_max: WINDOW_LOG})


FORMATS: dict[bytes, tuple[str, Callable[[], _Codec]]] = {
    b"\x1f\x8b": ("gzip", Gzip),
    b"\xfd7zXZ\0": ("xz", _xz),
    b"\x28\xb5\x2f\xfd": ("zstd", _zstd),
    **{b"BZh%d" % level: ("bzip2", _bzip2) for level in range(1, 10)},
}


class Decompressor:
    """One compressed stream, which may be several members end to end."""

    def __init__(self, name: str, open_member: Callable[[], _Codec]) -> None:
        self.name = name
        self._open_member = open_member
        self._member: _Codec | None = None
        self._damaged = False

    @classmethod
    def detect(cls, head: bytes) -> Decompressor | None:
        return next((cls(*kind) for magic, kind in FORMATS.items() if head.startswith(magic)), None)

    def feed(self, data: bytes) -> Iterator[bytes]:
        while not self._damaged:
            if self._member is None:
                data = data.lstrip(b"\0")  # padding between members
                if not data:
                    return
                self._member = self._open_member()
            try:
                piece = self._member.decompress(data, PIECE)
            except Exception:  # each library has its own class for damaged input
                self._damaged = True
                return
            yield piece
            data = b""
            if self._member.eof:
                data, self._member = self._member.unused_data, None
            elif self._member.needs_input:
                return

    @property
    def fault(self) -> str | None:
        """What was wrong with the archive, once all of it has been fed."""
        if self._member is None:
            return None
        if self._damaged:
            return f"The {self.name} archive is damaged; text near and after the damage is lost."
        return f"The {self.name} archive is cut short; it was read as far as it goes."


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
        if archive := Decompressor.detect(self.peek(MAGIC_LENGTH)):
            return Content(archive.feed(self.peek(COMPRESSED_HEAD))).peek(size)
        return self.peek(size)

    def decompressed_chunks(self) -> Iterator[bytes]:
        archive = Decompressor.detect(self.peek(MAGIC_LENGTH))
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
