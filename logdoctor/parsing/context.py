"""Find the events that depend on surrounding lines: tracebacks, crash stacks and last errors."""

from __future__ import annotations

import itertools
from collections.abc import Iterator

from logdoctor import events as ev
from logdoctor.input.lines import count_lines, lines_before, lines_from
from logdoctor.parsing import tracebacks
from logdoctor.parsing.digits import mask_digits
from logdoctor.parsing.extraction import MAX_TEXT_LENGTH
from logdoctor.parsing.package_lists import LIST_EVENTS, PackageListReader
from logdoctor.parsing.prefixes import prefix_of
from logdoctor.parsing.records import Record
from logdoctor.phrases import shortened

OPENING_LINES = 2
LINES_TO_NEXT_RUN = 40
TAIL_LINES = 6
LINES_ABOVE_LAUNCHER = 12


class ContextReader:
    """Reads the lines around certain events. Offsets are relative to the scanner's window."""

    def __init__(self, source: str) -> None:
        self._source = source
        self._opening: list[str] = []
        self._package_reader = PackageListReader()
        # Exception lines further down that were already read as part of their traceback.
        self._exception_lines: frozenset[int] = frozenset()

    def remember_opening(self, block: bytes) -> None:
        """Remember the log's first two lines, unless they are steps or part of a traceback."""
        nonblank = (line for line in lines_from(block, 0) if line.text)
        lines = list(itertools.islice(nonblank, OPENING_LINES))
        kinds = {kind for line in lines for kind in prefix_of(line.text).kinds}
        if len(lines) == OPENING_LINES and kinds.isdisjoint(("progress", "opener")):
            self._opening = [mask_digits(line.text) for line in lines]

    def events_around(
        self, window: bytes, record: Record, events: list[ev.Event], line: int
    ) -> Iterator[tuple[ev.Event, int]]:
        """Yield the events around a record that is at `line`, each with its line number."""
        start = record.first.start
        for event in events:
            kind = event.kind
            # Comparing types is several times faster than `isinstance` with a pydantic class.
            if type(event) is ev.TracebackStarted:
                yield from self._traceback(window, start, line)
            elif type(event) is ev.ExceptionRaised and line not in self._exception_lines:
                exception = tracebacks.read_bare_exception(window, start, event.name)
                yield self._with_source(exception), line
            elif kind == "run-crash-stack":
                yield self._with_source(tracebacks.read_crash_stack(window, start)), line
            elif type(event) is ev.WorkerExited or kind == "run-summary":
                yield from self._last_error_line(window, start, line, LINES_ABOVE_LAUNCHER)
            elif type(event) in LIST_EVENTS:
                self._package_reader, lists = self._package_reader.read(window, start, line)
                yield from ((self._with_source(found), number) for found, number in lists)

    def at_end(self, text: bytes, last_line: int) -> Iterator[tuple[ev.Event, int]]:
        """Yield any fatal lines at the end of the log, whatever they say, and its last error."""
        for line in itertools.islice(lines_before(text, len(text)), TAIL_LINES):
            prefix = prefix_of(line.text)
            if prefix.value(line.text, "level") == "F":
                fields = {"rank": prefix.value(line.text, "rank"), "level": "F"}
                message = shortened(line.text[prefix.message :], MAX_TEXT_LENGTH)
                event = ev.FatalLine.model_validate({"text": message, **fields})
                yield self._with_source(event), last_line - text.count(b"\n", line.start)
        yield from self._last_error_line(text, len(text), last_line, TAIL_LINES)

    def _traceback(self, window: bytes, start: int, line: int) -> Iterator[tuple[ev.Event, int]]:
        traceback = tracebacks.read_traceback(window, start)
        if traceback is None:
            return
        exception_line = line + traceback.lines_above
        still_ahead = (number for number in self._exception_lines if number >= line)
        self._exception_lines = frozenset([exception_line, *still_ahead])
        yield self._with_source(traceback), exception_line
        if traceback.setting == "script":
            yield from self._repeated_opening(window, start, line, traceback.lines_above)

    def _repeated_opening(
        self, window: bytes, start: int, line: int, lines_above: int
    ) -> Iterator[tuple[ev.Event, int]]:
        """Yield an event if the log's first lines appear again soon after a traceback."""
        below = itertools.islice(lines_from(window, start), lines_above + LINES_TO_NEXT_RUN)
        for pair in itertools.pairwise(row for row in below if row.text):
            if [mask_digits(row.text) for row in pair] == self._opening:
                number = line + count_lines(window, start, pair[0].start)
                yield self._with_source(ev.OpeningRepeated()), number
                return

    def _last_error_line(
        self, window: bytes, end: int, line: int, max_lines: int
    ) -> Iterator[tuple[ev.Event, int]]:
        if row := tracebacks.find_error_line(window, end, max_lines):
            rank = row.prefix.value(row.line.text, "rank")
            text = shortened(row.text, MAX_TEXT_LENGTH)
            event = ev.LastWords.model_validate({"text": text, "rank": rank})
            yield self._with_source(event), line - count_lines(window, row.line.start, end)

    def _with_source(self, event: ev.Event) -> ev.Event:
        return event.model_copy(update={"source": self._source})
