"""Find where a job's loss stopped being finite, if it stayed so.

A loss is on most lines of a healthy log, so it cannot be an anchor. `LossTracker` reads only the
last few losses in each of the scanner's windows. If one is not finite, it reads backwards to the
first bad one. The bad losses from there on are a *streak*, which a finite one ends.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import stringzilla

from logdoctor.events.training import NonFiniteLoss
from logdoctor.input.lines import Line, count_lines, line_at, line_start
from logdoctor.parsing.grammar import pattern
from logdoctor.parsing.loops import Position
from logdoctor.phrases import shortened

NEEDLES = (b"oss", b"OSS")  # the second is tried only if the first finds nothing
EPOCH_HEADING = b"\nEpoch "  # Keras prints it above each bar
MAX_LINE_LENGTH = 1000
MAX_TEXT_LENGTH = 300
RECENT_LINES = 12
FINITE_VALUES = 20
# Above its last few lines, a streak is only sampled. In a long log, those few continue it.
STREAK_END_LINES = 24
SAMPLE_DISTANCE_BYTES = 8 << 10
LONG_LOG_TAIL_BYTES = 32 << 10  # the part of a window that is searched, until a loss is found


class Reading(NamedTuple):
    """The training loss on one line."""

    line: Line
    name: str  # such as "loss" or "train_loss"
    value: float
    is_total: bool  # and not one term of the loss
    is_hidden: bool = False  # it is NaN, but the trainer printed something else

    @property
    def is_finite(self) -> bool:
        return math.isfinite(self.value)


class Place(NamedTuple):
    epoch: str | None
    step: int | None

    def __str__(self) -> str:
        parts = (("step", self.step), ("epoch", self.epoch))
        return " of ".join(f"{noun} {number}" for noun, number in parts if number is not None)


class LossTracker:
    """Follows the loss of one log. Its fields are immutable, so a shallow copy is independent."""

    def __init__(self, source: str) -> None:
        self._source = source
        self._streak: NonFiniteLoss | None = None
        self._has_loss = False
        self._name = ""  # of the streak's loss
        self._finite: tuple[Reading, ...] = ()  # the latest ones, nearest first
        self._finite_since_streak = 0  # lines with a loss of another name

    def read(self, window: bytes, start: Position, stop: Position, *, is_long: bool) -> None:
        """Read the text between two positions. `is_long` trades completeness for speed."""
        begin = start.offset
        if is_long and not self._has_loss:
            begin = max(begin, stop.offset - LONG_LOG_TAIL_BYTES)
        for needle in NEEDLES:
            found = _lines_with(needle, window, begin, stop.offset)
            if lines := list(itertools.islice(found, RECENT_LINES)):
                break
        else:
            return
        self._has_loss = True
        if is_long and not self._streak and not any(map(_may_be_bad, lines)):
            self._finite = ()  # they are no longer the latest
            return
        recent = list(_readings(lines))
        bad = _latest_bad(recent)
        if bad is None:
            self._note_finite(recent)
            return
        readings = _back_to_finite(bad, needle, window, start.offset)
        if is_long and self._streak and self._name == bad.name:
            readings = itertools.islice(readings, STREAK_END_LINES)
        self._note_streak(window, stop, readings)

    def event(self) -> NonFiniteLoss | None:
        """Return the streak that the log ends with, if any."""
        streak = self._streak
        if streak and not streak.finite_values and pattern("PLACEHOLDER_NAN").search(streak.text):
            return None
        return streak

    def _note_finite(self, recent: list[Reading]) -> None:
        """A summary with another name, such as an average, does not end a streak."""
        finite = [reading for reading in recent if reading.is_finite]
        self._finite = (*finite, *self._finite)[:FINITE_VALUES]
        self._finite_since_streak += len(finite)
        has_recovered = any(reading.name == self._name for reading in finite)
        if has_recovered or self._finite_since_streak >= RECENT_LINES:
            self._streak = None

    def _note_streak(self, window: bytes, stop: Position, readings: Iterator[Reading]) -> None:
        """Start or extend the streak. `readings` go backwards from its last line."""
        bad, finite = [], []
        for reading in readings:
            if reading.is_finite:
                finite = [reading, *itertools.islice(readings, FINITE_VALUES)]
                break
            bad.append(reading)
        last = bad[0]
        if finite or not self._streak or self._name != last.name:
            earlier = [*finite, *self._finite]
            finite = [item for item in earlier if item.is_finite and item.name == last.name]
            self._streak = self._new_streak(window, stop, bad[-1], finite[:FINITE_VALUES])
        self._name, self._finite_since_streak = last.name, 0
        update = {
            "steps": self._streak.steps + _count_steps(bad),
            "last_line": _line_number(window, last.line, stop),
            "last_place": str(_place(last.line, window)) or None,
        }
        self._streak = self._streak.model_copy(update=update)

    def _new_streak(
        self, window: bytes, stop: Position, first: Reading, finite: list[Reading]
    ) -> NonFiniteLoss:
        scales = (pattern("LOSS_SCALE").search(item.line.text) for item in (first, *finite))
        value = "NaN" if math.isnan(first.value) else "infinite"
        return NonFiniteLoss(
            source=self._source,
            line=_line_number(window, first.line, stop),
            text=shortened(" ".join(first.line.text.split()), MAX_TEXT_LENGTH),
            value="hidden" if first.is_hidden else value,
            steps=0,
            place=str(_place(first.line, window)) or None,
            finite_values=tuple(reading.value for reading in reversed(finite)),
            finite_place=str(_place(finite[0].line)) or None if finite else None,
            scale=max((float(found["scale"]) for found in scales if found), default=None),
        )


def read_loss(line: Line) -> Reading | None:
    """Return the line's total training loss, or else the worst of its terms."""
    text = line.text[:MAX_LINE_LENGTH]
    if pattern("HIDDEN_NAN").search(text):
        return Reading(line, "loss", math.nan, is_total=True, is_hidden=True)
    terms = []
    for found in pattern("LOSS").finditer(text):
        if pattern("NOT_TRAINING_LOSS").search(found["name"]):
            continue
        is_named_training = "train" in found["name"].lower()
        if not is_named_training and pattern("EVALUATION_LINE").search(text, 0, found.start()):
            continue
        is_total = bool(pattern("TOTAL_LOSS").match(found["key"]))
        terms.append(Reading(line, found["key"].lower(), float(found["value"]), is_total))
        if is_total:
            return terms[-1]
    worst = next((term for term in terms if not term.is_finite), None)
    return terms[0]._replace(value=(worst or terms[0]).value) if terms else None


