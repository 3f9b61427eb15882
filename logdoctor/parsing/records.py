"""Join the lines of one message into a record.

A *record* is a line with the lines that may continue it. A message can span lines because it has
several of its own, or because a terminal wrapped it, and nothing in the text says which.

- If the neighbouring lines show the width at which a line was wrapped, its pieces are joined at
  once, in `Record.text`.
- Any other line that may belong to the message is kept as a *continuation*. The record then offers
  up to three *readings*, which join the continuations with a line feed, with nothing and with a
  space. The matcher parses each reading and keeps the best.

Lines of other ranks are skipped, and launcher tags (see `prefixes.py`) are removed from
continuations.
"""

from __future__ import annotations

import itertools
import operator
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from logdoctor.input.lines import Line, line_at, lines_before, lines_from
from logdoctor.parsing.digits import mask_digits
from logdoctor.parsing.matching import Candidate, Matcher
from logdoctor.parsing.prefixes import Prefix, prefix_of

MAX_RECORD_LENGTH = 3000
MAX_CONTINUATIONS = 24  # continuations in one record
MAX_OTHER_RANK_LINES = 24
MAX_SOURCE_LINES = 12  # how far above a line to look for the start of quoted source code

NEIGHBOUR_LINES = 5  # on each side, to measure the wrap width
MIN_WRAP_WIDTH = 16
MIN_GUESSED_WRAP_WIDTH = 40  # where the neighbours do not show the width
REPEAT_START_LENGTH = 60  # lines that begin alike for this long have the same format
MIN_SHARED_WORDS = 4  # more than the pieces of a wrapped line share by chance
READING_SEPARATORS = ("\n", "", " ")

BOX_EDGE = "│"
CSV_ROW = re.compile(r"(?=.*MiB)(?!.*: )[^,]{0,60}(?:,[^,]{0,60}){2,}")
FIRST_CELL = re.compile(r"(?:[\w-]+(?: [\w-]+)*)?  +")  # it is empty in an indented listing
# One of these before an error text shows that the text is a string in a program.
SOURCE_CODE = re.compile(
    r"\braise \w|\bprint\(|\.(?:error|warning|warn|info)\(|::test_\w+\["
    r"""|\b(?:if|assert|or) f?["']"""
)
STRING_LITERAL = re.compile(r"""[frb]?(["']).*\1[,)]*""")


class Continuation(NamedTuple):
    """A line that may be part of the message above it."""

    line: Line
    text: str  # without launcher tags
    may_be_wrapped: bool  # True if it may be the rest of the previous line

    def separator(self, reading: int) -> str:
        """Return what joins it to the previous line in the reading with this index."""
        return READING_SEPARATORS[reading] if self.may_be_wrapped else "\n"


@dataclass
class Record:
    """The lines from `first` to `last` are certainly one wrapped line. Often they are the same."""

    first: Line
    last: Line
    text: str  # those lines joined, with the prefix of the first
    prefix: Prefix
    continuations: list[Continuation]

    @property
    def message_start(self) -> int:
        """The position in each reading at which all prefixes have ended."""
        return self.prefix.message - self.prefix.body

    @property
    def depends_on_neighbours(self) -> bool:
        """True if other lines may continue it, or show that it is quoted source code."""
        return bool(self.continuations) or self.may_be_inside_source

    @property
    def may_be_inside_source(self) -> bool:
        """True if only the lines above can show whether it is source code."""
        if "native" in self.prefix.kinds:
            return False
        return bool(self.prefix.indent or STRING_LITERAL.fullmatch(self.text, self.prefix.message))

    def readings(self) -> tuple[str, ...]:
        """Return each way of joining the text to its continuations, without launcher tags."""
        is_ambiguous = any(line.may_be_wrapped for line in self.continuations)
        return tuple(map(self._reading, range(len(READING_SEPARATORS) if is_ambiguous else 1)))

    def _reading(self, index: int) -> str:
        rest = [line.separator(index) + line.text for line in self.continuations]
        return "".join([self.text[self.prefix.body :], *rest, "\n"])

    def without_timestamp(self) -> str:
        start, end = self.prefix.fields.get("stamp", (0, 0))
        return self.text[:start] + self.text[end:]

    def consumed_by(self, candidate: Candidate) -> Iterator[tuple[int, int]]:
        """Yield the start of each continuation that the match runs into, and how far it runs."""
        position = len(self.text) - self.prefix.body
        for continuation in self.continuations:
            position += len(continuation.separator(candidate.reading))
            if position >= candidate.match.end:
                return
            yield continuation.line.start, candidate.match.end - position
            position += len(continuation.text)


