"""Search bytes for thousands of fixed strings (literals) at once, ignoring case.

This is the only step that looks at every byte of a log for messages, so it runs in native code.
Hyperscan scans many times faster than Aho-Corasick, but is slow to compile. The index has its
database for the built-in literals. For others, `LiteralSearch` starts with Aho-Corasick, and
switches once a log turns out to be large. Both give the same hits.

`anchors.py` chooses the literals and turns hits into lines. Hyperscan is imported on first use,
because some platforms do not have it.
"""

from __future__ import annotations

import contextlib
import functools
import platform
import sys
import threading
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import ahocorasick_rs

from logdoctor.index import indexed, is_indexed
from logdoctor.resources import read_text

MIN_COMPILING_BYTES = 3 << 20  # after this much input, a log is probably long enough to repay it
CALL_OVERHEAD_BYTES = 200  # each search costs about as much as this many more bytes
PROGRESS_LINES = Path(__file__).with_name("progress_lines.txt")  # written, in common formats
MIN_STEM_BYTES = 8  # shorter stems were measured to slow the scan

Hit = tuple[int, int]  # the literal's index, and the offset at which it ends


class LiteralSearch:
    """Finds lower-case literals with whichever library is faster for the input seen so far."""

    def __init__(self, literals: Sequence[bytes]) -> None:
        self._literals = literals
        self._bytes_searched = 0
        self._fastest: AhoCorasickSearch | HyperscanSearch | None = None

    def hits(self, data: bytes, limit: int | None = None) -> list[Hit]:
        """Return the hits, only roughly in order. Stop after `limit` of them."""
        self._bytes_searched += len(data) + CALL_OVERHEAD_BYTES
        if self._fastest is None:
            try:
                if self._is_compiled or self._bytes_searched >= MIN_COMPILING_BYTES:
                    self._fastest = HyperscanSearch(self._literals)
            except ImportError:  # hyperscan has no wheel for this machine
                self._fastest = self._aho_corasick
        return (self._fastest or self._aho_corasick).hits(data, limit)

    def count(self, data: bytes) -> int:
        """Count the hits in text that has many. There hyperscan's callback for each is too slow."""
        return len(self._aho_corasick.matches(data))

    @functools.cached_property
    def _is_compiled(self) -> bool:
        return is_indexed(_compile, *_compiler_inputs(self._literals))

    @functools.cached_property
    def _aho_corasick(self) -> AhoCorasickSearch:
        return AhoCorasickSearch(self._literals)


class AhoCorasickSearch:
    def __init__(self, literals: Sequence[bytes]) -> None:
        implementation = ahocorasick_rs.Implementation.ContiguousNFA
        self._automaton = ahocorasick_rs.BytesAhoCorasick(literals, implementation=implementation)

    def hits(self, data: bytes, limit: int | None = None) -> list[Hit]:
        return [(index, end) for index, _, end in self.matches(data)[:limit]]

    def matches(self, data: bytes) -> list[tuple[int, int, int]]:
        return self._automaton.find_matches_as_indexes(data.lower(), overlapping=True)


class HyperscanSearch:
    """Searches with hyperscan.

    Hyperscan filters by the last few bytes of each literal, and runs at half speed where those are
    common. So it is given only a stem of each literal: a prefix that ends in bytes that are rare in
    progress lines. The rest of the literal is checked at each hit.
    """

    def __init__(self, literals: Sequence[bytes]) -> None:
        import hyperscan

        inputs = _compiler_inputs(literals)
        saved, self._rests = indexed(_compile, *inputs)
        try:
            self._database = hyperscan.loadb(saved, hyperscan.HS_MODE_BLOCK)
        except hyperscan.error:  # it was compiled for instructions that this processor lacks
            self._database = hyperscan.loadb(_compile(*inputs)[0], hyperscan.HS_MODE_BLOCK)
        self._per_thread = threading.local()  # threads must not share hyperscan's scratch space

    def hits(self, data: bytes, limit: int | None = None) -> list[Hit]:
        import hyperscan

        hits: list[Hit] = []
        rests = self._rests

        def on_hit(index: int, _start: int, end: int, _flags: int, _context: object) -> bool:
            if not (rest := rests[index]):
                hits.append((index, end))
            elif data[end : end + len(rest)].lower() == rest:
                hits.append((index, end + len(rest)))
            return len(hits) == limit  # True stops the scan

        if not hasattr(self._per_thread, "scratch"):
            self._per_thread.scratch = hyperscan.Scratch(self._database)
        with contextlib.suppress(hyperscan.ScanTerminated):
            self._database.scan(data, match_event_handler=on_hit, scratch=self._per_thread.scratch)
        return hits


class PresenceSearch:
    """Finds which of a few case-sensitive literals occur at all, in one pass of hyperscan."""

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
            scratch=hyperscan.Scratch(self._database),  # threads must not share one
        )
        return found


def _compiler_inputs(literals: Sequence[bytes]) -> tuple[str, str, str]:
    import hyperscan

    version = hyperscan.__version__  # type: ignore[attr-defined]
    target = f"{version} {sys.platform} {platform.machine()}"
    return b"\0".join(literals).decode("latin-1"), read_text(PROGRESS_LINES), target


def _compile(joined_literals: str, sample: str, _target: str) -> tuple[bytes, list[bytes]]:
    """Return a serialised database of the literals' stems, and the rest of each literal."""
    import hyperscan

    literals, text = joined_literals.encode("latin-1").split(b"\0"), sample.lower().encode()
    ngrams = Counter(text[at : at + size] for size in (2, 3) for at in range(len(text)))
    stems = [_stem(literal, ngrams) for literal in literals]
    database = hyperscan.Database()
    database.compile(
        expressions=stems,
        ids=list(range(len(stems))),
        flags=hyperscan.HS_FLAG_CASELESS,
        literal=True,
    )
    rests = [literal[len(stem) :] for literal, stem in zip(literals, stems, strict=True)]
    return hyperscan.dumpb(database), rests


def _stem(literal: bytes, ngrams: Counter[bytes]) -> bytes:
    """Return the longest prefix of the literal whose last bytes are rarest in the sample."""
    if literal[-3:] not in ngrams or len(literal) <= MIN_STEM_BYTES:
        return literal
    stems = (literal[:length] for length in range(len(literal), MIN_STEM_BYTES - 1, -1))
    return min(stems, key=lambda stem: (ngrams[stem[-3:]], ngrams[stem[-2:]]))
