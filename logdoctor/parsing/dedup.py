"""A fast path for text in which very many lines hold a message, such as an error in a loop.

Parsing a million such lines would take minutes, and `folding.py` would keep only a few of them. So
this module puts the lines in groups that parse alike, picks a few *representatives* of each group
to be parsed, and counts the others. It handles most lines only as slices of bytes.

1. Group the lines by *shape*, which is the line with its digits masked (`digits.py`).
2. Merge the shapes that differ only in data such as paths and ids (`line_templates.py`).
3. Parse a line of each group, to learn the columns in which its fields are.
4. Split the group by *identity*: the fields that keep events apart, such as the rank or a status.
5. From each part, pick the first line, the last lines, and the line with the largest size.
"""

from __future__ import annotations

import bisect
import itertools
import operator
import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator

import stringzilla

from logdoctor.input.anchors import AnchorFinder
from logdoctor.input.lines import split_lines
from logdoctor.parsing.digits import DIGITS_TO_ZERO
from logdoctor.parsing.folding import KEPT_LAST, MAX_VARIANTS
from logdoctor.parsing.line_templates import LineTemplate, ParsedLine

MIN_GROUP_LINES = 7  # in a smaller group, choosing representatives costs as much as parsing all
SHAPES_PER_SEARCH = 32
SLICE_BYTES = 64 << 10  # the lines of one slice stay in the CPU cache
DIGITS = b"0123456789"
NEXT_LINE = re.compile(rb"[^\r\n]*[\r\n]+([^\r\n]*)")

Group = list[int]  # the starts of its lines, in order
Representative = tuple[int, int]  # a line's start, and how many lines it represents