def _lines_with(needle: bytes, window: bytes, start: int, stop: int) -> Iterator[Line]:
    """Yield the lines that hold the needle, last first."""
    view = memoryview(window)
    while stop > start and (found := stringzilla.rfind(view[start:stop], needle)) >= 0:
        stop = line_start(window, start + found)
        yield line_at(window, stop)


def _readings(lines: Iterable[Line]) -> Iterator[Reading]:
    return filter(None, map(read_loss, lines))


def _may_be_bad(line: Line) -> bool:
    """A cheap test, which spares a healthy log the patterns."""
    text = line.text.lower()
    return "nan" in text or "inf" in text.replace("info", "")


def _back_to_finite(last: Reading, needle: bytes, window: bytes, start: int) -> Iterator[Reading]:
    """Yield the losses of one name, last first. Skip most of a long run of bad ones."""

    def before(offset: int) -> Iterator[Reading]:
        readings = _readings(_lines_with(needle, window, start, offset))
        return (reading for reading in readings if reading.name == last.name)

    end = list(itertools.islice(before(last.line.next_start), STREAK_END_LINES))
    yield from end
    offset = end[-1].line.start
    while offset - SAMPLE_DISTANCE_BYTES > start and not any(item.is_finite for item in end):
        sample = next(before(line_start(window, offset - SAMPLE_DISTANCE_BYTES)), None)
        if sample is None or sample.is_finite:
            break
        yield sample
        offset = sample.line.start
    yield from before(offset)


def _latest_bad(recent: list[Reading]) -> Reading | None:
    """Return the last loss that is not finite, unless a finite one of its name follows it."""
    totals = [reading for reading in recent if reading.is_total]
    finite_names = set()
    for reading in totals or recent:
        if reading.is_finite:
            finite_names.add(reading.name)
        elif reading.name not in finite_names:
            return reading
    return None


def _count_steps(bad: list[Reading]) -> int:
    """Return a lower bound. Ranks repeat each other's steps, and a bar is redrawn in place."""
    places = [(_place(reading.line), reading.line.start) for reading in bad[:STREAK_END_LINES]]
    return len({start if place.step is None else place for place, start in places})


def _place(line: Line, window: bytes = b"") -> Place:
    """Return the line's step and epoch. With a window, look above a bar for its epoch."""
    text = line.text[:MAX_LINE_LENGTH]
    epoch = pattern("EPOCH_NUMBER").search(text)
    if step := pattern("STEP_NUMBER").search(text):
        return Place(epoch and epoch["number"], int(step["number"]))
    bar = pattern("STEP_OF_TOTAL").search(pattern("EPOCH_NUMBER").sub("", text))
    if bar and not epoch and (heading := window.rfind(EPOCH_HEADING, 0, line.start)) >= 0:
        epoch = pattern("EPOCH_NUMBER").match(line_at(window, heading + 1).text)
    # A full bar sums up its epoch, and does not say which step was bad.
    number = int(bar["number"]) if bar and bar["number"] != bar["total"] else None
    return Place(epoch and epoch["number"], number)


def _line_number(window: bytes, line: Line, stop: Position) -> int:
    return stop.line - count_lines(window, line.start, stop.offset)
