"""Remove what terminals, editors and log shippers add to a log, without changing line numbers.

Where one original line has to be split, the break is a lone CR. The scanner treats a CR as the end
of a line, but only line feeds count towards line numbers.
"""

from __future__ import annotations

import functools
import itertools
import re

from logdoctor.input.json_lines import MESSAGE_KEYS, has_json_lines, unwrap_json_lines
from logdoctor.input.search import PresenceSearch
from logdoctor.phrases import ELLIPSIS

MAX_LINE_BYTES = 8 << 10
MIN_PIECE_BYTES = 6 << 10  # of a longer line, except its last piece
CUT_AFTER = (b", ", b" ", b",", b'"')  # the best place to cut a line first

# A block needs the corresponding cleaning step only if it contains one of these markers.
CRLF = b"\r\n"
SYSLOG_LINE_BREAK = b"#012"
COLOUR_RESETS = (b"[0m", b"[39m")
NO_BREAK_SPACE_END = b"\xa0"
BACKSPACE = b"\x08"
JSON_KEYS = tuple(f'"{key}"'.encode() for key in MESSAGE_KEYS)
MARKERS = (CRLF, SYSLOG_LINE_BREAK, *COLOUR_RESETS, NO_BREAK_SPACE_END, BACKSPACE, *JSON_KEYS)
MIN_MARKER_SEARCH_BYTES = 256 << 10  # a smaller block does not repay compiling the search

BOM = re.compile(rb"\xef\xbb\xbf|\xff\xfe|\xfe\xff")
ESCAPE = re.compile(rb"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\a\x1b\n]*(?:\a|\x1b\\)?|[()]\w|[=>78M])?")
COLOUR_WITHOUT_ESCAPE = re.compile(
    rb"(?:#033|\^\[|\\x1b|\\u001b|\xef\xbf\xbd|\xe2\x90\x9b)?\[[\d;]+m"
)
NO_BREAK_SPACE = re.compile(rb"\xc2\xa0|(?<![\x80-\xff])\xa0+")
BACKSPACES = re.compile(rb"\x08+")
ERASED_CHARACTER = re.compile(rb"[^\x08\r\n]\x08(?!\x08)")
# Each repetition jumps to the last line end within the limit, instead of visiting every line.
SHORT_LINES = re.compile(rb"(?:.{,%d}\n|.{,%d}\r)*" % ((MAX_LINE_BYTES - 1,) * 2), re.DOTALL)


def clean(block: bytes) -> bytes:
    """Return the block as plain text. A cheap test skips each step that has nothing to do."""
    block = _without_escapes(without_wide_padding(block))
    # Hyperscan is slow where a marker is on every line, as in a block of JSON lines.
    is_json = block.startswith(b'{"') and b"\r" not in block and has_json_lines(block)
    markers = set() if is_json else _markers_in(block)
    if CRLF in markers:
        block = block.replace(CRLF, b"\n")
    if is_json or (not markers.isdisjoint(JSON_KEYS) and has_json_lines(block)):
        block = _without_escapes(unwrap_json_lines(block))
        markers = _markers_in(block)
    if not markers.isdisjoint(COLOUR_RESETS):
        block = COLOUR_WITHOUT_ESCAPE.sub(b"", block)
    if SYSLOG_LINE_BREAK in markers:
        block = block.replace(SYSLOG_LINE_BREAK, b"\r")
    if NO_BREAK_SPACE_END in markers:
        block = NO_BREAK_SPACE.sub(b" ", block)
    if BACKSPACE in markers:
        # One backspace erases a character; a run of them redraws a progress bar.
        block = BACKSPACES.sub(b"\r", ERASED_CHARACTER.sub(b"", block))
    return _break_long_lines(block)


def without_wide_padding(text: bytes) -> bytes:
    """Remove NUL bytes and a leading byte-order mark."""
    if b"\0" in text:
        text = text.translate(None, b"\0")
    bom = BOM.match(text)
    return text[bom.end() :] if bom else text


def _without_escapes(block: bytes) -> bytes:
    return ESCAPE.sub(b"", block) if b"\x1b" in block else block


def _markers_in(block: bytes) -> set[bytes]:
    # One pass of hyperscan takes a quarter of the time of a single `in` test for several bytes.
    if len(block) > MIN_MARKER_SEARCH_BYTES and (search := _marker_search()):
        return search.present_in(block)
    return {marker for marker in MARKERS if marker in block}


@functools.cache
def _marker_search() -> PresenceSearch | None:
    try:
        return PresenceSearch(MARKERS)
    except ImportError:  # hyperscan has no wheel for this machine
        return None


def _break_long_lines(block: bytes) -> bytes:
    """Split very long lines, so that no later step has to handle an unbounded one."""
    cuts = []
    start = 0
    while (short := SHORT_LINES.match(block, start)) and short.end() + MAX_LINE_BYTES < len(block):
        start = _cut_before(block, short.end() + MAX_LINE_BYTES)
        cuts.append(start)
    pieces = (block[left:right] for left, right in itertools.pairwise([0, *cuts, None]))
    # Masking needs the ellipsis, because a secret's label may be in the piece before.
    return f"\r{ELLIPSIS}".encode().join(pieces)


def _cut_before(block: bytes, end: int) -> int:
    """Cut between words if possible, because masking would not recognise half of a secret."""
    for separator in CUT_AFTER:
        if (found := block.rfind(separator, end - MAX_LINE_BYTES + MIN_PIECE_BYTES, end)) >= 0:
            return found + len(separator)
    return end
