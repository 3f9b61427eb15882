"""The one streaming scanner, for files, pipes and pastes."""

from __future__ import annotations

import copy
import itertools
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from logdoctor.events import (
    Crashed,
    Event,
    ExceptionRaised,
    FatalLine,
    FrameworkSign,
    HostOomKill,
    JobStopped,
    LogEnd,
    Noise,
    OwnReport,
    Traceback,
    TracebackStarted,
    WorkerExited,
)
from logdoctor.events.generic import RunMarker, Sign
from logdoctor.input.lines import Line, count_lines, line_start, lines_from
from logdoctor.input.stream import BLOCK, TextStream
from logdoctor.parsing.endings import Surroundings
from logdoctor.parsing.extraction import sightings
from logdoctor.parsing.folding import MOST_EVENTS, Fold
from logdoctor.parsing.loops import LoopFinder, Mark, last_progress_line
from logdoctor.parsing.matching import SiteGrammars, matcher_for
from logdoctor.parsing.prefixes import prefix_of
from logdoctor.parsing.records import Record, record_holding
from logdoctor.parsing.tracebacks import from_heading

if TYPE_CHECKING:
    from logdoctor.parsing.dedup import Specimen

LOOK_BEHIND = 4 << 10
LOOK_AHEAD = 12 << 10
STORM_HITS = 1500
STORM_BATCH = 4 << 20  # the larger the batch, the more lines each parsed one stands for
# After about a second of reading every record, a log that would be a storm in batches becomes one.
PATIENCE = 2000
BUSY_SUSPECTS = STORM_HITS * BLOCK // STORM_BATCH
MOST_CALMINGS = 6  # each may compile the search again, which takes a tenth of a second
LONGEST_OWN_REPORT = 400
MOST_REPEATS = 1024
LONGEST_TRACEBACK = 256 << 10
OPENING = 256 << 10
LONG_LOG_BYTES = 4 << 20
RECORDS_PER_BEAT = 20
ROUTINE = frozenset([Sign, FrameworkSign, Noise])  # a job goes on after these as a matter of course
POSSIBLE_ENDINGS = frozenset(
    [
        Crashed,
        ExceptionRaised,
        FatalLine,
        HostOomKill,
        JobStopped,
        RunMarker,
        TracebackStarted,
        WorkerExited,
    ]
)


@dataclass(frozen=True)
class Scan:
    """All that diagnosis needs of one log. It is small, and can be pickled."""

    source: str
    events: list[Event] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    error: str | None = None
    modified: float | None = None  # Unix time
    members: list[Scan] = field(default_factory=list)  # of an archive, which has no events itself