def record_at(matcher: Matcher, block: bytes, start: int, earliest: int = 0) -> Record:
    """Return the record that contains the line at `start`. It never begins before `earliest`."""
    earliest = max(earliest, start - MAX_RECORD_LENGTH)
    first = line_at(block, start)
    prefix = prefix_of(first.text)
    # Move up while the line is the wrapped rest of the one above.
    lines_above = lines_before(block, start)
    while not prefix.starts_message and (above := next(lines_above, None)):
        is_full = len(above.text) >= len(first.text) - 1
        if not is_full or above.start < earliest:
            break
        if not (_may_be_rest_of(above, first, prefix, first.text) and _wrap_width(block, above)):
            break
        first, prefix = above, prefix_of(above.text)
    # Read downwards, those lines may split into several records.
    while (record := _record_from(matcher, block, first, prefix)).last.next_start <= start:
        first = line_at(block, record.last.next_start)
        prefix = prefix_of(first.text)
    return record


def is_quoted_source(block: bytes, record: Record, position: int) -> bool:
    """Return True if the text at `position` of a reading is source code, as in a traceback."""
    prefix = record.prefix
    if "native" in prefix.kinds:
        return False
    if "quotation" in prefix.kinds or SOURCE_CODE.search(record.text, 0, prefix.body + position):
        return True
    if not record.may_be_inside_source:
        return False
    return _is_string_argument(block, record) or _is_under_frame(block, record)


def _is_under_frame(block: bytes, record: Record) -> bool:
    """Return True if the line is indented below a traceback's frame."""
    prefix = record.prefix
    if not prefix.indent or "FRAME" in prefix.kinds:
        return False
    for line in itertools.islice(lines_before(block, record.first.start), MAX_SOURCE_LINES):
        above = prefix_of(line.text)
        if "FRAME" in above.kinds or not above.indent:
            return "FRAME" in above.kinds and above.indent < prefix.indent
    return False


def _is_string_argument(block: bytes, record: Record) -> bool:
    """Return True if the line is a string in a call that opens above it, such as `raise X(`."""
    if not STRING_LITERAL.fullmatch(record.text, record.prefix.message):
        return False
    for line in itertools.islice(lines_before(block, record.first.start), MAX_SOURCE_LINES):
        text = line.text[prefix_of(line.text).message :]
        if not STRING_LITERAL.fullmatch(text):
            return text.endswith("(")
    return False


def _record_from(matcher: Matcher, block: bytes, first: Line, first_prefix: Prefix) -> Record:
    """Return the record that begins with this line."""
    record = Record(first, first, _without_box_edge(first.text), first_prefix, [])
    previous, length, previous_had_tags = first, len(first.text), True
    for line, prefix in _same_rank_lines(block, record):
        text = _continuation_text(record, line, prefix)
        if (
            text is None
            or length > MAX_RECORD_LENGTH
            or len(record.continuations) == MAX_CONTINUATIONS
        ):
            break
        # Tags are on every piece of a wrapped line, or only on the first.
        has_tags = not line.text.startswith(text)
        tags_agree = previous_had_tags or not has_tags
        is_piece = tags_agree and _may_be_rest_of(previous, line, prefix, text)
        is_adjacent = line.start == record.last.next_start
        if is_piece and is_adjacent and (width := _wrap_width(block, previous)):
            # A terminal drops a space that falls on the break.
            record.text += " " * (width - len(previous.text)) + text
            record.last, record.prefix = line, prefix_of(record.text)
        else:
            above = previous.text if record.continuations else record.text
            may_be_full = len(above) >= max(MIN_GUESSED_WRAP_WIDTH, len(line.text) - 20)
            may_be_wrapped = is_piece and may_be_full
            is_other_writer = "weak_tag" in prefix.kinds and not has_tags and not is_piece
            if is_other_writer or not (may_be_wrapped or _may_be_multiline(matcher, record)):
                break
            record.continuations.append(Continuation(line, text, may_be_wrapped))
        previous, previous_had_tags = line, has_tags
        length += len(text) + 1
    return record


def _same_rank_lines(block: bytes, record: Record) -> Iterator[tuple[Line, Prefix]]:
    """Yield the lines below the record's first, except those of another rank or host."""
    skipped = 0
    for line in lines_from(block, record.first.next_start):
        prefix = prefix_of(line.text)
        if not _is_from_other_rank(record, line, prefix):
            yield line, prefix
        elif (skipped := skipped + 1) > MAX_OTHER_RANK_LINES:
            return


