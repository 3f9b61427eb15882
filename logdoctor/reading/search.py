"""Searching for thousands of literals at once, ignoring case."""

from __future__ import annotations

import contextlib
import functools
import threading
from collections import Counter
from collections.abc import Sequence

import ahocorasick_rs

# Importing hyperscan and compiling for it takes as long as Aho-Corasick needs for this many bytes.
AHO_CORASICK_BUDGET = 4 << 20
COST_OF_A_CALL = 200
SAMPLE = 8 << 10  # a hundred lines
SHORTEST_STEM = 7  # shorter ones were measured to slow the scan

Hit = tuple[int, int]  # the literal's index, and where it ends


class AhoCorasickSearch:
    """Quick to build, so it serves small logs, and machines without hyperscan."""

    def __init__(self, literals: Sequence[bytes]) -> None:
        implementation = ahocorasick_rs.Implementation.ContiguousNFA
        self._automaton = ahocorasick_rs.BytesAhoCorasick(literals, implementation=implementation)

    def hits(self, data: bytes, most: int | None = None) -> list[Hit]:
        matches = self._automaton.find_matches_as_indexes(data.lower(), overlapping=True)
        return [(index, end) for index, _, end in matches[:most]]


class HyperscanSearch:
    """Slow to compile, but many times faster on a large log.

    It sifts by a literal's last few bytes, and slows to half its speed where those are common. So
    it is given each literal's stem, cut to end in bytes that are rare in a sample of the log.
    """

    def __init__(self, literals: Sequence[bytes], sample: bytes = b"") -> None:
        import hyperscan

        sample = sample[-SAMPLE:].lower()
        counts = Counter(sample[at : at + size] for size in (2, 3) for at in range(len(sample)))
        stems = [_stem(literal, counts) for literal in literals]
        self._rests = [each[len(stem) :] for each, stem in zip(literals, stems, strict=True)]
        self._database = hyperscan.Database()
        self._database.compile(
            expressions=stems,
            ids=list(range(len(literals))),
            flags=hyperscan.HS_FLAG_CASELESS,
            literal=True,
        )
        self._per_thread = threading.local()

    def hits(self, data: bytes, most: int | None = None) -> list[Hit]:
        import hyperscan

        hits: list[Hit] = []

        def on_hit(index: int, _start: int, end: int, _flags: int, _context: object) -> bool:
            rest = self._rests[index]
            if not rest or data[end : end + len(rest)].lower() == rest:
                hits.append((index, end + len(rest)))
            return len(hits) == most

        if not hasattr(self._per_thread, "scratch"):
            self._per_thread.scratch = hyperscan.Scratch(self._database)
        with contextlib.suppress(hyperscan.ScanTerminated):
            self._database.scan(data, match_event_handler=on_hit, scratch=self._per_thread.scratch)
        return hits


class PresenceSearch:
    """Which of a few exact literals a text holds, in one pass of hyperscan."""

    def __init__(self, literals: Sequence[bytes]) -> None:
        import hyperscan

        self._literals = literals
        self._database = hyperscan.Database()
        self._database.compile(
            expressions=list(literals),
            ids=list(range(len(literals))),
            flags=hyperscan.HS_FLAG_SINGLEMATCH,
            literal=True,
        )

    def present_in(self, data: bytes) -> set[bytes]:
        import hyperscan

        found: set[bytes] = set()
        self._database.scan(
            data,
            match_event_handler=lambda index, *_: found.add(self._literals[index]),
            scratch=hyperscan.Scratch(self._database),  # threads may not share one
        )
        return found


def _stem(literal: bytes, counts: Counter[bytes]) -> bytes:
    if literal[-3:] not in counts or len(literal) <= SHORTEST_STEM:
        return literal
    stems = (literal[:length] for length in range(len(literal), SHORTEST_STEM - 1, -1))
    return min(stems, key=lambda stem: (counts[stem[-3:]], counts[stem[-2:]]))


class LiteralSearch:
    """Switches to hyperscan once that pays for compiling. The literals are in lower case."""

    def __init__(self, literals: Sequence[bytes]) -> None:
        self._literals = literals
        self._budget = AHO_CORASICK_BUDGET
        self._fastest: AhoCorasickSearch | HyperscanSearch | None = None

    def hits(self, data: bytes, most: int | None = None) -> list[Hit]:
        """In no exact order. With `most`, those near the start."""
        self._budget -= len(data) + COST_OF_A_CALL
        if self._fastest is None and self._budget <= 0:
            try:
                self._fastest = HyperscanSearch(self._literals, data)
            except ImportError:  # hyperscan has no wheel for this machine
                self._fastest = self._aho_corasick
        return (self._fastest or self._aho_corasick).hits(data, most)

    @functools.cached_property
    def _aho_corasick(self) -> AhoCorasickSearch:
        return AhoCorasickSearch(self._literals)
