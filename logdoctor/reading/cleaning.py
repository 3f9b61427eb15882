"""Removing what terminals, editors and log shippers add, without moving any line.

A line break inside one original line becomes a lone CR, which ends a line without counting as one.
"""

from __future__ import annotations

import functools
import re

from logdoctor.reading import json_lines
from logdoctor.reading.search import PresenceSearch

LONGEST_LINE = 8 << 10
SMALL_BLOCK = 256 << 10  # a larger one is worth loading hyperscan for

CRLF, SYSLOG_BREAK = b"\r\n", b"#012"
COLOUR_RESETS = (b"[0m", b"[39m")
JSON_KEYS = tuple(f'"{key}"'.encode() for key in json_lines.MESSAGE_KEYS)
SIGNS = (CRLF, SYSLOG_BREAK, *COLOUR_RESETS, *JSON_KEYS)

BYTE_ORDER_MARK = re.compile(rb"\xef\xbb\xbf|\xff\xfe|\xfe\xff")
ESCAPE = re.compile(rb"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\a\x1b\n]*(?:\a|\x1b\\)?|[()]\w|[=>78M])?")
COLOUR_WITHOUT_ESCAPE = re.compile(
    rb"(?:#033|\^\[|\\x1b|\\u001b|\xef\xbf\xbd|\xe2\x90\x9b)?\[[\d;]+m"
)
NO_BREAK_SPACE = re.compile(rb"\xc2\xa0|(?<![\x80-\xff])\xa0+")
BACKSPACES = re.compile(rb"\x08+")
TYPO = re.compile(rb"[^\x08\r\n]\x08(?!\x08)")


def clean(block: bytes) -> bytes:
    """Each step is guarded by a test that costs almost nothing on an ordinary log."""
    block = without_wide_padding(block)
    if b"\x1b" in block:
        block = ESCAPE.sub(b"", block)
    signs = _signs_in(block)
    if CRLF in signs:
        block = block.replace(CRLF, b"\n")
    if not signs.isdisjoint(JSON_KEYS) and json_lines.holds_records(block):
        block = json_lines.unwrapped(block)
        if b"\x1b" in block:
            block = ESCAPE.sub(b"", block)
        signs = _signs_in(block)
    if not signs.isdisjoint(COLOUR_RESETS):
        block = COLOUR_WITHOUT_ESCAPE.sub(b"", block)
    if SYSLOG_BREAK in signs:
        block = block.replace(SYSLOG_BREAK, b"\r")
    if b"\xa0" in block:
        block = NO_BREAK_SPACE.sub(b" ", block)
    if b"\x08" in block:
        # One backspace erases a character; a run of them redraws a progress bar.
        block = BACKSPACES.sub(b"\r", TYPO.sub(b"", block))
    return _break_long_lines(block)


def without_wide_padding(text: bytes) -> bytes:
    """Drops NULs and a leading byte-order mark."""
    if b"\0" in text:
        text = text.translate(None, b"\0")
    mark = BYTE_ORDER_MARK.match(text)
    return text[mark.end() :] if mark else text


def _signs_in(block: bytes) -> set[bytes]:
    if len(block) > SMALL_BLOCK and (search := _compiled_signs()):
        return search.present_in(block)
    return {sign for sign in SIGNS if sign in block}


@functools.cache
def _compiled_signs() -> PresenceSearch | None:
    try:
        return PresenceSearch(SIGNS)
    except ImportError:  # hyperscan has no wheel for this machine
        return None


def _break_long_lines(block: bytes) -> bytes:
    """So that no later step meets an unbounded line."""
    cuts = []
    start = 0
    while (end := start + LONGEST_LINE) < len(block):
        # The last line end within reach: an ordinary log is crossed in long strides.
        start = block.rfind(b"\n", start, end) + 1 or block.rfind(b"\r", start, end) + 1
        if not start:
            cuts.append(start := end)
    if not cuts:
        return block
    return b"\r".join(block[a:b] for a, b in zip([0, *cuts], [*cuts, len(block)], strict=True))
