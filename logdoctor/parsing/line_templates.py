"""Recognise lines that are the same message with different data, for `dedup.py`.

Masking digits is not enough for lines such as `cannot decode /data/9f3a.jpg`, where every path
gives another shape. So one line is parsed and becomes a *template*: a pattern with a wildcard for
each path, id or free text that the parse does not depend on. A line that fits the template, and has
no additional anchor, gives the same kinds of event.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import NamedTuple

from logdoctor.events import Event, TracebackStarted
from logdoctor.input.anchors import AnchorFinder
from logdoctor.parsing.digits import Span
from logdoctor.parsing.folding import identity_fields
from logdoctor.parsing.matching import Candidate
from logdoctor.parsing.records import Record

SHAPES_PER_SEARCH = 128  # if one of them has an additional anchor, each is searched again
WORD = re.compile(rb"[^\s,;()\[\]{}]+")
LOOKS_LIKE_DATA = re.compile(rb"""[0/\\_='"]|\w\.\w""")
# Any word but one of only letters, which would make the line a different sentence.
WORD_WILDCARD = rb"[A-Za-z]*[^A-Za-z\s][^\s,;()\[\]{}]*"


class LocatedEvent(NamedTuple):
    """An event, with byte positions in its line."""

    event: Event
    field_spans: dict[str, Span]
    span: Span  # of the whole message


class ParsedLine(NamedTuple):
    """The events of a line that can represent similar lines."""

    prefix_end: int
    events: list[LocatedEvent]

    @classmethod
    def from_record(
        cls, block: bytes, record: Record, found: list[tuple[Event, Candidate]]
    ) -> ParsedLine | None:
        """Return None if the line is wrapped, or if a message continues on the next line."""
        text, body = record.text, record.prefix.body
        if record.first != record.last:
            return None
        if any(reading or body + match.end > len(text) for _, (reading, match) in found):
            return None
        is_utf8 = block.startswith(text.encode(), record.first.start)

        def in_bytes(start: int, end: int) -> Span:
            if is_utf8:
                return len(text[:start].encode()), len(text[:end].encode())
            return start, end

        events = []
        for event, (_, match) in found:
            spans = {name: in_bytes(*span) for name, span in record.prefix.fields.items()}
            for name, (start, end) in match.fields:
                spans[name] = in_bytes(body + start, body + end)
            span = in_bytes(body + match.start, body + match.end)
            events.append(LocatedEvent(event, spans, span))
        return cls(in_bytes(0, record.prefix.message)[1], events)

    @property
    def identity_spans(self) -> set[Span]:
        """The positions of the fields that keep events from being folded together."""
        return {
            spans[name]
            for event, spans, _ in self.events
            for name in (*event.field_aliases, *identity_fields(type(event)))
            if name in spans
        }

    @property
    def measure_spans(self) -> set[Span]:
        """The positions of the fields whose largest value must be kept."""
        return {
            spans[event.size_field] for event, spans, _ in self.events if event.size_field in spans
        }

    @property
    def is_traceback_heading(self) -> bool:
        return any(isinstance(event, TracebackStarted) for event, _, _ in self.events)


class LineTemplate(NamedTuple):
    """A line's shape, with the spans in which other lines may differ from it."""

    shape: bytes
    wildcards: list[Span]
    finder: AnchorFinder

    @classmethod
    def create(cls, shape: bytes, parsed: ParsedLine, finder: AnchorFinder) -> LineTemplate | None:
        """Return None if the parse depends on every part of the line."""
        wildcards = _wildcards(shape, parsed, finder.hit_spans(shape))
        return cls(shape, wildcards, finder) if wildcards else None

    @property
    def fixed_start(self) -> bytes:
        """The text before the first wildcard."""
        return self.shape[: self.wildcards[0][0]]

    def select(self, shapes: Iterable[bytes]) -> list[bytes]:
        """Return the shapes that fit the template and have no additional anchor."""
        fitting = list(filter(self._pattern().fullmatch, shapes))
        # Each of these has all the template's anchors, so counting hits shows whether any has more.
        count_hits = self.finder.count_hits
        start = max(0, len(self.fixed_start) - self.finder.max_literal_length)
        expected = count_hits(self.shape[start:])
        selected = []
        for first in range(0, len(fitting), SHAPES_PER_SEARCH):
            batch = fitting[first : first + SHAPES_PER_SEARCH]
            if count_hits(b"\0".join([shape[start:] for shape in batch])) == expected * len(batch):
                selected += batch
            else:
                selected += (shape for shape in batch if count_hits(shape[start:]) == expected)
        return selected

    def _pattern(self) -> re.Pattern[bytes]:
        parts, position = [], 0
        for start, end in self.wildcards:
            parts.append(re.escape(self.shape[position:start]))
            parts.append(b".*" if end == len(self.shape) else WORD_WILDCARD)
            position = end
        return re.compile(b"".join([*parts, re.escape(self.shape[position:])]), re.DOTALL)


def _wildcards(shape: bytes, parsed: ParsedLine, anchors: list[Span]) -> list[Span]:
    """Return the spans that hold data on which the parse does not depend."""
    key_fields = parsed.identity_spans | parsed.measure_spans
    # `dedup.py` reads these numbers by their column, so nothing before them may change its width.
    number_ends = [end + 1 for start, end in key_fields if b"0" in shape[start:end]]
    earliest = max([parsed.prefix_end, *number_ends])
    required = [*anchors, *key_fields, *_spans_between_fields(parsed)]
    fixed = [(start, end) for start, end in required if start < end]

    free_text = _free_text_start(shape, parsed, earliest)
    has_free_text = all(end <= free_text for _, end in fixed)
    wildcards = []
    for word in WORD.finditer(shape, earliest, free_text if has_free_text else len(shape)):
        start = max([word.start(), *(end for begin, end in fixed if begin < word.end())])
        if start < word.end() and LOOKS_LIKE_DATA.search(shape, start, word.end()):
            wildcards.append((start, word.end()))
    if has_free_text:
        wildcards.append((free_text, len(shape)))
    return wildcards


def _spans_between_fields(parsed: ParsedLine) -> list[Span]:
    """Return the parts of each message that are its own wording, and not a field's value."""
    between = []
    for _, field_spans, (position, message_end) in parsed.events:
        for start, end in sorted(span for span in field_spans.values() if span[0] >= position):
            between.append((position, start))
            position = max(position, end)
        between.append((position, message_end))
    return between


def _free_text_start(shape: bytes, parsed: ParsedLine, earliest: int) -> int:
    """Return the start of a field of several words that ends the line, or else the prefix's end."""
    line_end = len(shape.rstrip())
    fields = (span for event in parsed.events for span in event.field_spans.values())
    starts = [start for start, end in fields if end == line_end and b" " in shape[start:end]]
    return max(earliest, *starts) if starts else parsed.prefix_end
