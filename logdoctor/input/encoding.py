"""Bytes to text. A byte-order mark names the encoding; without one it is UTF-8.

Messages are ASCII, so they also survive legacy code pages, and UTF-32 or unmarked UTF-16 once the
NUL bytes are dropped.
"""

from __future__ import annotations

import webencodings

MARK_LENGTH = 3


class Utf8Transcoder:
    """Converts a stream that starts with `head` to UTF-8, which is what the scanner searches."""

    def __init__(self, head: bytes) -> None:
        _, encoding = webencodings.decode(head[:MARK_LENGTH], webencodings.UTF8)
        self.is_utf8: bool = encoding is webencodings.UTF8
        self._decoder = encoding.codec_info.incrementaldecoder("replace")

    def feed(self, data: bytes) -> bytes:
        # Decoding UTF-8 only to encode it again would halve the speed of a scan.
        return data if self.is_utf8 else self._decoder.decode(data).encode()


def decode_line(line: bytes) -> str:
    return line.decode(errors="replace")
