"""Finding a job's loops: series of lines with the same wording and a changing counter.

Only the ends and a few inner points of each stretch between two messages are read, so the cost
does not grow with the log.

Counting the steps of a running job's loop, at a cost that does not grow with its output.
"""

from __future__ import annotations

import functools
import itertools
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from logdoctor.events.loops import (
    BUFFER_BYTES,
    BUFFER_BYTES_SINCE_3_14,
    MIN_STEPS,
    Loop,
    LoopKind,
    count_steps,
)
from logdoctor.input.lines import (
    Line,
    count_lines,
    line_start,
    squeezed_lines_from,
    written_lines_before,
)
from logdoctor.parsing.digits import Span, mask_digits
from logdoctor.parsing.patterns import pattern
from logdoctor.parsing.prefixes import Prefix, prefix_of

LINES_PER_STRETCH = 60  # read at each end
INNER_SAMPLES = 8
LINES_PER_SAMPLE = 6
LAST_STRETCHES = 16
LONGEST_STRETCHES = 8
BUFFER_SIZES = (BUFFER_BYTES, BUFFER_BYTES_SINCE_3_14)
LONG_STRETCH_BYTES = 16 << 10
MAX_LOOPS = 128
MAX_LINE_LENGTH = 400
NOT_LETTERS = re.compile(r"[^A-Za-z]+")
NUMBER = re.compile(r"\d+")


class Step(NamedTuple):
    """One line of a loop."""

    wording: str
    kind: LoopKind
    counters: tuple[int, ...]
    has_counter: bool  # False if `counters` are merely all the numbers on the line


class Mark(NamedTuple):
    """The position of a message, or of the point that reading has reached."""

    offset: int
    line: int


class _Layout(NamedTuple):
    wording: str
    kind: LoopKind
    counters: list[Span]
    total: Span | None
    has_counter: bool


class _Sample(NamedTuple):
    line: Line
    prefix: Prefix
    step: Step


def step_in(text: str, prefix: Prefix) -> Step | None:
    """Return the step of a progress line or a progress bar."""
    if not _is_progress(prefix):
        return None
    return _step(text, prefix)


def _step(text: str, prefix: Prefix) -> Step:
    is_progress = _is_progress(prefix)
    body = prefix.carriers[-1].end if prefix.carriers else 0  # a bar is part of the step
    layout = _layout(mask_digits(text[:MAX_LINE_LENGTH]), body, is_progress)
    # Bars without a description differ only in their totals.
    total = f"/{text[slice(*layout.total)]}" if layout.total else ""
    counters = tuple([int(text[start:end][:18]) for start, end in layout.counters])
    return Step(layout.wording + total, layout.kind, counters, layout.has_counter)


@functools.lru_cache(maxsize=1024)
def _layout(shape: str, body: int, is_progress: bool) -> _Layout:
    counters = [
        found.span(1 if found[1] else 2) for found in pattern("COUNTER").finditer(shape, body)
    ]
    bar = pattern("BAR").match(shape, body)
    wording = NOT_LETTERS.sub("", bar["description"] if bar else shape[body:])
    return _Layout(
        wording=wording[: 12 if is_progress else 32],
        kind=_kind(shape[body:], is_progress),
        counters=counters or [found.span() for found in NUMBER.finditer(shape, body)],
        total=bar.span("total") if bar and bar["total"] and not wording else None,
        has_counter=bool(counters),
    )


def _kind(text: str, is_progress: bool) -> LoopKind:
    is_training = is_progress and pattern("TRAINING").search(text)
    if is_training and not pattern("EVALUATION").match(text):
        return "training"
    if pattern("TRANSFER").search(text):
        return "transfer"
    if pattern("PREPARING").search(text):
        return "setup"
    return "work" if is_progress else "other"