class Scanner:
    def __init__(
        self, source: str, on_progress: Callable[[], None] | None = None, site: SiteGrammars = ()
    ) -> None:
        self._site = site
        self._matcher = matcher_for(site)
        self._finder = self._matcher.finder
        self._calmings = 0
        self._records_read = 0
        self.source = source
        self.stream = TextStream()
        self._on_progress = on_progress
        self._fold = Fold()
        self._opening = b""
        self._window = b""
        self._blocks: list[bytes] = []  # not yet in the window
        self._done = 0  # records that start before this offset have been read
        self._cursor = (0, 1)  # an offset in the window, and its line number
        self._taken: dict[int, int] = {}  # by line start: how much a message above has used
        self._repeats: dict[str | None, list[Event]] = {}
        self._own_report_until = 0
        self._batch = 2 * LOOK_AHEAD
        self._surroundings = Surroundings(source)
        self._base = 0  # the window's offset in the log
        self._marks = [Mark(0, 1)]  # where the search for loops stopped, then the messages since
        self._loops = LoopFinder()
        # A sign is needed only once, and may stand on every line, as part of a path.
        self._signs: frozenset[str] = frozenset()
        self._muted: frozenset[bytes] = frozenset()

    def for_source(self, source: str) -> Scanner:
        return Scanner(source, self._on_progress, self._site)

    def feed(self, data: bytes) -> None:
        for block in self.stream.feed(data):
            self._extend(block)
            if self._on_progress:
                self._on_progress()

    def catch_up(self) -> int:
        """Take in every complete line that was fed, and say how many there have been."""
        self._batch = 2 * LOOK_AHEAD  # a storm may be over, and previews must stay cheap
        for block in self.stream.drain():
            self._extend(block)
        return self.lines_fed

    @property
    def lines_fed(self) -> int:
        offset, line = self._cursor
        unread = [self._window[offset:], *self._blocks, *self.stream.pending]
        return line - 1 + sum(map(count_lines, unread))

    def preview(self) -> Scan:
        """The scan as it would be if the log ended at the last `catch_up`."""
        twin = copy.copy(self)
        twin._fold, twin._taken, twin._repeats = self._fold.copy(), dict(self._taken), {}
        twin._surroundings, twin._marks = copy.copy(self._surroundings), list(self._marks)
        twin._loops = copy.copy(self._loops)
        return twin._conclude()

    def finish(self) -> Scan:
        for block in self.stream.finish():
            self._extend(block)
        return self._conclude()

    def _extend(self, block: bytes) -> None:
        self._opening += block[: OPENING - len(self._opening)]
        self._blocks.append(block)
        if sum(map(len, self._blocks)) < self._batch:
            return
        self._take_blocks()
        self._read_up_to(line_start(self._window, len(self._window) - LOOK_AHEAD))
        self._look_for_progress(self._done)
        cut = line_start(self._window, max(0, self._done - LOOK_BEHIND))
        self._window, self._done = self._window[cut:], self._done - cut
        self._cursor = (self._done, self._cursor[1])
        self._base += cut
        self._marks = [Mark(*self._cursor)]
        self._taken = {start - cut: used for start, used in self._taken.items() if start >= cut}

    def _take_blocks(self) -> None:
        self._window, self._blocks = b"".join([self._window, *self._blocks]), []

    def _read_up_to(self, limit: int) -> None:
        window = self._window
        if self._base == 0:
            self._surroundings.note_opening(window)
        suspects = self._suspects()
        lines: Iterable[tuple[int, int]]
        if suspects is None:
            from logdoctor.parsing.dedup import Storm  # few logs need it

            storm = Storm(window, self._finder, self._muted, self._specimen_at)
            lines, is_busy = storm.representatives(self._done, limit), True
        else:
            lines = zip(suspects, itertools.repeat(1))
            self._records_read += len(suspects)
            is_busy = self._records_read > PATIENCE and len(suspects) > BUSY_SUSPECTS
        self._batch = STORM_BATCH if is_busy else 2 * LOOK_AHEAD
        unread = self._done
        for position, (start, count) in enumerate(lines):
            if start < unread:
                continue
            record = record_holding(
                self._matcher, window, start, unread if unread > self._done else 0
            )
            if record.first.start >= limit:
                break
            unread = record.last.next_start
            if record.first.start < self._done:
                continue
            events = self._events_of(record)
            if self._runs_past_window(record, events, limit):
                limit = record.first.start
                break
            self._keep_all(record, events, count)
            if self._on_progress and position % RECORDS_PER_BEAT == 0:
                self._on_progress()
        self._done = limit

    def _suspects(self) -> list[int] | None:
        """None in a storm."""
        suspects = self._finder.suspect_lines(self._window, STORM_HITS, self._muted)
        if suspects is not None or self._calmings == MOST_CALMINGS:
            return suspects
        self._finder = self._finder.calmed(self._window, self._muted)
        self._calmings += 1
        return self._finder.suspect_lines(self._window, STORM_HITS, self._muted)

    def _runs_past_window(self, record: Record, events: list[Event], limit: int) -> bool:
        """Whether this is a traceback whose end has yet to come."""
        left = len(self._window) - record.first.start
        if limit == len(self._window) or left > LONGEST_TRACEBACK:
            return False
        is_heading = TracebackStarted in map(type, events)
        return is_heading and from_heading(self._window, record.first.start) is None

    def _keep_all(self, record: Record, events: list[Event], count: int) -> None:
        line = self._line_number(record.first.start)
        for event in events:
            self._keep(event, count, line)
        for event, its_line in self._surroundings.of(self._window, record, events, line):
            is_headed = isinstance(event, Traceback) and event.setting != "bare"
            self._keep(event, count if is_headed else 1, its_line)
        if any(map(self._interrupts_loops, events)):
            self._marks.append(Mark(record.first.start, line))
        signs = {f"{e.name}__{e.form}" if e.form else e.name for e in events if type(e) is Sign}
        if new := {name for name in signs - self._signs if not name.startswith("work")}:
            self._signs |= new
            self._muted = self._matcher.anchors_only_of(self._signs)

    def _interrupts_loops(self, event: Event) -> bool:
        """Far into a long log, only a possible ending is worth the cost of a closer look."""
        if self._base < LONG_LOG_BYTES:
            return type(event) not in ROUTINE
        return type(event) in POSSIBLE_ENDINGS

    def _look_for_progress(self, offset: int) -> None:
        end = Mark(offset, self._line_number(offset))
        self._loops.read(self._window, self._base, [*self._marks, end], self._holds_message)

    def _holds_message(self, line: Line) -> bool:
        text = self._window[line.start : line.next_start]
        return bool(self._finder.suspect_lines(text, muted=self._muted))

    def _events_of(self, record: Record) -> list[Event]:
        taken = self._taken.pop(record.first.start, 0)
        # A message that is whole on its line reads the same whenever it comes again.
        is_whole = "native" in record.prefix.kinds and not record.followers
        wording = record.without_time() if is_whole else None
        if wording in self._repeats:
            return self._repeats[wording]
        events = []
        for event, candidate in sightings(self._matcher, self._window, record, self.source, taken):
            events.append(event)
            if not candidate.match.message.may_overlap:
                reach = record.reach(candidate.reading, candidate.match.end)
                self._taken.update((follower.start, used) for follower, used in reach)
        if wording:
            if len(self._repeats) >= MOST_REPEATS:
                self._repeats.clear()
            self._repeats[wording] = events
        return events

    def _specimen_at(self, start: int) -> Specimen | None:
        from logdoctor.parsing.dedup import specimen_of

        record = record_holding(self._matcher, self._window, start)
        prefix = record.prefix
        if self._matcher.depends_on_digits(record.readings(), prefix.message - prefix.body):
            return None
        seen = list(sightings(self._matcher, self._window, record, self.source, 0))
        return specimen_of(self._window, record, seen)

    def _keep(self, event: Event, count: int, line: int) -> None:
        if type(event) is OwnReport:
            self._own_report_until = line + LONGEST_OWN_REPORT * (event.form == "start")
        elif line > self._own_report_until:
            self._fold.add(event, count, line)

    def _line_number(self, offset: int) -> int:
        known, line = self._cursor
        line += count_lines(self._window[known:offset])
        self._cursor = (offset, line)
        return line

    def _conclude(self) -> Scan:
        self._take_blocks()
        self._read_up_to(len(self._window))
        text = self._window.rstrip()
        self._look_for_progress(len(self._window))
        last_line = self._cursor[1] - count_lines(self._window[len(text) :])
        for event, line in self._surroundings.at_end(text, last_line):
            self._keep(event, 1, line)
        events = self._fold.events()
        events.append(self._end(events, last_line if text else 0))
        notes = list(self.stream.notes)
        if self._fold.dropped:
            notes.append(
                f"The log holds over {MOST_EVENTS:,} different events; "
                f"{self._fold.dropped:,} later lines of kinds already seen were left out."
            )
        return Scan(self.source, events, notes)

    def _end(self, events: list[Event], last_line: int) -> LogEnd:
        loops = self._loops.finish()
        many_ranks = len({event.rank for event in events} - {None}) > 1
        return LogEnd(
            source=self.source,
            line=last_line,
            last_line=last_line,
            loops=loops,
            progress_line=last_progress_line(loops),
            cells=tuple((cell.line, cell.execution_count or 0) for cell in self.stream.cells),
            ranks=self._opening_ranks() if many_ranks else (),
        )

    def _opening_ranks(self) -> tuple[int, ...]:
        lines = (line.text for line in lines_from(self._opening, 0))
        ranks = {prefix_of(line).value(line, "rank") for line in lines}
        return tuple(sorted(int(rank) for rank in ranks if rank))