class Deduplicator:
    """Chooses the lines of a block that must be parsed.

    `parse` reads the line at an offset, and returns None if that line cannot represent others.
    """

    def __init__(
        self,
        block: bytes,
        finder: AnchorFinder,
        muted: frozenset[bytes],
        parse: Callable[[int], ParsedLine | None],
    ) -> None:
        self._block = block
        self._finder = finder
        self._muted = muted
        self._parse = parse

    def representatives(self, start: int, end: int) -> list[Representative]:
        """Return the representatives of the lines between two offsets, in order."""
        chosen: list[Representative] = []
        heading_groups = []
        for group, last_count in self._groups(start, end):
            parsed = self._parse_group(group) if len(group) >= MIN_GROUP_LINES else None
            if parsed is None:
                chosen += ((line, 1) for line in group)
            elif parsed.is_traceback_heading:
                heading_groups += self._split_by_identity(group, parsed)
            elif parsed.events:
                for part in self._split_by_identity(group, parsed):
                    chosen += _represent(part, [*part[-last_count:], *self._largest(part, parsed)])
        other_lines = sorted(line for line, _ in chosen)
        for headings in heading_groups:
            chosen += self._represent_tracebacks(headings, other_lines)
        return sorted(chosen)

    def _groups(self, start: int, end: int) -> Iterator[tuple[Group, int]]:
        """Yield each group that has an anchor, and how many of its last lines to parse."""
        by_shape = self._group_by_shape(start, end)
        shapes = sorted(by_shape)
        for group in self._merge_by_template(shapes, by_shape):
            yield group, KEPT_LAST
        shapes = sorted(by_shape)
        # Most of the other shapes have no anchor, so search several at a time.
        for first in range(0, len(shapes), SHAPES_PER_SEARCH):
            batch = shapes[first : first + SHAPES_PER_SEARCH]
            if self._has_anchor(b"".join(batch)):
                yield from ((by_shape[shape], 1) for shape in batch if self._has_anchor(shape))

    def _group_by_shape(self, start: int, end: int) -> dict[bytes, Group]:
        groups = defaultdict(list)
        while start < end:
            stop = self._block.find(b"\n", start + SLICE_BYTES, end) + 1 or end
            # This is four times as fast as `bytes.translate`.
            shapes = stringzilla.translate(self._block[start:stop], DIGITS_TO_ZERO)
            for shape in split_lines(shapes):
                groups[shape].append(start)
                start += len(shape)
        return groups

    def _merge_by_template(
        self, shapes: list[bytes], by_shape: dict[bytes, Group]
    ) -> Iterator[Group]:
        """Yield the lines of each set of shapes that fit a template, and remove those shapes.

        Folding keeps `MAX_VARIANTS` different values, so a smaller set is not merged. `shapes` is
        sorted, so a larger set is mostly adjacent, and trying a sample of the shapes finds it.
        """
        if len(shapes) <= MAX_VARIANTS:
            return
        for shape in shapes[MAX_VARIANTS // 2 :: MAX_VARIANTS]:
            if shape not in by_shape or not self._has_anchor(shape):
                continue
            parsed = self._parse_group(by_shape[shape])
            template = LineTemplate.create(shape, parsed, self._finder) if parsed else None
            if template is None:
                continue
            similar = _starting_with(template.fixed_start, shapes)
            if len(similar) <= MAX_VARIANTS:
                continue
            members = template.select(filter(by_shape.__contains__, similar))
            if len(members) > MAX_VARIANTS:
                yield sorted(itertools.chain.from_iterable(map(by_shape.pop, members)))

    def _has_anchor(self, text: bytes) -> bool:
        return bool(self._finder.candidate_lines(text, muted=self._muted))

    def _parse_group(self, group: Group) -> ParsedLine | None:
        """Parse the first line. Check the last too, since its neighbours may show it is wrapped."""
        parsed = self._parse(group[0])
        if parsed and len(group) > 1 and not self._parse(group[-1]):
            return None
        return parsed

    def _split_by_identity(self, group: Group, parsed: ParsedLine) -> list[Group]:
        """Split the group by the digits of its identity fields. Only the digits can differ."""
        columns = {column for span in parsed.identity_spans for column in range(*span)}
        parts = [group]
        for column in columns:
            if self._block[group[0] + column] in DIGITS:
                parts = [part for lines in parts for part in self._split_by_byte(lines, column)]
        return parts

    def _split_by_byte(self, group: Group, column: int) -> list[Group]:
        return _split_by(self._column(group, column), group)

    def _column(self, group: Group, column: int) -> bytes:
        """Return that byte of every line, read in one native call."""
        values = operator.itemgetter(*group)(memoryview(self._block)[column:])
        return bytes(values if len(group) > 1 else [values])

    def _largest(self, group: Group, parsed: ParsedLine) -> Iterator[int]:
        """Yield the line that has the largest value, for each size field."""
        for span in parsed.measure_spans:
            lines = group
            for column in range(*span):  # numbers of equal width compare digit by digit
                digits = self._column(lines, column)
                lines = list(itertools.compress(lines, digits.translate(_is_equal_to(max(digits)))))
                if len(lines) == 1:
                    break
            yield lines[0]

    def _represent_tracebacks(
        self, headings: Group, other_lines: list[int]
    ) -> Iterator[Representative]:
        """Yield the representatives of one process's traceback headings.

        They are split by their first frame, which shows whether the exception was caught. Any other
        line that is parsed may be part of a traceback, so the heading above it is parsed too.
        """
        first, last = (bisect.bisect(other_lines, headings[index]) for index in (0, -1))
        needed = {headings[bisect.bisect(headings, line) - 1] for line in other_lines[first:last]}
        next_lines = (NEXT_LINE.match(self._block, start) for start in headings)
        frames = (line[1].translate(DIGITS_TO_ZERO) if line else None for line in next_lines)
        for group in _split_by(frames, headings):
            yield from _represent(group, needed.intersection(group))


def _is_equal_to(value: int) -> bytes:
    """Return a table for `translate` that turns this byte into 1, and the others into 0."""
    return bytes(value) + b"\1" + bytes(255 - value)


def _starting_with(prefix: bytes, shapes: list[bytes]) -> list[bytes]:
    """Return those of the sorted shapes that have this prefix."""
    return shapes[bisect.bisect(shapes, prefix) : bisect.bisect(shapes, prefix + b"\xff")]


def _split_by(keys: Iterable[Hashable], group: Group) -> list[Group]:
    parts = defaultdict(list)
    for key, start in zip(keys, group, strict=True):
        parts[key].append(start)
    return list(parts.values())


def _represent(group: Group, wanted: Iterable[int]) -> Iterator[Representative]:
    """Yield the wanted lines and the last with a count of 1, and the first with the remainder."""
    singles = {*wanted, group[-1]} - {group[0]}
    yield group[0], len(group) - len(singles)
    yield from ((start, 1) for start in singles)
