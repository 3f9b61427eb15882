"""Searching for thousands of literals at once, ignoring case."""

from __future__ import annotations

import contextlib
import functools
import itertools
import sys
import threading
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

# Importing hyperscan and compiling for it costs as much as searching about this much in Python.
PLAIN_BUDGET = 384 << 10
COST_OF_A_CALL = 200
STRETCH = 16 << 10  # searched at a time, so that a search for the first few hits can stop early
SAMPLE = 8 << 10  # a hundred lines
SHORTEST_STEM = 7  # shorter ones were measured to slow the scan
HEAD = 4  # bytes in an unsigned int, and in the shortest literal

Hit = tuple[int, int]  # the literal's index, and where it ends


class PlainSearch:
    """In Python alone. A literal is only tried where its first four bytes stand."""

    def __init__(self, literals: Sequence[bytes]) -> None:
        self._indexes = {literal: index for index, literal in enumerate(literals)}
        self._lengths: dict[bytes, set[int]] = defaultdict(set)
        for literal in literals:
            self._lengths[literal[:HEAD]].add(len(literal))
        self._heads = {int.from_bytes(head, sys.byteorder) for head in self._lengths}

    def hits(self, data: bytes, most: int | None = None) -> list[Hit]:
        return list(itertools.islice(self._hits(data.lower()), most))

    def _hits(self, text: bytes) -> Iterator[Hit]:
        for first in range(0, len(text), STRETCH):
            for offset in sorted(self._starts(text[first : first + STRETCH + HEAD - 1])):
                start = first + offset
                for length in self._lengths[text[start : start + HEAD]]:
                    literal = text[start : start + length]
                    if literal in self._indexes and len(literal) == length:
                        yield self._indexes[literal], start + length

    def _starts(self, text: bytes) -> Iterator[int]:
        """Reading the text as integers keeps the loop over its bytes in C."""
        for offset in range(min(HEAD, len(text))):
            end = len(text) - (len(text) - offset) % HEAD
            is_head = map(self._heads.__contains__, memoryview(text)[offset:end].cast("I"))
            yield from itertools.compress(range(offset, end, HEAD), is_head)


class CompiledSearch:
    """With hyperscan, which is about a hundred times faster.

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
    """Plain until enough has been searched to pay for compiling. The literals are in lower case."""

    def __init__(self, literals: Sequence[bytes]) -> None:
        self._literals = literals
        self._plain_budget = PLAIN_BUDGET
        self._fastest: PlainSearch | CompiledSearch | None = None

    def hits(self, data: bytes, most: int | None = None) -> list[Hit]:
        """In no exact order. With `most`, those near the start."""
        self._plain_budget -= len(data) + COST_OF_A_CALL
        if self._fastest is None and self._plain_budget <= 0:
            try:
                self._fastest = CompiledSearch(self._literals, data)
            except ImportError:  # hyperscan has no wheel for this machine
                self._fastest = self._plain
        return (self._fastest or self._plain).hits(data, most)

    @functools.cached_property
    def _plain(self) -> PlainSearch:
        return PlainSearch(self._literals)
