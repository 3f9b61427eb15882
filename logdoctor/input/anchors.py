"""Find the lines of a log that may hold a known message, so that only those are parsed.

An *anchor* is the first 20 characters of a literal that a message must contain, in lower case, such
as `segmentation fault`. A line on which an anchor may begin is a *candidate line*.

A terminal can wrap a line in the middle of an anchor. One break leaves one half of the anchor
whole, so the search looks for both halves, its *head* and its *tail*. An anchor that is too short
to halve is searched for whole, and also with a line break at each position. Each of these search
strings is a *fragment* of the anchor.
"""

from __future__ import annotations

import functools
import itertools
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from logdoctor.input.lines import line_end, line_start
from logdoctor.input.search import LiteralSearch

MAX_ANCHOR_LENGTH = 20  # on a line narrower than this, wrapping could break both halves
MIN_FRAGMENT_BYTES = 8
# A literal is noisy if it has more than MAX_FALSE_HITS among a block's first SAMPLED_HITS hits.
SAMPLED_HITS = 1000
MAX_FALSE_HITS = 100
LINE_PADDING = " \r\n│".encode()  # what may follow a line's text, including the edge of a box


class Fragment(NamedTuple):
    literal: bytes  # what to search for
    anchor: bytes
    is_tail: bool = False


Anchors = tuple[bytes, ...]
# For each literal: the anchors that begin with it, and those of which it is the tail.
FragmentTable = dict[bytes, tuple[Anchors, Anchors]]


def as_anchor(literal: str) -> bytes:
    return literal[:MAX_ANCHOR_LENGTH].lower().encode()


def fragments_of(anchor: bytes) -> list[Fragment]:
    """Return the fragments that find the anchor even if a line break runs through it."""
    half = len(anchor) // 2
    if half >= MIN_FRAGMENT_BYTES:
        return [Fragment(anchor[:half], anchor), Fragment(anchor[half:], anchor, is_tail=True)]
    first = len(anchor) - len(anchor.lstrip()) + 1  # each line must hold some of its text
    splits = [(anchor[:at], anchor[at:]) for at in range(first, len(anchor.rstrip()))]
    if anchor.split() != [anchor]:  # a terminal drops a space that falls on the break
        splits += [(upper.rstrip(), lower.lstrip()) for upper, lower in splits]
    wrapped = dict.fromkeys(map(b"\n".join, splits))
    # Each very short literal slows the whole scan, and so short an anchor is seldom wrapped.
    literals = [anchor, *(literal for literal in wrapped if len(literal) >= MIN_FRAGMENT_BYTES)]
    return [Fragment(literal, anchor) for literal in literals]


def fragment_table(fragments: Iterable[Fragment]) -> FragmentTable:
    table: FragmentTable = {}
    for literal, anchor, is_tail in dict.fromkeys(fragments):
        head_of, tail_of = table.get(literal, ((), ()))
        if is_tail:
            table[literal] = head_of, (*tail_of, anchor)
        else:
            table[literal] = (*head_of, anchor), tail_of
    shared = {anchors: anchors for anchors in table.values()}  # fewer objects load faster
    return {literal: shared[anchors] for literal, anchors in table.items()}


class AnchorFinder:
    """Searches text for the fragments of a set of anchors.

    Methods that take `muted` ignore those anchors, which the caller no longer needs.
    """

    def __init__(self, table: FragmentTable) -> None:
        self.literals = list(table)
        self.max_literal_length = max(map(len, self.literals))
        self._anchors = list(table.values())  # by the index of their literal
        self._search = LiteralSearch(self.literals)

    def candidate_lines(
        self, block: bytes, max_hits: int | None = None, muted: frozenset[bytes] = frozenset()
    ) -> list[int] | None:
        """Return the starts of the candidate lines, or None if the search reaches `max_hits`."""
        hits = self._search.hits(block, max_hits)
        if max_hits and len(hits) >= max_hits:
            return None
        starts: set[int] = set()
        start = stop = 0  # the previous hit's line, which often holds the next hit too
        above = b""  # the end of the line above that one
        # Once a line is a candidate, a hit further along it cannot be split from the line above.
        skip_from = 0
        for index, hit_end in hits:
            if skip_from < hit_end <= stop:
                continue
            literal = self.literals[index]
            hit_start = hit_end - len(literal)
            if not start <= hit_start < stop:
                start = line_start(block, hit_start)
                stop = skip_from = line_end(block, start)
                above = (
                    block[max(0, start - MAX_ANCHOR_LENGTH) : start].rstrip(LINE_PADDING).lower()
                )
            head_of, tail_of = self._anchors[index]
            if not muted.issuperset(head_of):
                starts.add(start)
                skip_from = min(skip_from, hit_start + MAX_ANCHOR_LENGTH)
            for anchor in tail_of:
                if above and above[-1] in anchor and anchor not in muted:
                    below = block[max(start, hit_start - MAX_ANCHOR_LENGTH) : hit_start].lower()
                    if _is_split(anchor[: -len(literal)], above, below):
                        starts.add(line_start(block, start - 1))
        return sorted(starts)

    def anchors_in(self, text: str) -> list[tuple[int, Anchors]]:
        """Return the positions at which anchors may begin in unwrapped text, with those anchors."""
        found: dict[int, Anchors] = {}
        for index, end in self._search.hits(text.encode("ascii", "replace")):
            head_of, _ = self._anchors[index]
            if head_of:
                start = end - len(self.literals[index])
                found[start] = found.get(start, ()) + head_of
        return sorted(found.items())

    def hit_spans(self, text: bytes) -> list[tuple[int, int]]:
        """Return the start and end of every fragment in the text."""
        return [(end - len(self.literals[index]), end) for index, end in self._search.hits(text)]

    def count_hits(self, text: bytes) -> int:
        return self._search.count(text)

    def without_noisy_literals(self, block: bytes, muted: frozenset[bytes]) -> AnchorFinder:
        """Return a finder that ignores fragments that are ordinary words in this block.

        For example, `segmentation mask` matches the first half of `segmentation fault`. The new
        finder searches for such an anchor whole.
        """
        false_hits: Counter[bytes] = Counter()
        for index, end in self._search.hits(block, SAMPLED_HITS):
            nearby = block[max(0, end - MAX_ANCHOR_LENGTH) : end + MAX_ANCHOR_LENGTH].lower()
            anchors = itertools.chain(*self._anchors[index])
            if not any(anchor in nearby and anchor not in muted for anchor in anchors):
                false_hits[self.literals[index]] += 1
        noisy = {literal for literal, count in false_hits.items() if count > MAX_FALSE_HITS}
        if not noisy:
            return self
        fragments = (
            Fragment(anchor, anchor) if literal in noisy else Fragment(literal, anchor, is_tail)
            for literal, (head_of, tail_of) in zip(self.literals, self._anchors, strict=True)
            for anchors, is_tail in ((head_of, False), (tail_of, True))
            for anchor in anchors
        )
        kept = (fragment for fragment in fragments if fragment.literal not in noisy)
        return AnchorFinder(fragment_table(kept))


def _is_split(head: bytes, above: bytes, below: bytes) -> bool:
    """Return True if the head begins at the end of `above`, and any rest of it ends `below`."""
    if below.endswith(head):
        return False  # the anchor is whole, so its head has a hit too
    return any(above.endswith(upper) and below.endswith(lower) for upper, lower in _splits(head))


@functools.cache
def _splits(head: bytes) -> list[tuple[bytes, bytes]]:
    """Return every way in which a line break can divide the head."""
    return [(head[:at].rstrip(), head[at:].lstrip()) for at in range(1, len(head) + 1)]
