"""Telling logs from binary files."""

from __future__ import annotations

from logdoctor.input.compression import Decompressor
from logdoctor.input.encoding import Utf8Transcoder

HEAD = 4096  # the bytes by which a file's form is judged
# Terminals write bells, backspaces and escapes; NUL fills the hole in a rotated log.
NEVER_IN_TEXT = bytes(set(range(32)) - set(b"\0\a\b\t\n\v\f\r\x0e\x0f\x1b"))
BINARY_SHARE = 0.03
BINARY_MINIMUM = 4


def looks_binary(head: bytes) -> bool:
    controls = len(head) - len(head.translate(None, NEVER_IN_TEXT))
    return controls >= max(BINARY_MINIMUM, BINARY_SHARE * (len(head) - head.count(0)))


def is_text(head: bytes) -> bool:
    """A compressed file counts as text, since its head says nothing of what it holds."""
    return bool(Decompressor.detect(head)) or not looks_binary(Utf8Transcoder(head).feed(head))
