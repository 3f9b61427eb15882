"""What a log's lines say together: tracebacks, last words, and how far the job got."""

from __future__ import annotations

import itertools
from collections.abc import Iterator

from logdoctor import events as ev
from logdoctor.input.lines import count_lines, lines_before, lines_from
from logdoctor.parsing import tracebacks
from logdoctor.parsing.digits import mask_digits
from logdoctor.parsing.extraction import LONGEST_TEXT
from logdoctor.parsing.package_lists import LIST_EVENTS, PackageListReader
from logdoctor.parsing.prefixes import prefix_of
from logdoctor.parsing.records import Record

OPENING_LINES = 2
LINES_TO_NEXT_RUN = 40
TAIL_LINES = 6
LINES_ABOVE_LAUNCHER = 12


class Surroundings:
    """Reads around the messages that mark an ending. Offsets are those of the scanner's window."""

    def __init__(self, source: str) -> None:
        self._source = source
        self._opening: list[str] = []
        self._package_reader = PackageListReader()
        self.exception_lines: frozenset[int] = frozenset()  # ahead, and already read

    def note_opening(self, block: bytes) -> None:
        """Remember the log's first two lines, unless they are steps or part of a traceback."""
        lines = list(itertools.islice((e for e in lines_from(block, 0) if e.text), OPENING_LINES))
        kinds = {kind for line in lines for kind in prefix_of(line.text).kinds}
        if len(lines) == OPENING_LINES and kinds.isdisjoint(("progress", "opener")):
            self._opening = [mask_digits(line.text) for line in lines]

    def of(
        self, window: bytes, record: Record, events: list[ev.Event], line: int
    ) -> Iterator[tuple[ev.Event, int]]:
        """More events, each with its line."""
        start = record.first.start
        for event in events:
            if isinstance(event, ev.TracebackStarted):
                if read := tracebacks.from_heading(window, start):
                    number = line + read.lines_above
                    self.exception_lines = frozenset(
                        [number, *(each for each in self.exception_lines if each >= line)]
                    )
                    yield self._sourced(read), number
                    if read.setting == "script":
                        yield from self._repeated_opening(window, start, line, read.lines_above)
            elif isinstance(event, ev.ExceptionRaised) and line not in self.exception_lines:
                yield self._sourced(tracebacks.from_exception(window, start, event.name)), line
            elif event.kind == "run-crash-stack":
                yield self._sourced(tracebacks.crash_stack(window, start)), line
            elif isinstance(event, ev.WorkerExited) or event.kind == "run-summary":
                yield from self._last_words(window, start, line, LINES_ABOVE_LAUNCHER)
            elif isinstance(event, LIST_EVENTS):
                self._package_reader, lists = self._package_reader.read(window, start, line)
                yield from ((self._sourced(found), number) for found, number in lists)

    def at_end(self, text: bytes, last_line: int) -> Iterator[tuple[ev.Event, int]]:
        """A fatal line whose wording no grammar knows, and the last complaint."""
        for line in itertools.islice(lines_before(text, len(text)), TAIL_LINES):
            prefix = prefix_of(line.text)
            if prefix.value(line.text, "level") == "F":
                fields = {"rank": prefix.value(line.text, "rank"), "level": "F"}
                message = line.text[prefix.message :][:LONGEST_TEXT]
                event = ev.FatalLine.model_validate({"text": message, **fields})
                yield self._sourced(event), last_line - text.count(b"\n", line.start)
        yield from self._last_words(text, len(text), last_line, TAIL_LINES)

    def _repeated_opening(
        self, window: bytes, start: int, line: int, lines_above: int
    ) -> Iterator[tuple[ev.Event, int]]:
        below = itertools.islice(lines_from(window, start), lines_above + LINES_TO_NEXT_RUN)
        for pair in itertools.pairwise(each for each in below if each.text):
            if [mask_digits(each.text) for each in pair] == self._opening:
                number = line + count_lines(window[start : pair[0].start])
                yield self._sourced(ev.OpeningRepeated()), number
                return

    def _last_words(
        self, window: bytes, end: int, line: int, most_lines: int
    ) -> Iterator[tuple[ev.Event, int]]:
        if row := tracebacks.last_words(window, end, most_lines):
            rank = row.prefix.value(row.line.text, "rank")
            event = ev.LastWords.model_validate({"text": row.text[:LONGEST_TEXT], "rank": rank})
            yield self._sourced(event), line - count_lines(window[row.line.start : end])

    def _sourced(self, event: ev.Event) -> ev.Event:
        return event.model_copy(update={"source": self._source})
