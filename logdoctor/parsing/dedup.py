"""A shortcut for blocks in which a great many lines are hits.

Lines of one shape parse alike, and so do those of one family. So only the first, last and largest
of each identity are parsed, and the rest are counted, using nothing but slices of their bytes.

Telling that lines of different shapes are one message with different data in it.

One line is parsed and becomes a pattern, in which each path, id or number that the parse does not
depend on is left open. Lines that fit it, and hold no further anchor, are its family.

The parse of a line that stands for others, with the place of each part in its bytes.
"""

from __future__ import annotations

import bisect
import itertools
import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from typing import NamedTuple, TypeVar

from logdoctor.events import Event, TracebackStarted
from logdoctor.input.lines import split_lines
from logdoctor.input.search import AnchorFinder
from logdoctor.parsing.digits import ZEROED, Span
from logdoctor.parsing.extraction import Columns, columns
from logdoctor.parsing.folding import KEPT_FIRST, KEPT_LAST, identity_fields
from logdoctor.parsing.matching import Candidate
from logdoctor.parsing.records import Record

# Fewer different lines than this would all be kept when events are folded, so each is parsed.
CROWD = KEPT_FIRST + KEPT_LAST + 1
LINES_PER_CHECK = 128  # a stranger among them costs a search of each
WORD = re.compile(rb"[^\s,;()\[\]{}]+")
DATA = re.compile(rb"""[0/\\_='"]|\w\.\w""")
# Anything but a plain word, which would make it another sentence.
OPEN_WORD = rb"[A-Za-z]*[^A-Za-z\s][^\s,;()\[\]{}]*"


class Layout(NamedTuple):
    """What the parse of a line depends on, besides its anchors."""

    head: int  # the length of its start, in which everything must stay in its place
    fixed: list[Span]  # further on
    free_text: int  # where any text may begin, unless an anchor or a fixed part comes later