def _is_from_other_rank(record: Record, line: Line, prefix: Prefix) -> bool:
    for ours, theirs in zip(record.prefix.tags, prefix.tags, strict=False):
        if ours.terminal != theirs.terminal:
            return False
        if ours.writer(record.text) != theirs.writer(line.text):
            return True
    return False


def _continuation_text(record: Record, line: Line, prefix: Prefix) -> str | None:
    """Return the line without the tags that the record has too, or None if it cannot continue."""
    if prefix.starts_message:
        return None
    shared_end = 0
    for ours, theirs in zip(record.prefix.tags, prefix.tags, strict=False):
        if ours.terminal != theirs.terminal:
            break
        shared_end = theirs.end
    if shared_end:
        return _without_box_edge(line.text)[shared_end:]
    return None if "tag" in prefix.kinds else line.text


def _without_box_edge(text: str) -> str:
    return text.rstrip(f" {BOX_EDGE}") if text.endswith(BOX_EDGE) else text


def _may_be_multiline(matcher: Matcher, record: Record) -> bool:
    """Return True if the record may hold a message that has several lines of its own."""
    if not all(line.may_be_wrapped for line in record.continuations):
        return True  # this was checked at its first real line break
    text = "".join([record.text, *(line.text for line in record.continuations)])
    return matcher.may_begin_multiline(mask_digits(text))


def _may_be_rest_of(previous: Line, line: Line, prefix: Prefix, text: str) -> bool:
    """Return True if the line may be the wrapped rest of the previous one."""
    if not text or "opener" in prefix.kinds:
        return False
    if _is_repeat(line.text, previous.text) and not _is_symbol_run(text):
        return False
    # A tag that is padded with spaces would look like a table's first cell.
    above = previous.text[prefix_of(previous.text).body :]
    return not _are_table_rows(above, line.text[prefix.body :])


def _wrap_width(block: bytes, line: Line) -> int | None:
    """Return the width of the text around this line, if this line and another both fill it."""
    length = len(line.text)
    if length < MIN_WRAP_WIDTH:
        return None
    above = itertools.islice(lines_before(block, line.start), NEIGHBOUR_LINES)
    below = itertools.islice(lines_from(block, line.next_start), NEIGHBOUR_LINES)
    width = 0
    for neighbour in itertools.chain(above, below):
        if not neighbour.text.strip("-="):
            continue  # a separator line can have any length
        width = max(width, len(neighbour.text))
        if width > length + 1:
            return None
    if width < length:
        return None
    previous = next(lines_before(block, line.start), None)
    if previous and _is_repeat(line.text, previous.text) and not _is_symbol_run(line.text):
        return None  # lines of one format are equally long without being wrapped
    return width


def _is_repeat(text: str, above: str) -> bool:
    """Return True if the two lines have the same format."""
    ours, theirs = _shape_without_tags(text), _shape_without_tags(above)
    if ours[:REPEAT_START_LENGTH] == theirs[:REPEAT_START_LENGTH]:
        return True
    return len(text) == len(above) and _differs_only_in_data(ours, theirs)


def _shape_without_tags(text: str) -> str:
    return mask_digits(text[prefix_of(text).body :])


def _differs_only_in_data(ours: str, theirs: str) -> bool:
    """Return True for equally long lines that differ in a few words, such as fixed-width ids."""
    our_words, their_words = ours.split(), theirs.split()
    if len(our_words) != len(their_words):
        return False
    shared = sum(map(operator.eq, our_words, their_words))
    if shared < max(MIN_SHARED_WORDS, 2 * len(our_words) / 3):
        return False
    # A wrapped line that repeats a sentence has the same words too, but in other columns.
    return not _words_by_column(ours).isdisjoint(_words_by_column(theirs))


def _words_by_column(text: str) -> set[tuple[int, str]]:
    return {(word.start(), word[0]) for word in re.finditer(r"\S+", text)}


def _is_symbol_run(text: str) -> bool:
    """Return True for text such as an allocator's occupancy map, whose pieces all look alike."""
    return len(set(text)) <= 3


def _are_table_rows(upper: str, lower: str) -> bool:
    if upper.count(",") == lower.count(",") and CSV_ROW.fullmatch(upper + lower):
        return True
    upper_cell, lower_cell = FIRST_CELL.match(upper), FIRST_CELL.match(lower)
    return bool(upper_cell and lower_cell and upper_cell.end() == lower_cell.end())
