"""Finding the grammars' anchors in raw text, even where a line break runs through one.

A break leaves one half of an anchor whole, so the scan looks for both halves. An anchor too short
to halve is looked for whole, and with a break at each place.
"""

from __future__ import annotations

import contextlib
import threading
from collections.abc import Callable, Iterable
from typing import NamedTuple

import hyperscan

from logdoctor.reading.lines import line_start

SHORTEST_HALF = 8
LONGEST_ANCHOR = 30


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


def scanned_form(anchor: str) -> bytes:
    return anchor[:LONGEST_ANCHOR].lower().encode()


class AnchorFinder:
    def __init__(self, anchors: Iterable[bytes]) -> None:
        self._pieces = [piece for anchor in anchors for piece in _pieces(anchor)]
        self._database = hyperscan.Database()
        self._database.compile(
            expressions=[piece.text for piece in self._pieces],
            ids=list(range(len(self._pieces))),
            flags=hyperscan.HS_FLAG_CASELESS,
            literal=True,
        )
        self._per_thread = threading.local()

    def suspect_lines(self, block: bytes, most_hits: int | None = None) -> list[int] | None:
        """The starts of the lines where an anchor may begin, or None after too many hits."""
        hits = self._scan(block, most_hits)
        if most_hits and len(hits) >= most_hits:
            return None
        starts = set()
        for piece, end in hits:
            if piece.is_tail and block[end - len(piece.anchor) : end].lower() == piece.anchor:
                continue  # its head is a hit too
            start = line_start(block, end - len(piece.text))
            starts.add(start)
            if piece.is_tail and start:
                starts.add(line_start(block, start - 1))
        return sorted(starts)

    def anchors_in(self, text: str) -> set[tuple[int, bytes]]:
        """Where each anchor may begin in text that is already unwrapped."""
        hits = self._scan(text.encode("ascii", "replace"), None)
        return {(end - len(piece.text), piece.anchor) for piece, end in hits if not piece.is_tail}

    def _scan(self, data: bytes, most_hits: int | None) -> list[tuple[Piece, int]]:
        hits: list[tuple[Piece, int]] = []

        def on_hit(index: int, _start: int, end: int, _flags: int, _context: object) -> bool:
            hits.append((self._pieces[index], end))
            return len(hits) == most_hits

        handler: Callable[[int, int, int, int, object], bool] = on_hit
        if not hasattr(self._per_thread, "scratch"):
            self._per_thread.scratch = hyperscan.Scratch(self._database)
        with contextlib.suppress(hyperscan.ScanTerminated):
            self._database.scan(data, match_event_handler=handler, scratch=self._per_thread.scratch)
        return hits
