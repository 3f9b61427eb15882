"""Scan a log of any size in bounded memory, and return its events.

Files, pipes and pasted text all go through `Scanner`. It keeps a sliding *window* of the log: the
unread text, and a little above it for context. For each window it does the following.

1. Search for *anchors*, the literals that the grammars' messages contain (`input/anchors.py`).
   Most lines have none, and Python never looks at them.
2. Join each line that has an anchor with its continuation lines, into a *record* (`records.py`).
3. Parse the record into events (`extraction.py`). If it is unclear whether a line was wrapped, the
   record has several *readings*, and the one that parses best wins.
4. Read what surrounds some events, such as the rest of a traceback (`context.py`).
5. Fold repeated events into counts (`folding.py`).
6. Sample the text between messages for the job's progress (`loops.py`), and its loss
   (`losses.py`). A *mark* is the offset and line number of such a message.

Where anchors are very dense, `dedup.py` picks a few lines to parse, and only counts the others.
Offsets are relative to the window unless a comment says otherwise.
"""

from __future__ import annotations

import bisect
import copy
import functools
from collections.abc import Callable
from dataclasses import dataclass, field

from logdoctor import events as ev
from logdoctor.events import Event
from logdoctor.events.generic import RunMarker, Sign
from logdoctor.input.lines import Line, count_lines, line_start, lines_from
from logdoctor.input.stream import BLOCK_BYTES, TextStream
from logdoctor.parsing.context import ContextReader
from logdoctor.parsing.dedup import Deduplicator
from logdoctor.parsing.extraction import extract_events
from logdoctor.parsing.folding import MAX_EVENTS, EventFolder
from logdoctor.parsing.line_templates import ParsedLine
from logdoctor.parsing.loops import LoopFinder, Position, last_progress_line
from logdoctor.parsing.losses import LossTracker
from logdoctor.parsing.matching import SiteGrammars, matcher_for
from logdoctor.parsing.prefixes import prefix_of
from logdoctor.parsing.records import Record, record_at
from logdoctor.parsing.tracebacks import read_traceback

# The window keeps this much context above and below the records that are being read.
LOOK_BEHIND_BYTES = 4 << 10
LOOK_AHEAD_BYTES = 12 << 10
# How much new text is collected before the window is read, in three situations.
BATCH_BYTES = 2 * LOOK_AHEAD_BYTES
LONG_LOG_BATCH_BYTES = 2 << 20  # sampling a window's loops costs the same whatever its size
DEDUP_BATCH_BYTES = 5 << 20
MIN_DEDUP_HITS = 1500  # a window with this many anchor hits is deduplicated
DENSITY_SAMPLE_BYTES = 16 << 10
# After this many lines, about a second's work, use large batches if they would be dense enough.
MAX_LINES_BEFORE_DEDUP = 2000

MAX_FINDER_REBUILDS = 6  # each may compile the search again, which takes a tenth of a second
MAX_OWN_REPORT_LINES = 400
MAX_CACHED_RECORDS = 1024
MAX_TRACEBACK_BYTES = 256 << 10
LOG_START_BYTES = 256 << 10  # the part that is searched for the job's ranks
LONG_LOG_BYTES = 4 << 20
RECORDS_PER_PROGRESS_CALL = 20

ROUTINE_EVENTS = {Sign, ev.FrameworkSign, ev.Noise}  # a job always continues after these
POSSIBLE_ENDINGS = {
    ev.Crashed,
    ev.ExceptionRaised,
    ev.FatalLine,
    ev.HostOomKill,
    ev.JobStopped,
    RunMarker,
    ev.TracebackStarted,
    ev.WorkerExited,
}


@dataclass(frozen=True)
class Scan:
    """Everything that a diagnosis needs from one log. It is small, and can be pickled."""

    source: str
    events: list[Event] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    error: str | None = None
    modified_at: float | None = None  # Unix time
    archive_members: list[Scan] = field(default_factory=list)  # an archive has no events itself