def families(
    shapes: list[bytes], finder: AnchorFinder, layout_of: Callable[[bytes], Layout | None]
) -> Iterator[list[bytes]]:
    """The shapes are sorted, so a crowd stands together and a sample of them finds it."""
    taken: set[bytes] = set()
    for seed in shapes[CROWD // 2 :: CROWD] if len(shapes) > CROWD else ():
        if seed in taken or not (anchors := finder.spans(seed)) or not (layout := layout_of(seed)):
            continue
        if not (openings := _openings(seed, layout, anchors)):
            continue
        head = seed[: openings[0][0]]
        near = shapes[bisect.bisect(shapes, head) : bisect.bisect(shapes, head + b"\xff")]
        if len(near) <= CROWD:
            continue
        fits = _pattern(seed, openings).fullmatch
        alike = list(filter(fits, itertools.filterfalse(taken.__contains__, near)))
        members = list(_with_no_other_anchor(alike, seed, len(head), finder))
        if len(members) > CROWD:
            taken.update(members)
            yield members


def _openings(shape: bytes, layout: Layout, anchors: list[Span]) -> list[Span]:
    """The parts in which the members of its family may differ."""
    fixed = [*anchors, *layout.fixed]
    is_free = all(end <= layout.free_text for _, end in fixed)
    openings = []
    for word in WORD.finditer(shape, layout.head, layout.free_text if is_free else len(shape)):
        start = max([word.start(), *(end for begin, end in fixed if begin < word.end())])
        if start < word.end() and DATA.search(shape, start, word.end()):
            openings.append((start, word.end()))
    return [*openings, (layout.free_text, len(shape))] if is_free else openings


def _pattern(shape: bytes, openings: list[Span]) -> re.Pattern[bytes]:
    pieces, done = [], 0
    for start, end in openings:
        pieces += [re.escape(shape[done:start]), b".*" if end == len(shape) else OPEN_WORD]
        done = end
    return re.compile(b"".join([*pieces, re.escape(shape[done:])]), re.DOTALL)


def _with_no_other_anchor(
    shapes: list[bytes], seed: bytes, head: int, finder: AnchorFinder
) -> Iterator[bytes]:
    """Each has all of the seed's anchors, so counting shows whether any has more."""
    start = max(0, head - finder.longest_literal)
    usual = finder.count(seed[start:])
    for first in range(0, len(shapes), LINES_PER_CHECK):
        some = shapes[first : first + LINES_PER_CHECK]
        if finder.count(b"\0".join([shape[start:] for shape in some])) == usual * len(some):
            yield from some
        else:
            yield from (shape for shape in some if finder.count(shape[start:]) == usual)


class Sighting(NamedTuple):
    event: Event
    columns: Columns
    span: Span  # of the whole message


class Specimen(NamedTuple):
    prefix_end: int
    sightings: list[Sighting]

    @property
    def identities(self) -> set[Span]:
        return {
            fields[name]
            for event, fields, _ in self.sightings
            for name in (*event.other_inputs, *identity_fields(type(event)))
            if name in fields
        }

    @property
    def measures(self) -> set[Span]:
        return {fields[e.measure] for e, fields, _ in self.sightings if e.measure in fields}

    @property
    def is_heading(self) -> bool:
        return any(isinstance(each.event, TracebackStarted) for each in self.sightings)


def specimen_of(
    block: bytes, record: Record, seen: list[tuple[Event, Candidate]]
) -> Specimen | None:
    """None if a message runs beyond the line, which then cannot speak for others."""
    text, body = record.text, record.prefix.body
    if record.first != record.last or any(
        each.reading or body + each.match.end > len(text) for _, each in seen
    ):
        return None
    is_utf8 = block.startswith(text.encode(), record.first.start)

    def in_bytes(start: int, end: int) -> Span:
        return (len(text[:start].encode()), len(text[:end].encode())) if is_utf8 else (start, end)

    sightings = [
        Sighting(
            event,
            {name: in_bytes(*span) for name, span in columns(record, each).items()},
            in_bytes(body + each.match.start, body + each.match.end),
        )
        for event, each in seen
    ]
    return Specimen(in_bytes(0, record.prefix.message)[1], sightings)


def layout_of(shape: bytes, specimen: Specimen) -> Layout:
    """Numbers that are read by their column must not move. Other fields may hold any value."""
    telling = specimen.identities | specimen.measures
    head = max([specimen.prefix_end, *(b + 1 for a, b in telling if b"0" in shape[a:b])])
    fixed = list(telling)
    for _, places, (done, end) in specimen.sightings:
        for start, field_end in sorted(span for span in places.values() if span[0] >= done):
            fixed.append((done, start))
            done = max(done, field_end)
        fixed.append((done, end))
    fields = (span for each in specimen.sightings for span in each.columns.values())
    line_end = len(shape.rstrip())
    sentences = [start for start, end in fields if end == line_end and b" " in shape[start:end]]
    free_text = max(head, *sentences) if sentences else specimen.prefix_end
    return Layout(head, [(start, end) for start, end in fixed if start < end], free_text)


Key = TypeVar("Key")
FEW = 6  # lines: parsing two specimens and the extremes would cost as much as parsing all
SHAPES_PER_SEARCH = 32
SLICE = 64 << 10  # its lines stay in the processor's cache, and their memory is used again
DIGITS = b"0123456789"
NEXT_LINE = re.compile(rb"[^\r\n]*[\r\n]+([^\r\n]*)")


class Storm:
    """`parse` reads the line at an offset, and gives None if that line cannot speak for others."""

    def __init__(
        self,
        block: bytes,
        finder: AnchorFinder,
        muted: Collection[bytes],
        parse: Callable[[int], Specimen | None],
    ) -> None:
        self._block = block
        self._finder = finder
        self._muted = muted
        self._parse = parse

    def representatives(self, start: int, end: int) -> list[tuple[int, int]]:
        """The start of each line that must be parsed, and how many lines it stands for."""
        chosen: list[tuple[int, int]] = []
        headings = []
        for starts, last in self._suspect_groups(self._by_shape(start, end)):
            specimen = self._specimen_of(starts) if len(starts) > FEW else None
            if specimen is None:
                chosen += zip(starts, itertools.repeat(1))
            elif specimen.is_heading:
                headings.append((starts, specimen))
            elif specimen.sightings:
                for group in self._by_identity(starts, specimen):
                    chosen += _counted(group, [*group[-last:], *self._largest(group, specimen)])
        others = sorted(start for start, _ in chosen)
        for starts, specimen in headings:
            for group in self._by_identity(starts, specimen):
                chosen += self._headings(group, others)
        return sorted(chosen)

    def _by_shape(self, start: int, end: int) -> dict[bytes, list[int]]:
        groups = defaultdict(list)
        while start < end:
            stop = self._block.find(b"\n", start + SLICE, end) + 1 or end
            for shape in split_lines(self._block[start:stop].translate(ZEROED)):
                groups[shape].append(start)
                start += len(shape)
        return groups

    def _suspect_groups(self, by_shape: dict[bytes, list[int]]) -> Iterator[tuple[list[int], int]]:
        """The lines of each family and of each other shape, and how many of the last to parse."""

        def layout_at(shape: bytes) -> Layout | None:
            specimen = self._specimen_of(by_shape[shape]) if self._is_suspect(shape) else None
            return specimen and layout_of(shape, specimen)

        for members in families(sorted(by_shape), self._finder, layout_at):
            yield sorted(itertools.chain.from_iterable(map(by_shape.pop, members))), KEPT_LAST
        shapes = sorted(by_shape)
        for first in range(0, len(shapes), SHAPES_PER_SEARCH):
            some = shapes[first : first + SHAPES_PER_SEARCH]
            if self._is_suspect(b"".join(some)):
                yield from ((by_shape[shape], 1) for shape in some if self._is_suspect(shape))

    def _is_suspect(self, text: bytes) -> bool:
        return bool(self._finder.suspect_lines(text, muted=self._muted))

    def _specimen_of(self, starts: list[int]) -> Specimen | None:
        """What follows a line can show that it was wrapped, so two are asked."""
        specimen = self._parse(starts[0])
        return specimen if len(starts) == 1 or (specimen and self._parse(starts[-1])) else None

    def _by_identity(self, starts: list[int], specimen: Specimen) -> Iterable[list[int]]:
        """Within one shape, only digits can differ."""
        block = self._block
        places = {place for span in specimen.identities for place in range(*span)}
        digits = [
            [block[start + place] for start in starts]
            for place in places
            if block[starts[0] + place] in DIGITS
        ]
        if not digits:
            return [starts]
        # One digit is the usual case, and spares making a tuple for each line.
        keys: Iterable[object] = digits[0] if len(digits) == 1 else zip(*digits, strict=True)
        return _grouped(keys, starts).values()

    def _largest(self, starts: list[int], specimen: Specimen) -> Iterator[int]:
        block = self._block
        for left, right in specimen.measures:
            sizes = [block[start + left : start + right] for start in starts]
            yield starts[sizes.index(max(sizes))]  # numbers of one width sort as text

    def _headings(self, starts: list[int], others: list[int]) -> Iterator[tuple[int, int]]:
        """One writer's tracebacks. The first frame tells one that was caught from one that was not.

        A line that is parsed may belong to a traceback, so the heading above it is parsed too.
        """
        needed = {starts[bisect.bisect(starts, each) - 1] for each in _within(others, starts)}
        below = (NEXT_LINE.match(self._block, start) for start in starts)
        frames = (found and found[1].translate(ZEROED) for found in below)
        for group in _grouped(frames, starts).values():
            yield from _counted(group, needed.intersection(group))


def _grouped(keys: Iterable[Key], starts: Iterable[int]) -> dict[Key, list[int]]:
    groups = defaultdict(list)
    for key, start in zip(keys, starts, strict=False):
        groups[key].append(start)
    return groups


def _within(offsets: list[int], starts: list[int]) -> list[int]:
    return offsets[bisect.bisect(offsets, starts[0]) : bisect.bisect(offsets, starts[-1])]


def _counted(starts: list[int], wanted: Iterable[int]) -> Iterator[tuple[int, int]]:
    """The first stands for all that are neither wanted nor last."""
    alone = {*wanted, starts[-1]} - {starts[0]}
    yield starts[0], len(starts) - len(alone)
    yield from zip(alone, itertools.repeat(1))
