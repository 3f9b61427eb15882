"""Finding the grammars' anchors in raw text, even where a line break runs through one.

A break leaves one half of an anchor whole, so the scan looks for both halves. An anchor too short
to halve is looked for whole, and with a break at each place.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from logdoctor.reading.lines import line_start
from logdoctor.reading.search import LiteralSearch

SHORTEST_HALF = 8
LONGEST_ANCHOR = 20  # a line any narrower could break both halves
LINE_END = " \r\n│".encode()


class Piece(NamedTuple):
    text: bytes
    anchor: bytes
    is_tail: bool


def _pieces(anchor: bytes) -> list[Piece]:
    half = len(anchor) // 2
    if half >= SHORTEST_HALF:
        return [Piece(anchor[:half], anchor, False), Piece(anchor[half:], anchor, True)]
    broken = [anchor[:at].rstrip() + b"\n" + anchor[at:].lstrip() for at in range(1, len(anchor))]
    broken += [anchor[:at] + b"\n" + anchor[at:] for at in range(1, len(anchor))]
    return [Piece(text, anchor, False) for text in dict.fromkeys([anchor, *broken])]


def _ends_with_part(block: bytes, end: int, tail: Piece) -> bool:
    """Whether the line that ends here breaks off inside the head of this anchor."""
    head = tail.anchor[: -len(tail.text)]
    last = block[max(0, end - len(head) - 8) : end].rstrip(LINE_END).lower()
    return last[-1:] in head and any(
        last.endswith(head[: n + 1].rstrip()) for n in range(len(head))
    )


def scanned_form(anchor: str) -> bytes:
    return anchor[:LONGEST_ANCHOR].lower().encode()


class AnchorFinder:
    def __init__(self, anchors: Iterable[bytes]) -> None:
        self._pieces = [piece for anchor in anchors for piece in _pieces(anchor)]
        self._search = LiteralSearch([piece.text for piece in self._pieces])

    def suspect_lines(self, block: bytes, most_hits: int | None = None) -> list[int] | None:
        """The starts of the lines where an anchor may begin, or None after too many hits."""
        hits = self._scan(block, most_hits)
        if most_hits and len(hits) >= most_hits:
            return None
        starts = set()
        for piece, end in hits:
            start = line_start(block, end - len(piece.text))
            if not piece.is_tail:
                starts.add(start)
            elif start and _ends_with_part(block, start, piece):
                starts.add(line_start(block, start - 1))
        return sorted(starts)

    def anchors_in(self, text: str) -> set[tuple[int, bytes]]:
        """Where each anchor may begin in text that is already unwrapped."""
        hits = self._scan(text.encode("ascii", "replace"), None)
        return {(end - len(piece.text), piece.anchor) for piece, end in hits if not piece.is_tail}

    def _scan(self, data: bytes, most_hits: int | None) -> list[tuple[Piece, int]]:
        return [(self._pieces[index], end) for index, end in self._search.hits(data, most_hits)]
