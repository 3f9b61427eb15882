"""Searching for thousands of literals at once, ignoring case."""

from __future__ import annotations

import contextlib
import functools
import threading
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import hyperscan

# Compiling for hyperscan costs as much as searching this many bytes literal by literal.
PLAIN_BUDGET = 48 << 10
COST_OF_A_CALL = 200

Hit = tuple[int, int]  # the literal's index, and where it ends


class LiteralSearch:
    def __init__(self, literals: Sequence[bytes], plain_budget: int = PLAIN_BUDGET) -> None:
        self._literals = literals
        self._plain_budget = plain_budget
        self._per_thread = threading.local()

    def hits(self, data: bytes, most: int | None = None) -> list[Hit]:
        self._plain_budget -= len(data) + COST_OF_A_CALL
        if self._plain_budget > 0:
            return list(self._one_by_one(data.lower()))[:most]
        return self._all_at_once(data, most)

    def _one_by_one(self, data: bytes) -> Iterator[Hit]:
        for index, literal in enumerate(self._literals):
            start = data.find(literal)
            while start >= 0:
                yield index, start + len(literal)
                start = data.find(literal, start + 1)

    def _all_at_once(self, data: bytes, most: int | None) -> list[Hit]:
        import hyperscan

        hits: list[Hit] = []

        def on_hit(index: int, _start: int, end: int, _flags: int, _context: object) -> bool:
            hits.append((index, end))
            return len(hits) == most

        database = self._database
        if getattr(self._per_thread, "database", None) is not database:
            self._per_thread.database = database
            self._per_thread.scratch = hyperscan.Scratch(database)
        with contextlib.suppress(hyperscan.ScanTerminated):
            database.scan(data, match_event_handler=on_hit, scratch=self._per_thread.scratch)
        return hits

    @functools.cached_property
    def _database(self) -> hyperscan.Database:
        import hyperscan

        database = hyperscan.Database()
        database.compile(
            expressions=self._literals,
            ids=list(range(len(self._literals))),
            flags=hyperscan.HS_FLAG_CASELESS,
            literal=True,
        )
        return database
