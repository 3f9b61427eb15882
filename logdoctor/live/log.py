"""One of a live job's logs: its scan so far, and the GPUs at each of its lines.

How much of a log to analyse at a time, so that alerts and signals are never late.

Megabytes of progress bars take a millisecond each, and megabytes of caught errors a second.
"""

from __future__ import annotations

import time
from collections import deque

from logdoctor.environment.model import GpuSample
from logdoctor.input.stream import HEAD
from logdoctor.live.protocol import Gap, Piece, Request
from logdoctor.live.sampler import Sample, Timeline
from logdoctor.parsing.loops import StepCounter
from logdoctor.parsing.scanner import Scan, Scanner
from logdoctor.sources import finish

TURN = 0.12  # of CPU time
SMALLEST, LARGEST = 32 << 10, 512 << 10
# For a saved log or a backlog. Repeated messages are folded far faster in large portions.
BULK_PORTION = 2 << 20
TURNS_BEHIND = 3


class Pace:
    def __init__(self) -> None:
        self.portion = SMALLEST

    def note(self, size: int, seconds: float) -> None:
        if size >= SMALLEST // 2:  # less says little of the rate
            affordable = int(size * TURN / max(seconds, 1e-6))
            self.portion = max(SMALLEST, min(affordable, 2 * self.portion, LARGEST))


# It stands for each line that was left out, so that line numbers stay true.
FILLER = b".\n"
FILLER_LINES = 1 << 17  # at a time
MAX_LAG_S = 1.0
COUNT_EVERY = 2 << 20
UNPRINTED = bytes([*range(7), *range(14, 27), *range(28, 32)])
TO_DOTS = bytes.maketrans(UNPRINTED, b"." * len(UNPRINTED))


class Log:
    def __init__(self, scanner: Scanner, samples: deque[Sample], *, is_saved: bool) -> None:
        self.timeline = Timeline()
        self.steps = StepCounter()
        self.size = 0
        self.is_behind = False  # so that what it shows may be out of date
        self._last_read_at = 0.0  # when the relay got the latest text
        self._scanner = scanner
        self._samples = samples
        self._is_saved = self._reads_in_bulk = is_saved
        self._pace = Pace()
        self._skipped: list[range] = []
        self._counted = 0
        self._turn_size, self._turn_seconds = 0, 0.0

    @property
    def is_data(self) -> bool:
        """A job's stdout may be an archive or the like, which is none of logdoctor's business."""
        stream = self._scanner.stream
        is_text = not (stream.binary or stream.archive or stream.compression)
        return self._scanner.source == "stdout" and not is_text

    def request(self) -> Request:
        counted = None
        if self.size >= self._counted + COUNT_EVERY and self._scanner.stream.is_plain:
            counted, self._counted = (self.size, self._scanner.lines_fed), self.size
        return Request(BULK_PORTION if self._reads_in_bulk else self._pace.portion, counted)

    def take(self, piece: Piece) -> None:
        if isinstance(piece, Gap):
            self.size += piece.size
            self._skip(piece.lines)
            return
        began = time.thread_time()
        self._last_read_at = piece.time
        self.place_samples(before=piece.time)
        if self.size < HEAD and self._scanner.source in ("stderr", "output"):
            self._scanner.feed(_as_text(piece.data, HEAD - self.size))
        elif not self.is_data:
            self._scanner.feed(piece.data)
        self.steps.feed(piece.data)
        self.size += len(piece.data)
        self._turn_size += len(piece.data)
        self._turn_seconds += time.thread_time() - began

    def end_turn(self, left: int) -> None:
        """`left` is the number of bytes that still wait."""
        self.is_behind = left > 0 and time.time() > self._last_read_at + MAX_LAG_S
        was_in_bulk = self._reads_in_bulk
        self._reads_in_bulk = self._is_saved or left > TURNS_BEHIND * self._pace.portion
        if self._turn_size and not (was_in_bulk or self._reads_in_bulk):
            began = time.thread_time()
            self._scanner.catch_up()  # or it would save up megabytes for one long stretch of work
            self._pace.note(self._turn_size, self._turn_seconds + time.thread_time() - began)
        self._turn_size, self._turn_seconds = 0, 0.0

    def place_samples(self, before: float) -> None:
        while self._samples and self._samples[0].time < before:
            gpus = self._samples.popleft().gpus
            self.timeline.add(
                GpuSample(lines=self._scanner.catch_up(), gpus=gpus), self.steps.count()
            )
            if self.timeline.is_full:
                problems = [event for event in self.preview().events if event.is_problem]
                self.timeline.thin(n for each in problems for n in (each.line, each.last_line))

    def preview(self) -> Scan:
        self._scanner.catch_up()
        return self._scanner.preview()

    def finish(self) -> Scan:
        return Scan(self._scanner.source) if self.is_data else finish(self._scanner)

    def notes(self) -> list[str]:
        if not self._skipped or self.is_data:
            return []
        first, last = self._skipped[0].start, self._skipped[-1].stop - 1
        return [
            f"The analysis could not keep up, and skipped {sum(map(len, self._skipped)):,} lines "
            f"of {self._scanner.source} between lines {first:,} and {last:,}. The end was read. "
            "`logdoctor check` reads all of a saved log."
        ]

    def _skip(self, lines: int) -> None:
        if self.is_data or not lines:
            return
        first = self._scanner.catch_up() + 1
        self._skipped.append(range(first, first + lines))
        for done in range(0, lines, FILLER_LINES):
            self._scanner.feed(FILLER * min(FILLER_LINES, lines - done))
            self._scanner.catch_up()  # in a storm's large batch, so many lines would fill memory


def _as_text(data: bytes, length: int) -> bytes:
    """A log's form is judged by its start, but whatever a job prints first, errors may follow."""
    opening = data[:length].translate(TO_DOTS).decode(errors="replace").encode()
    return opening + data[length:]
