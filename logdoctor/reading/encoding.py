"""Telling text encodings, and binary files, by content."""

from __future__ import annotations

import codecs

BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# Terminals write bells, backspaces and escapes; NUL fills the hole in a rotated log.
NEVER_IN_TEXT = bytes(set(range(32)) - set(b"\0\a\b\t\n\v\f\r\x0e\x0f\x1b"))
BINARY_SHARE = 0.03
BINARY_MINIMUM = 4


def wide_encoding(head: bytes) -> str | None:
    """The codec of text in which ASCII is not stored as single bytes."""
    for mark, codec in BYTE_ORDER_MARKS:
        if head.startswith(mark):
            return codec
    even, odd, most = head[::2].count(0), head[1::2].count(0), len(head) * 0.35
    if odd > most and even < odd / 10:
        return "utf-16-le"
    if even > most and odd < even / 10:
        return "utf-16-be"
    return None


def looks_binary(head: bytes) -> bool:
    controls = len(head) - len(head.translate(None, NEVER_IN_TEXT))
    return controls >= max(BINARY_MINIMUM, BINARY_SHARE * (len(head) - head.count(0)))


def decode_line(line: bytes) -> str:
    """Messages are ASCII, so a wrong guess at a legacy code page only garbles their context."""
    try:
        return line.decode()
    except UnicodeDecodeError:
        return line.decode("cp1252", "replace")
