"""Follow a job's loops: series of lines with the same wording and a changing counter.

Loops show whether a job kept working after an error. `LoopFinder` collects them from a log, which
the scanner's marks divide into *segments*: the output between two messages. Only the ends and a few
inner points of a segment are read, so the cost does not grow with its size. `StepCounter` gives the
step count of a live job.
"""

from __future__ import annotations

import itertools
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from operator import attrgetter
from typing import NamedTuple

from logdoctor.events.loops import (
    BUFFER_BYTES,
    BUFFER_BYTES_SINCE_3_14,
    MIN_STEPS,
    Loop,
    count_steps,
)
from logdoctor.input.lines import (
    Line,
    count_lines,
    line_start,
    nonblank_lines_before,
    squeezed_lines_from,
)
from logdoctor.parsing.grammar import pattern
from logdoctor.parsing.prefixes import Prefix, prefix_of
from logdoctor.parsing.steps import MAX_LINE_LENGTH, Step, read_step

LINES_PER_END = 60  # of a segment
INNER_SAMPLES = 8
LINES_PER_SAMPLE = 6
MAX_LAST_SEGMENTS = 16
MAX_LONGEST_SEGMENTS = 8
BUFFER_SIZES = (BUFFER_BYTES, BUFFER_BYTES_SINCE_3_14)
LONG_SEGMENT_BYTES = 16 << 10
MAX_LOOPS = 128
MAX_OPEN_LOOPS = 16

# Limits of `StepCounter`.
MAX_UNREAD_BYTES = 8 << 10
MAX_LIVE_LINE_LENGTH = 300
MAX_LIVE_LOOPS = 32
LINE_BREAK = re.compile(r"[\r\n]+")


class Position(NamedTuple):
    """An offset in the scanner's window, and the number of the line there."""

    offset: int
    line: int


Segment = tuple[Position, Position]


class _Sample(NamedTuple):
    line: Line
    prefix: Prefix
    step: Step


