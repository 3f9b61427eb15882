"""Stepping from line to line in a block, without splitting all of it."""

from __future__ import annotations

import io
import re
from collections.abc import Iterator
from typing import NamedTuple

from logdoctor.input.encoding import decode_line

CR = ord("\r")
LINE = re.compile(rb"([^\r\n]*)\r*\n?")
SPACE = b" \t\n\r\v\f"
NOT_SPACE = re.compile(rb"\S")
STRIDE = 1024  # how much is copied at a time, to search backwards


class Line(NamedTuple):
    start: int
    next_start: int
    text: str


def count_lines(data: bytes) -> int:
    # `replace` finds each line feed with memchr, which makes it twice as fast as `count`.
    return len(data) - len(data.replace(b"\n", b""))


def split_lines(data: bytes) -> list[bytes]:
    """With their ends. `readlines` knows no CR, and is four times as fast."""
    return data.splitlines(keepends=True) if b"\r" in data else io.BytesIO(data).readlines()


def as_one_line(text: str) -> bytes:
    return text.rstrip("\r\n").replace("\r\n", "\r").replace("\n", "\r").encode(errors="replace")


def line_start(block: bytes, position: int) -> int:
    """Where the line that holds `position` begins. A lone CR also begins one."""
    if position and block[position - 1] == CR and block[position : position + 1] in b"\r\n":
        position = _back_over(block, position, b"\r")
    start = block.rfind(b"\n", 0, position) + 1
    return block.rfind(b"\r", start, position) + 1 or start


def line_end(block: bytes, start: int) -> int:
    """Where the line's text ends, at a line feed or a CR."""
    end = block.find(b"\n", start)
    end = len(block) if end < 0 else end
    redrawn = block.find(b"\r", start, end)
    return end if redrawn < 0 else redrawn


def _back_over(block: bytes, position: int, characters: bytes) -> int:
    """Where the run of these characters that ends at `position` begins."""
    while position:
        start = max(0, position - STRIDE)
        position = start + len(block[start:position].rstrip(characters))
        if position > start:
            break
    return position


def line_at(block: bytes, start: int) -> Line:
    found = LINE.match(block, start)
    assert found  # the pattern also matches nothing
    return Line(start, found.end(), decode_line(found[1].rstrip()))


def lines_from(block: bytes, start: int) -> Iterator[Line]:
    while start < len(block):
        line = line_at(block, start)
        yield line
        start = line.next_start


def lines_before(block: bytes, start: int) -> Iterator[Line]:
    """The lines above, nearest first."""
    while start > 0:
        start = line_start(block, start - 1)
        yield line_at(block, start)


def written_lines_before(block: bytes, start: int) -> Iterator[Line]:
    """Those that are not blank. A run of blank ones, however long, is crossed at once."""
    while start > 0:
        line = line_at(block, line_start(block, start - 1))
        if line.text:
            yield line
        start = line.start if line.text else _back_over(block, line.start, SPACE)


def squeezed_lines_from(block: bytes, start: int) -> Iterator[Line]:
    """With only the first of each run of blank lines."""
    while start < len(block):
        line = line_at(block, start)
        yield line
        start = line.next_start
        if not line.text:
            written = NOT_SPACE.search(block, start)
            start = line_start(block, written.start()) if written else len(block)
