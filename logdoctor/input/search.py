"""Finding the grammars' anchors in raw text, even where a line break runs through one.

A break leaves one half of an anchor whole, so the scan looks for both halves. An anchor too short
to halve is looked for whole, and with a break at each place.

Searching for thousands of literals at once, ignoring case.
"""

from __future__ import annotations

import contextlib
import functools
import itertools
import threading
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence

import ahocorasick_rs

from logdoctor.input.lines import line_end, line_start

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


SHORTEST_HALF = 8
LONGEST_ANCHOR = 20  # a line any narrower could break both halves
SAMPLED_HITS = 1000
COMMONPLACE_HITS = 100
LINE_END = " \r\n│".encode()


# A text to look for, its anchor, and whether it is that anchor's tail. Every start makes thousands,
# which takes a named tuple three times as long.
Piece = tuple[bytes, bytes, bool]


def whole(anchor: bytes) -> Piece:
    return anchor, anchor, False


def pieces_of(anchor: bytes) -> list[Piece]:
    half = len(anchor) // 2
    if half >= SHORTEST_HALF:
        return [(anchor[:half], anchor, False), (anchor[half:], anchor, True)]
    places = range(1, len(anchor.rstrip()))
    texts = [b"%b\n%b" % (anchor[:at], anchor[at:]) for at in places]
    if anchor.split() != [anchor]:  # a terminal drops the space that falls on the break
        texts += [b"%b\n%b" % (anchor[:at].rstrip(), anchor[at:].lstrip()) for at in places]
    # Each very short literal slows the whole scan, and so short an anchor is seldom broken.
    broken = [(text, anchor, False) for text in dict.fromkeys(texts) if len(text) >= SHORTEST_HALF]
    return [whole(anchor), *broken]


def _begins_above(block: bytes, line: int, tail_start: int, head: bytes) -> bool:
    """Whether the head that belongs to a tail begins on the line above that tail's."""
    above = block[max(0, line - len(head) - 8) : line].rstrip(LINE_END).lower()
    if not line or above[-1:] not in head:
        return False
    before = block[max(line, tail_start - len(head)) : tail_start].lower()
    return any(above.endswith(upper) and before.endswith(lower) for upper, lower in _cuts(head))


@functools.cache
def _cuts(head: bytes) -> list[tuple[bytes, bytes]]:
    return [(head[:cut].rstrip(), head[cut:].lstrip()) for cut in range(1, len(head) + 1)]


def scanned_form(anchor: str) -> bytes:
    return anchor[:LONGEST_ANCHOR].lower().encode()


class AnchorFinder:
    def __init__(self, pieces: Iterable[Piece]) -> None:
        by_text: dict[bytes, list[Piece]] = defaultdict(list)
        for piece in dict.fromkeys(pieces):
            by_text[piece[0]].append(piece)
        self.literals = list(by_text)
        self._pieces = list(by_text.values())
        self.longest_literal = max(map(len, self.literals))
        self._search = LiteralSearch(self.literals)

    def suspect_lines(
        self, block: bytes, most_hits: int | None = None, muted: Collection[bytes] = ()
    ) -> list[int] | None:
        """The starts of the lines where an anchor may begin, or None after too many hits."""
        hits = self._search.hits(block, most_hits)
        if most_hits and len(hits) >= most_hits:
            return None
        starts: set[int] = set()
        line = stop = 0  # of the last hit's line, which often holds the next hits too
        for index, end in hits:
            begin = end - len(self.literals[index])
            for text, anchor, is_tail in self._pieces[index]:
                if anchor in muted or (
                    is_tail and block[end - len(anchor) : end].lower() == anchor
                ):
                    continue
                if not line <= begin < stop:
                    line = line_start(block, begin)
                    stop = line_end(block, line)
                if not is_tail:
                    starts.add(line)
                elif _begins_above(block, line, begin, anchor[: -len(text)]):
                    starts.add(line_start(block, line - 1))
        return sorted(starts)

    def spans(self, text: bytes) -> list[tuple[int, int]]:
        """Where any piece of an anchor stands."""
        return [(end - len(self.literals[index]), end) for index, end in self._search.hits(text)]

    def count(self, text: bytes) -> int:
        return len(self._search.hits(text))

    def calmed(self, block: bytes, muted: Collection[bytes]) -> AnchorFinder:
        """A finder that is not set off by this block's ordinary words, such as `completed`."""
        counts: Counter[int] = Counter()
        for index, end in self._search.hits(block, SAMPLED_HITS):
            around = block[max(0, end - LONGEST_ANCHOR) : end + LONGEST_ANCHOR].lower()
            anchors = (anchor for _, anchor, _ in self._pieces[index] if anchor not in muted)
            counts[index] += not any(anchor in around for anchor in anchors)
        idle = {self.literals[index] for index, count in counts.items() if count > COMMONPLACE_HITS}
        if not idle:
            return self
        pieces = itertools.chain.from_iterable(self._pieces)
        calmer = (
            whole(anchor) if text in idle else (text, anchor, is_tail)
            for text, anchor, is_tail in pieces
        )
        return AnchorFinder(piece for piece in calmer if piece[0] not in idle)

    def anchors_in(self, text: str) -> set[tuple[int, bytes]]:
        """Where each anchor may begin in text that is already unwrapped."""
        return {
            (end - len(head), anchor)
            for index, end in self._search.hits(text.encode("ascii", "replace"))
            for head, anchor, is_tail in self._pieces[index]
            if not is_tail
        }