class Scanner:
    """Scans one log: call `feed` with its bytes, then `finish`.

    `on_progress` is called regularly during the work. `site` holds the grammars from `--rules`.
    """

    def __init__(
        self, source: str, on_progress: Callable[[], None] | None = None, site: SiteGrammars = ()
    ) -> None:
        self.source = source
        self.stream = TextStream()
        self._on_progress = on_progress
        self._site = site
        self._matcher = matcher_for(site)
        _reuse_freed_memory()

        self._log_start = b""
        self._new_blocks: list[bytes] = []  # not yet in the window
        self._batch_bytes = BATCH_BYTES
        self._window = b""
        self._window_offset = 0  # in the log
        self._read_offset = 0  # records that start before this have been read
        self._cursor = Position(0, 1)  # line feeds have been counted up to here

        self._finder = self._matcher.finder
        self._finder_rebuilds = 0
        self._was_dense = False  # the previous window had too many real hits
        self._lines_selected = 0
        # A sign of the stack is needed only once, but may be on every line, as part of a path.
        self._seen_signs: frozenset[str] = frozenset()
        self._muted_anchors: frozenset[bytes] = frozenset()
        # By a line's start: how many of its characters belong to a message that began above it.
        self._consumed: dict[int, int] = {}
        self._cached_events: dict[str, list[Event]] = {}
        self._skip_until_line = 0  # the end of a logdoctor report that was saved in the log

        self._folder = EventFolder()
        self._context = ContextReader(source)
        self._loops = LoopFinder()
        self._losses = LossTracker(source)
        self._marks = [self._cursor]  # where the search for loops stopped, then the messages since

    def for_source(self, source: str) -> Scanner:
        """Return a new scanner with the same settings, for another log."""
        return Scanner(source, self._on_progress, self._site)

    def feed(self, data: bytes) -> None:
        for block in self.stream.feed(data):
            self._add_block(block)
            if self._on_progress:
                self._on_progress()

    def catch_up(self) -> int:
        """Take in every complete line of a live log, and return the number of lines so far."""
        self._batch_bytes = BATCH_BYTES  # a large unread batch would make each preview slow
        for block in self.stream.drain():
            self._add_block(block)
        uncounted = [self._window[self._cursor.offset :], *self._new_blocks, *self.stream.pending]
        return self._cursor.line - 1 + sum(map(count_lines, uncounted))

    def preview(self) -> Scan:
        """Return the scan as if the log had ended at the last `catch_up`. Scanning can continue."""
        clone = copy.copy(self)
        clone._consumed = dict(self._consumed)
        clone._cached_events = {}
        clone._folder = self._folder.copy()
        clone._context = copy.copy(self._context)
        clone._loops = copy.copy(self._loops)
        clone._losses = copy.copy(self._losses)
        clone._marks = list(self._marks)
        return clone._read_to_end()

    def finish(self) -> Scan:
        for block in self.stream.finish():
            self._add_block(block)
        return self._read_to_end()

    # Moving the window

    def _add_block(self, block: bytes) -> None:
        """Queue a block. Once a batch is full, parse it, sample its loops and slide the window."""
        self._log_start += block[: LOG_START_BYTES - len(self._log_start)]
        self._new_blocks.append(block)
        if sum(map(len, self._new_blocks)) >= self._batch_bytes:
            self._extend_window()
            self._read_records(line_start(self._window, len(self._window) - LOOK_AHEAD_BYTES))
            self._find_loops(self._read_offset)
            self._drop_read_text()

    def _extend_window(self) -> None:
        self._window = b"".join([self._window, *self._new_blocks])
        self._new_blocks = []

    def _drop_read_text(self) -> None:
        cut = line_start(self._window, max(0, self._read_offset - LOOK_BEHIND_BYTES))
        self._window = self._window[cut:]
        self._window_offset += cut
        self._read_offset -= cut
        self._cursor = Position(self._read_offset, self._cursor.line)
        self._marks = [self._cursor]
        self._consumed = {at - cut: length for at, length in self._consumed.items() if at >= cut}

    def _advance_cursor(self, offset: int) -> Position:
        """Count lines up to the offset, which must not be before the cursor."""
        lines = count_lines(self._window, self._cursor.offset, offset)
        self._cursor = Position(offset, self._cursor.line + lines)
        return self._cursor

    # Choosing the lines to parse

    def _select_lines(self, limit: int) -> list[tuple[int, int]]:
        """Return each line to parse, as its start and the number of lines that it represents.

        Also choose the size of the next batch.
        """
        starts = self._candidate_lines()
        if starts is None:
            self._batch_bytes = DEDUP_BATCH_BYTES
            dedup = Deduplicator(self._window, self._finder, self._muted_anchors, self._parse_line)
            return dedup.representatives(self._read_offset, limit)
        self._lines_selected += len(starts)
        is_slow = self._lines_selected > MAX_LINES_BEFORE_DEDUP
        lines_per_byte = len(starts) / max(len(self._window), BLOCK_BYTES)
        is_dense = lines_per_byte * DEDUP_BATCH_BYTES > MIN_DEDUP_HITS
        if is_slow and is_dense:
            self._batch_bytes = DEDUP_BATCH_BYTES
        else:
            is_long = self._window_offset >= LONG_LOG_BYTES
            self._batch_bytes = LONG_LOG_BATCH_BYTES if is_long else BATCH_BYTES
        return [(start, 1) for start in starts]

    def _candidate_lines(self) -> list[int] | None:
        """Return the starts of the lines that may hold a message, or None if there are too many."""
        window, muted, finder = self._window, self._muted_anchors, self._finder
        if self._was_dense:
            # A sample shows whether an error still repeats, and spares compiling for hyperscan.
            sample = window[-DENSITY_SAMPLE_BYTES:]
            if finder.count_hits(sample) * len(window) > MIN_DEDUP_HITS * len(sample):
                return None
        starts = finder.candidate_lines(window, MIN_DEDUP_HITS, muted)
        if starts is None and self._finder_rebuilds < MAX_FINDER_REBUILDS:
            self._finder = finder.without_noisy_literals(window, muted)
            self._finder_rebuilds += 1
        self._was_dense = starts is None and self._finder is finder
        if self._finder is finder:
            return starts
        return self._finder.candidate_lines(window, MIN_DEDUP_HITS, muted)

    def _parse_line(self, start: int) -> ParsedLine | None:
        """Parse a line for the deduplicator. Return None if it cannot represent similar lines."""
        record = record_at(self._matcher, self._window, start)
        if self._matcher.depends_on_digits(record.readings(), record.message_start):
            return None
        found = list(extract_events(self._matcher, self._window, record, self.source, 0))
        return ParsedLine.from_record(self._window, record, found)

    # Reading records

    def _read_records(self, limit: int) -> None:
        """Read the unread records that start before `limit`."""
        if self._window_offset == 0:
            self._context.remember_opening(self._window)
        unread = self._read_offset
        for index, (start, count) in enumerate(self._select_lines(limit)):
            if start < unread:
                continue
            earliest = unread if unread > self._read_offset else 0
            record = record_at(self._matcher, self._window, start, earliest)
            if record.first.start >= limit:
                break
            unread = record.last.next_start
            if record.first.start < self._read_offset:
                continue  # the previous window read it
            events = self._events_of(record)
            if self._is_unfinished_traceback(record, events, limit):
                limit = record.first.start  # read it again when more text has arrived
                break
            self._store_events(record, events, count)
            if self._on_progress and index % RECORDS_PER_PROGRESS_CALL == 0:
                self._on_progress()
        self._read_offset = limit

    def _events_of(self, record: Record) -> list[Event]:
        consumed = self._consumed.pop(record.first.start, 0)
        # Such a record gives the same events each time that it is repeated.
        is_cacheable = not consumed and not record.depends_on_neighbours
        key = record.without_timestamp() if is_cacheable else ""
        if key in self._cached_events:
            return self._cached_events[key]
        events = []
        for event, found in extract_events(
            self._matcher, self._window, record, self.source, consumed
        ):
            events.append(event)
            if not found.match.message.may_overlap:
                self._consumed.update(record.consumed_by(found))
        if key:
            if len(self._cached_events) >= MAX_CACHED_RECORDS:
                self._cached_events.clear()
            self._cached_events[key] = events
        return events

    def _is_unfinished_traceback(self, record: Record, events: list[Event], limit: int) -> bool:
        """Return True if the record begins a traceback that may end beyond the window."""
        start, end = record.first.start, len(self._window)
        if limit == end or end - start > MAX_TRACEBACK_BYTES:
            return False
        is_heading = ev.TracebackStarted in map(type, events)
        return is_heading and read_traceback(self._window, start) is None

    def _store_events(self, record: Record, events: list[Event], count: int) -> None:
        """Store a record's events and those around it. The record represents `count` lines."""
        mark = self._advance_cursor(record.first.start)
        stamp = record.prefix.value(record.text, "stamp")  # a cached event has an earlier one
        for event in events:
            self._store(event, count, mark.line, stamp)
        for event, line in self._context.events_around(self._window, record, events, mark.line):
            has_heading = isinstance(event, ev.Traceback) and event.setting != "bare"
            self._store(event, count if has_heading else 1, line)
        if any(map(self._starts_segment, events)):
            self._marks.append(mark)
        for event in events:
            if type(event) is Sign:
                self._stop_searching_for(event)

    def _store(self, event: Event, count: int, line: int, stamp: str | None = None) -> None:
        """Store the event, unless it lies inside a logdoctor report that was saved in the log."""
        if type(event) is ev.OwnReport:
            self._skip_until_line = line + MAX_OWN_REPORT_LINES if event.form == "start" else line
        elif line > self._skip_until_line:
            self._folder.add(event, count, line, stamp)

    def _stop_searching_for(self, sign: Sign) -> None:
        """Stop searching for a sign once it is seen, except a `work_sign` (training, inference)."""
        name = f"{sign.name}__{sign.form}" if sign.form else sign.name
        if name not in self._seen_signs and not name.startswith("work"):
            self._seen_signs |= {name}
            self._muted_anchors = self._matcher.anchors_only_of(self._seen_signs)

    # Finding loops

    def _starts_segment(self, event: Event) -> bool:
        """Return True if loop sampling restarts here. In a long log, only at possible endings."""
        if self._window_offset < LONG_LOG_BYTES:
            return type(event) not in ROUTINE_EVENTS
        return type(event) in POSSIBLE_ENDINGS

    def _find_loops(self, end: int) -> None:
        marks = [*self._marks, self._advance_cursor(end)]
        self._loops.read(self._window, self._window_offset, marks, self._has_anchor)
        is_long = self._window_offset >= LONG_LOG_BYTES
        self._losses.read(self._window, marks[0], marks[-1], is_long=is_long)

    def _has_anchor(self, line: Line) -> bool:
        text = self._window[line.start : line.next_start]
        return bool(self._finder.candidate_lines(text, muted=self._muted_anchors))

    # The end of the log

    def _read_to_end(self) -> Scan:
        self._extend_window()
        self._read_records(len(self._window))
        self._find_loops(len(self._window))
        text = self._window.rstrip()
        last_line = self._cursor.line - count_lines(self._window, len(text))
        for event, line in self._context.at_end(text, last_line):
            self._store(event, 1, line)
        events = self._folder.events()
        if streak := self._losses.event():
            bisect.insort(events, streak, key=lambda event: event.line)
        events.append(self._log_end(events, last_line if text else 0))
        notes = list(self.stream.notes)
        if self._folder.dropped:
            notes.append(
                f"The log holds over {MAX_EVENTS:,} different events; "
                f"{self._folder.dropped:,} later lines of kinds already seen were left out."
            )
        return Scan(self.source, events, notes)

    def _log_end(self, events: list[Event], last_line: int) -> ev.LogEnd:
        loops = self._loops.finish()
        has_many_ranks = len({event.rank for event in events} - {None}) > 1
        return ev.LogEnd(
            source=self.source,
            line=last_line,
            last_line=last_line,
            loops=loops,
            progress_line=last_progress_line(loops),
            cells=tuple((cell.line, cell.execution_count or 0) for cell in self.stream.cells),
            ranks=self._ranks_at_start() if has_many_ranks else (),
        )

    def _ranks_at_start(self) -> tuple[int, ...]:
        lines = (line.text for line in lines_from(self._log_start, 0))
        ranks = {prefix_of(line).value(line, "rank") for line in lines}
        return tuple(sorted(int(rank) for rank in ranks if rank))


@functools.cache
def _reuse_freed_memory() -> None:
    """Free one large block, after which glibc keeps that much memory for reuse (see mallopt(3)).

    Otherwise it may return each window to the system, and page faults add a third to a scan's time.
    """
    bytes(2 * DEDUP_BATCH_BYTES)
