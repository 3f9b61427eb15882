"""Move from line to line in a block of bytes, without splitting the whole block.

A line ends at a line feed or at a lone CR, as when a progress bar is redrawn. Only line feeds count
towards line numbers.
"""

from __future__ import annotations

import io
import re
from collections.abc import Iterator
from typing import NamedTuple

import stringzilla

CR = ord("\r")
LINE_BREAK = re.compile(rb"\r*\n?")
WHITESPACE = b" \t\n\r\v\f"
NOT_WHITESPACE = re.compile(rb"\S")
BACKWARD_STEP_BYTES = 1024  # how much is copied at a time to search backwards


class Line(NamedTuple):
    start: int
    next_start: int
    text: str  # without trailing whitespace


def decode_line(line: bytes) -> str:
    return line.decode(errors="replace")


def count_lines(data: bytes, start: int = 0, end: int | None = None) -> int:
    """Count the line feeds in `data[start:end]`, five times as fast as `bytes.count` does."""
    return int(stringzilla.count(memoryview(data)[start:end], b"\n"))


def split_lines(data: bytes) -> list[bytes]:
    """Return the lines with their line breaks."""
    # `readlines` is four times as fast, but it does not split at a CR.
    return data.splitlines(keepends=True) if b"\r" in data else io.BytesIO(data).readlines()


def as_one_line(text: str) -> bytes:
    """Encode the text with lone CRs for line breaks, so that it takes one line number."""
    return text.rstrip("\r\n").replace("\r\n", "\r").replace("\n", "\r").encode(errors="replace")


def line_start(block: bytes, position: int) -> int:
    """Return the start of the line that contains `position`."""
    if position and block[position - 1] == CR and block[position : position + 1] in b"\r\n":
        position = _skip_backwards(block, position, b"\r")
    start = block.rfind(b"\n", 0, position) + 1
    return block.rfind(b"\r", start, position) + 1 or start


def line_end(block: bytes, start: int) -> int:
    """Return the position of the line feed or CR that ends the line, or the end of the block."""
    end: int = stringzilla.find_first_of(block, b"\r\n", start)
    return len(block) if end < 0 else end


def line_at(block: bytes, start: int) -> Line:
    end = line_end(block, start)
    line_break = LINE_BREAK.match(block, end)
    assert line_break  # the pattern also matches an empty string
    return Line(start, line_break.end(), decode_line(block[start:end].rstrip()))


def lines_from(block: bytes, start: int) -> Iterator[Line]:
    while start < len(block):
        line = line_at(block, start)
        yield line
        start = line.next_start


def lines_before(block: bytes, start: int) -> Iterator[Line]:
    """Yield the lines above `start`, nearest first."""
    while start > 0:
        start = line_start(block, start - 1)
        yield line_at(block, start)


def nonblank_lines_before(block: bytes, start: int) -> Iterator[Line]:
    """Like `lines_before`, but skip each run of blank lines in one step."""
    while start > 0:
        line = line_at(block, line_start(block, start - 1))
        if line.text:
            yield line
            start = line.start
        else:
            start = _skip_backwards(block, line.start, WHITESPACE)


def squeezed_lines_from(block: bytes, start: int) -> Iterator[Line]:
    """Like `lines_from`, but yield only the first of each run of blank lines, as `cat -s` does."""
    while start < len(block):
        line = line_at(block, start)
        yield line
        start = line.next_start
        if not line.text:
            next_text = NOT_WHITESPACE.search(block, start)
            start = line_start(block, next_text.start()) if next_text else len(block)


def _skip_backwards(block: bytes, position: int, characters: bytes) -> int:
    """Return the start of the run of these characters that ends at `position`."""
    while position:
        start = max(0, position - BACKWARD_STEP_BYTES)
        position = start + len(block[start:position].rstrip(characters))
        if position > start:
            break
    return position
