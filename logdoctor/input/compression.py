"""Decompress gzip, bzip2, xz and zstd in bounded memory. The first bytes give the format."""

from __future__ import annotations

import sys
import zlib
from collections.abc import Callable, Iterator
from typing import Protocol

MAGIC_BYTES = 6
MAX_OUTPUT_BYTES = 1 << 20  # from one call, so that a small input cannot fill memory
MAX_WINDOW_LOG = 27  # a dictionary of 128 MiB: enough for `xz -9` and `zstd --long`


class _Codec(Protocol):
    @property
    def eof(self) -> bool: ...
    @property
    def needs_input(self) -> bool: ...
    @property
    def unused_data(self) -> bytes: ...
    def decompress(self, data: bytes, max_length: int, /) -> bytes: ...


class _Gzip:
    """Gives zlib the interface that bz2, lzma and zstd share."""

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


# Some builds of Python lack one of these modules, so each is imported only when a log needs it.
def _bzip2() -> _Codec:
    import bz2

    return bz2.BZ2Decompressor()


def _xz() -> _Codec:
    import lzma

    return lzma.LZMADecompressor(memlimit=1 << MAX_WINDOW_LOG)


def _zstd() -> _Codec:
    if sys.version_info >= (3, 14):
        from compression import zstd
    else:
        from backports import zstd

    return zstd.ZstdDecompressor(
        options={zstd.DecompressionParameter.window_log_max: MAX_WINDOW_LOG}
    )


FORMATS: dict[bytes, tuple[str, Callable[[], _Codec]]] = {
    b"\x1f\x8b": ("gzip", _Gzip),
    b"\xfd7zXZ\0": ("xz", _xz),
    b"\x28\xb5\x2f\xfd": ("zstd", _zstd),
    **{b"BZh%d" % level: ("bzip2", _bzip2) for level in range(1, 10)},
}


class Decompressor:
    """Decompresses one stream, which may hold several members one after another."""

    def __init__(self, name: str, open_member: Callable[[], _Codec]) -> None:
        self.name = name
        self._open_member = open_member
        self._member: _Codec | None = None
        self._damaged = False

    @classmethod
    def detect(cls, head: bytes) -> Decompressor | None:
        """Return a decompressor for a stream with this start, or None if it is not compressed."""
        for magic, (name, open_member) in FORMATS.items():
            if head.startswith(magic):
                return cls(name, open_member)
        return None

    def feed(self, data: bytes) -> Iterator[bytes]:
        while not self._damaged:
            if self._member is None:
                data = data.lstrip(b"\0")  # padding between members
                if not data:
                    return
                self._member = self._open_member()
            try:
                piece = self._member.decompress(data, MAX_OUTPUT_BYTES)
            except Exception:  # each library has its own exceptions for damaged input
                self._damaged = True
                return
            yield piece
            data = b""
            if self._member.eof:
                data, self._member = self._member.unused_data, None
            elif self._member.needs_input:
                return

    @property
    def error(self) -> str | None:
        """A note for the report if the stream was incomplete. Ask after feeding all of it."""
        if self._member is None:
            return None
        if self._damaged:
            return f"The {self.name} archive is damaged; text near and after the damage is lost."
        return f"The {self.name} archive is cut short; it was read as far as it goes."
