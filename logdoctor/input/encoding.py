"""Convert a log's bytes to UTF-8, and tell text from binary data.

A byte-order mark (BOM) names the encoding. Without one, the log is read as UTF-8. The messages that
logdoctor looks for are ASCII, so they also survive in a legacy code page, and in UTF-16 or UTF-32
without a BOM once the NUL bytes are removed.
"""

from __future__ import annotations

import webencodings

from logdoctor.input.compression import Decompressor

HEAD_BYTES = 4096  # how many bytes at the start of a file decide its format
BOM_BYTES = 4

# Terminals write bells, backspaces and escapes, and NUL fills the hole in a rotated log.
BINARY_CONTROLS = bytes(set(range(32)) - set(b"\0\a\b\t\n\v\f\r\x0e\x0f\x1b"))
MIN_BINARY_CONTROLS = 4
MIN_BINARY_SHARE = 0.03


class Utf8Transcoder:
    """Converts a stream that starts with `head` to UTF-8, which is what the scanner searches."""

    def __init__(self, head: bytes) -> None:
        # Apart from emoji, UTF-32 is UTF-16 padded with NULs, and so is its BOM.
        _, encoding = webencodings.decode(head[:BOM_BYTES].strip(b"\0"), webencodings.UTF8)
        self._is_utf8: bool = encoding is webencodings.UTF8
        self._decoder = encoding.codec_info.incrementaldecoder("replace")

    def feed(self, data: bytes) -> bytes:
        # Decoding UTF-8 only to encode it again would halve the speed of a scan.
        return data if self._is_utf8 else self._decoder.decode(data).encode()


def looks_binary(head: bytes) -> bool:
    """Return True if the bytes hold too many control characters to be text."""
    controls = len(head) - len(head.translate(None, BINARY_CONTROLS))
    size = len(head) - head.count(0)
    return controls >= max(MIN_BINARY_CONTROLS, MIN_BINARY_SHARE * size)


def is_text(head: bytes) -> bool:
    """Return True if a file with this start may be a log. Any compressed file may be one."""
    return bool(Decompressor.detect(head)) or not looks_binary(Utf8Transcoder(head).feed(head))