class LoopFinder:
    """Collects the loops of one log, a window at a time."""

    def __init__(self) -> None:
        self.loops: tuple[Loop, ...] = ()
        # The stretch that the last window ended in may go on in the next.
        self._open: dict[str, Loop] = {}
        self._stretch_start = 0

    def read(
        self,
        window: bytes,
        base: int,
        marks: Sequence[Mark],
        holds_message: Callable[[Line], bool],
    ) -> None:
        """Read between the first and the last mark. Those in between are messages.

        `base` is the window's offset in the log.
        """
        stretches = list(itertools.pairwise(marks))
        for position in _worth_reading(stretches):
            start, stop = stretches[position]
            if position:
                self._close()
                self._stretch_start = base + start.offset
            samples = self._samples(window, start.offset + bool(position), stop.offset)
            found = {
                wording: self._loop(window, base, (start, stop), own)
                for wording, own in samples.items()
                if _is_progress(own[0].prefix) or _is_series(own, holds_message)
            }
            size = base + stop.offset - self._stretch_start
            merged = self._open | {w: _joined(self._open.get(w), each) for w, each in found.items()}
            recent = sorted(merged.values(), key=lambda loop: loop.end)[-MAX_LOOPS // 8 :]
            self._open = {loop.wording: loop._replace(stretch_bytes=size) for loop in recent}

    def finish(self) -> tuple[Loop, ...]:
        return tuple(sorted([*self.loops, *self._open.values()], key=lambda loop: loop.start))

    def _close(self) -> None:
        loops = self.finish()
        if len(loops) > MAX_LOOPS:
            older, recent = list(loops[: -MAX_LOOPS // 2]), loops[-MAX_LOOPS // 2 :]
            older.sort(key=lambda loop: (loop.kind != "other", loop.size))
            loops = (*older[-MAX_LOOPS // 4 :], *recent)
        self.loops, self._open = loops, {}

    def _samples(self, window: bytes, start: int, stop: int) -> dict[str, list[_Sample]]:
        """The sampled steps of one stretch, by their wording and in order."""
        samples: dict[int, _Sample] = {}

        def read(lines: Iterable[Line]) -> Iterator[Step]:
            for line in lines:
                prefix = prefix_of(line.text)
                if _may_be_step(prefix) and (step := _step(line.text, prefix)).counters:
                    samples[line.start] = _Sample(line, prefix, step)
                    yield step

        # In a long stretch, it is enough to find the two ends of one training loop.
        is_long = stop - start > LONG_STRETCH_BYTES
        main = self._main_loop(read(_last_lines(window, start, stop)), stops_early=is_long)
        head = read(_lines_at(window, start, range(start, stop), LINES_PER_STRETCH))
        if not (main in self._open or any(step.wording == main for step in head)):
            for offset in _inner_offsets(start, stop):
                list(read(_lines_at(window, offset, range(start, stop), LINES_PER_SAMPLE)))
        by_wording = defaultdict(list)
        for _, sample in sorted(samples.items()):
            by_wording[sample.step.wording].append(sample)
        return by_wording

    def _main_loop(self, steps: Iterable[Step], *, stops_early: bool) -> str | None:
        """Read until the steps show a training loop, and return its wording."""
        counters = defaultdict(set)
        for step in steps:
            if stops_early and step.kind == "training":
                counters[step.wording].add(step.counters)
                known = self._open.get(step.wording)
                if len(counters[step.wording]) + (known.steps if known else 0) >= MIN_STEPS:
                    return step.wording
        return None

    def _loop(
        self, window: bytes, base: int, stretch: tuple[Mark, Mark], samples: list[_Sample]
    ) -> Loop:
        first, last = samples[0], samples[-1]
        ranks = {each.prefix.value(each.line.text, "rank") for each in samples}
        return Loop(
            wording=last.step.wording,
            kind=last.step.kind,
            first_line=_line_number(window, first.line, stretch),
            last_line=_line_number(window, last.line, stretch),
            start=base + first.line.start,
            end=base + last.line.next_start,
            first=first.step.counters,
            last=last.step.counters,
            has_counter=last.step.has_counter,
            steps=len({each.step.counters for each in samples}),
            is_bar="bar" in last.prefix.kinds,
            is_logged=bool(pattern("LOGGER").search(last.line.text[:MAX_LINE_LENGTH])),
            first_stamp=first.prefix.value(first.line.text, "stamp"),
            last_stamp=last.prefix.value(last.line.text, "stamp"),
            ranks=() if None in ranks else tuple(sorted(map(int, filter(None, ranks)))),
        )


def last_progress_line(loops: Sequence[Loop]) -> int | None:
    """The last line of any loop that shows the job at work."""
    by_wording = defaultdict(list)
    for loop in loops:
        if loop.kind in ("training", "work") or (loop.kind == "other" and loop.size > BUFFER_BYTES):
            by_wording[loop.wording].append(loop)
    lines = (own[-1].last_line for own in by_wording.values() if count_steps(own) >= MIN_STEPS)
    return max(lines, default=None)


def _line_number(window: bytes, line: Line, stretch: tuple[Mark, Mark]) -> int:
    """Count from the nearer end of the stretch."""
    start, stop = stretch
    if line.start - start.offset < stop.offset - line.start:
        return start.line + count_lines(window[start.offset : line.start])
    return stop.line - count_lines(window[line.start : stop.offset])


def _is_progress(prefix: Prefix) -> bool:
    return not prefix.kinds.isdisjoint(("progress", "bar"))


def _may_be_step(prefix: Prefix) -> bool:
    if _is_progress(prefix):
        return True
    return not prefix.indent and prefix.kinds.isdisjoint(("native", "opener", "quotation"))


def _is_series(samples: list[_Sample], holds_message: Callable[[Line], bool]) -> bool:
    """Whether lines of no known form count upwards, and are not an error that repeats."""
    first, last = samples[0], samples[-1]
    is_rising = len(samples) >= MIN_STEPS and first.step.counters < last.step.counters
    return is_rising and not holds_message(last.line)


def _joined(earlier: Loop | None, later: Loop) -> Loop:
    if earlier is None:
        return later
    return earlier._replace(
        last_line=later.last_line,
        end=later.end,
        last=later.last,
        steps=count_steps([earlier, later]),
        last_stamp=later.last_stamp,
        ranks=earlier.ranks and later.ranks and tuple(sorted({*earlier.ranks, *later.ranks})),
    )


def _worth_reading(stretches: list[tuple[Mark, Mark]]) -> list[int]:
    """The positions of the first stretch, the longest ones and the last ones."""
    last = len(stretches) - 1
    sizes = {n: stop.offset - start.offset for n, (start, stop) in enumerate(stretches)}
    with_lines = [n for n, (start, stop) in enumerate(stretches) if stop.line > start.line + 1]
    longest = sorted(sizes, key=sizes.__getitem__)[-LONGEST_STRETCHES:]
    return sorted({0, *longest, *with_lines[-LAST_STRETCHES:], last})


def _last_lines(window: bytes, start: int, stop: int) -> Iterator[Line]:
    """The last lines of a stretch, nearest first."""
    lines = itertools.takewhile(
        lambda line: line.start >= start, written_lines_before(window, stop)
    )
    return itertools.islice(lines, LINES_PER_STRETCH)


def _lines_at(window: bytes, offset: int, stretch: range, count: int) -> Iterator[Line]:
    lines = itertools.islice(squeezed_lines_from(window, line_start(window, offset)), count)
    inside = itertools.takewhile(lambda line: line.start < stretch.stop, lines)
    return (line for line in inside if line.start >= stretch.start)


def _inner_offsets(start: int, stop: int) -> list[int]:
    if stop - start < BUFFER_BYTES // 2:
        return []  # the two ends cover most of it
    evenly = [start + (stop - start) * n // INNER_SAMPLES for n in range(1, INNER_SAMPLES)]
    # Whether a loop reaches past the buffer's size decides whether the job survived.
    return evenly + [start + size + 512 for size in BUFFER_SIZES if start + size + 512 < stop]


TAIL = 8 << 10  # bytes
LONGEST_LINE = 300
MOST_WORDINGS = 32
LINE_BREAK = re.compile(r"[\r\n]+")


class StepCounter:
    """It reads only the last lines since it was last asked, so it may miss some."""

    def __init__(self) -> None:
        self._unread = b""
        self._counts = Counter[str]()
        self._latest: dict[str, tuple[int, ...]] = {}

    def feed(self, data: bytes) -> None:
        self._unread = (self._unread + data[-TAIL:])[-TAIL:]

    def count(self) -> int:
        *lines, unfinished = LINE_BREAK.split(self._unread.decode(errors="replace"))
        self._unread = unfinished.encode()
        for line in lines[-LINES_PER_STRETCH:]:
            self._read(line[:LONGEST_LINE])
        return max(self._counts.values(), default=0)

    def _read(self, line: str) -> None:
        prefix = prefix_of(line)
        step = step_in(line, prefix)
        if step is None or pattern("PREPARING").search(line):
            return
        has_room = step.wording in self._latest or len(self._latest) < MOST_WORDINGS
        # Ranks repeat each other's steps, and a bar is redrawn without moving.
        earlier = self._latest.get(step.wording, ())
        if has_room and earlier != step.counters:
            self._latest[step.wording] = step.counters
            # A loop may print only every hundredth step.
            pairs = (
                zip(earlier, step.counters, strict=False)
                if pattern("COUNTER").search(line, prefix.body)
                else ()
            )
            self._counts[step.wording] += max([1, *(now - then for then, now in pairs)])