class LoopFinder:
    """Collects the loops of one log, a window at a time."""

    def __init__(self) -> None:
        self._closed: tuple[Loop, ...] = ()
        # The loops of the latest segment, by wording. It may continue in the next window.
        self._open: dict[str, Loop] = {}
        self._segment_start = 0  # in the log

    def read(
        self,
        window: bytes,
        window_offset: int,
        marks: Sequence[Position],
        has_anchor: Callable[[Line], bool],
    ) -> None:
        """Read from the first mark to the last. The marks in between are messages."""
        segments = list(itertools.pairwise(marks))
        for index in _segments_to_read(segments):
            start, stop = segments[index]
            offset = start.offset
            if index > 0:  # the segment begins at a message
                self._close_segment()
                self._segment_start = window_offset + offset
                offset += 1  # skip the message's own line
            loops = dict(self._open)
            for wording, samples in self._sample(window, offset, stop.offset).items():
                if samples[0].prefix.is_progress or _is_series(samples, has_anchor):
                    loop = _make_loop(window, window_offset, (start, stop), samples)
                    loops[wording] = _join(loops[wording], loop) if wording in loops else loop
            size = window_offset + stop.offset - self._segment_start
            recent = sorted(loops.values(), key=lambda loop: loop.end)[-MAX_OPEN_LOOPS:]
            self._open = {loop.wording: loop._replace(segment_bytes=size) for loop in recent}

    def finish(self) -> tuple[Loop, ...]:
        """Return all loops so far, in order."""
        return tuple(sorted([*self._closed, *self._open.values()], key=attrgetter("start")))

    def _close_segment(self) -> None:
        loops = self.finish()
        if len(loops) > MAX_LOOPS:
            # Keep the recent loops, and the largest older ones of a known kind.
            older, recent = list(loops[: -MAX_LOOPS // 2]), loops[-MAX_LOOPS // 2 :]
            older.sort(key=lambda loop: (loop.kind != "other", loop.size))
            loops = (*older[-MAX_LOOPS // 4 :], *recent)
        self._closed, self._open = loops, {}

    def _sample(self, window: bytes, start: int, stop: int) -> dict[str, list[_Sample]]:
        """Return a sample of one segment's steps, grouped by wording and in order."""
        samples: dict[int, _Sample] = {}

        def read(lines: Iterable[Line]) -> Iterator[Step]:
            """Yield the steps among the lines, and add each to the sample."""
            for line in lines:
                prefix = prefix_of(line.text)
                if _may_be_step(prefix) and (step := read_step(line.text, prefix)).counters:
                    samples[line.start] = _Sample(line, prefix, step)
                    yield step

        # In a long segment, it is enough to find the two ends of one training loop.
        tail = read(_last_lines(window, start, stop))
        main = None
        if stop - start > LONG_SEGMENT_BYTES:
            main = self._find_training_loop(tail)
        else:
            list(tail)
        head = read(_lines_at(window, start, range(start, stop), LINES_PER_END))
        if not (main in self._open or any(step.wording == main for step in head)):
            for offset in _inner_offsets(start, stop):
                list(read(_lines_at(window, offset, range(start, stop), LINES_PER_SAMPLE)))
        by_wording = defaultdict(list)
        for _, sample in sorted(samples.items()):
            by_wording[sample.step.wording].append(sample)
        return by_wording

    def _find_training_loop(self, steps: Iterable[Step]) -> str | None:
        """Read steps until they show a training loop, and return its wording."""
        counters = defaultdict(set)
        for step in steps:
            if step.kind == "training":
                counters[step.wording].add(step.counters)
                known = self._open.get(step.wording)
                if len(counters[step.wording]) + (known.steps if known else 0) >= MIN_STEPS:
                    return step.wording
        return None


class StepCounter:
    """Counts the steps of a running job, at a cost that does not grow with its output.

    Each `count` reads only the last lines fed since the previous one, so it may miss some.
    """

    def __init__(self) -> None:
        self._unread = b""
        self._counts = Counter[str]()
        self._latest: dict[str, tuple[int, ...]] = {}

    def feed(self, data: bytes) -> None:
        self._unread = (self._unread + data[-MAX_UNREAD_BYTES:])[-MAX_UNREAD_BYTES:]

    def count(self) -> int:
        """Return the number of steps in the job's longest loop."""
        *lines, unfinished = LINE_BREAK.split(self._unread.decode(errors="replace"))
        self._unread = unfinished.encode()
        for line in lines[-LINES_PER_END:]:
            self._read(line[:MAX_LIVE_LINE_LENGTH])
        return max(self._counts.values(), default=0)

    def _read(self, line: str) -> None:
        prefix = prefix_of(line)
        if not prefix.is_progress or pattern("PREPARING").search(line):
            return
        if pattern("WAITING").search(line):
            return
        step = read_step(line, prefix)
        if step.wording not in self._latest and len(self._latest) >= MAX_LIVE_LOOPS:
            return
        earlier = self._latest.get(step.wording, ())
        if step.counters == earlier:
            return  # ranks repeat each other's steps, and a bar is redrawn without moving
        self._latest[step.wording] = step.counters
        # A loop may print only every hundredth step, so use its counter if it has one.
        advances = [1]
        if pattern("COUNTER").search(line, prefix.body):
            advances += (new - old for old, new in zip(earlier, step.counters, strict=False))
        self._counts[step.wording] += max(advances)


def last_progress_line(loops: Sequence[Loop]) -> int | None:
    """Return the last line of any loop that shows the job at work."""
    by_wording = defaultdict(list)
    for loop in loops:
        if loop.kind in ("training", "work") or (loop.kind == "other" and loop.size > BUFFER_BYTES):
            by_wording[loop.wording].append(loop)
    lines = (
        parts[-1].last_line for parts in by_wording.values() if count_steps(parts) >= MIN_STEPS
    )
    return max(lines, default=None)


def _make_loop(window: bytes, window_offset: int, segment: Segment, samples: list[_Sample]) -> Loop:
    first, last = samples[0], samples[-1]
    ranks = {sample.prefix.value(sample.line.text, "rank") for sample in samples}
    return Loop(
        wording=last.step.wording,
        kind=last.step.kind,
        first_line=_line_number(window, first.line, segment),
        last_line=_line_number(window, last.line, segment),
        start=window_offset + first.line.start,
        end=window_offset + last.line.next_start,
        first=first.step.counters,
        last=last.step.counters,
        has_counter=last.step.has_counter,
        steps=len({sample.step.counters for sample in samples}),
        is_bar="bar" in last.prefix.kinds,
        is_logged=bool(pattern("LOGGER").search(last.line.text[:MAX_LINE_LENGTH])),
        first_stamp=first.prefix.value(first.line.text, "stamp"),
        last_stamp=last.prefix.value(last.line.text, "stamp"),
        ranks=() if None in ranks else tuple(sorted(map(int, filter(None, ranks)))),
    )


def _line_number(window: bytes, line: Line, segment: Segment) -> int:
    """Return the line's number, counting from the nearer end of the segment."""
    start, stop = segment
    if line.start - start.offset < stop.offset - line.start:
        return start.line + count_lines(window, start.offset, line.start)
    return stop.line - count_lines(window, line.start, stop.offset)


def _may_be_step(prefix: Prefix) -> bool:
    if prefix.is_progress:
        return True
    return not prefix.indent and prefix.kinds.isdisjoint(("native", "opener", "quotation"))


def _is_series(samples: list[_Sample], has_anchor: Callable[[Line], bool]) -> bool:
    """Return True if lines of no known format count upwards, and are not a repeated error."""
    first, last = samples[0], samples[-1]
    is_rising = len(samples) >= MIN_STEPS and first.step.counters < last.step.counters
    return is_rising and not has_anchor(last.line)


def _join(earlier: Loop, later: Loop) -> Loop:
    """Return one loop for two parts of it that were in different windows."""
    return earlier._replace(
        last_line=later.last_line,
        end=later.end,
        last=later.last,
        steps=count_steps([earlier, later]),
        last_stamp=later.last_stamp,
        ranks=earlier.ranks and later.ranks and tuple(sorted({*earlier.ranks, *later.ranks})),
    )


def _segments_to_read(segments: list[Segment]) -> list[int]:
    """Return the indexes of the first segment, the longest ones and the last ones."""
    last = len(segments) - 1
    sizes = {n: stop.offset - start.offset for n, (start, stop) in enumerate(segments)}
    with_lines = [n for n, (start, stop) in enumerate(segments) if stop.line > start.line + 1]
    longest = sorted(sizes, key=sizes.__getitem__)[-MAX_LONGEST_SEGMENTS:]
    return sorted({0, *longest, *with_lines[-MAX_LAST_SEGMENTS:], last})


def _last_lines(window: bytes, start: int, stop: int) -> Iterator[Line]:
    """Yield the last lines of a segment, nearest first."""
    lines = itertools.takewhile(
        lambda line: line.start >= start, nonblank_lines_before(window, stop)
    )
    return itertools.islice(lines, LINES_PER_END)


def _lines_at(window: bytes, offset: int, segment: range, count: int) -> Iterator[Line]:
    """Yield up to `count` lines from the offset on, but only those inside the segment."""
    lines = itertools.islice(squeezed_lines_from(window, line_start(window, offset)), count)
    inside = itertools.takewhile(lambda line: line.start < segment.stop, lines)
    return (line for line in inside if line.start >= segment.start)


def _inner_offsets(start: int, stop: int) -> list[int]:
    """Return the offsets inside a segment at which to sample it."""
    if stop - start < BUFFER_BYTES // 2:
        return []  # the two ends cover most of it
    evenly = [start + (stop - start) * n // INNER_SAMPLES for n in range(1, INNER_SAMPLES)]
    # Also sample just past the size of stdout's buffer: a loop that gets there shows survival.
    return evenly + [start + size + 512 for size in BUFFER_SIZES if start + size + 512 < stop]
