"""Whether a process went on with its work after an error.

Lines below an error need not be later than it. A redirected stdout is block-buffered, so its last
lines are written when the process exits, below the traceback. A batch script also goes on to copy
and upload files. Only the same loop advancing counts, and only if a buffer cannot explain it.
"""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from logdoctor import events as ev
from logdoctor.data.versions import at_least, release
from logdoctor.events.index import EventIndex
from logdoctor.events.loops import (
    BUFFER_BYTES,
    BUFFER_BYTES_SINCE_3_14,
    MIN_STEPS,
    Loop,
    count_steps,
)
from logdoctor.events.values import possible_times
from logdoctor.runs.exits import Exit

# Python's buffer grows to the file system's block size, which is megabytes on Lustre and GPFS.
MAX_BUFFER_BYTES = 8 << 20
MIN_BLOCK_BYTES = 4 << 10  # a buffer that fills up writes at least this much at once
MIN_SECONDS = 1.0  # a flush, or a launcher's forwarding, takes less
GRACE_SECONDS = 600.0  # for which a scheduler may let a job run after it has signalled it
KIND_ORDER = ("other", "work", "training")

# continues: the loop is also above the error, and its counter goes on from there
# restarts: the same, but its counter has gone back
# new: no comparable loop is above the error
Relation = Literal["continues", "restarts", "new"]


@dataclass(frozen=True)
class LaterLoop:
    """A loop's lines below an error, and that loop's last part above it."""

    parts: Sequence[Loop]
    above: Loop | None
    size: float  # in bytes

    @property
    def kind(self) -> str:
        return self.parts[-1].kind

    @property
    def ranks(self) -> set[int]:
        is_named = all(part.ranks for part in self.parts)
        return {rank for part in self.parts for rank in part.ranks} if is_named else set()

    @property
    def relation(self) -> Relation:
        if self.above is None:
            return "new"
        first = self.parts[0]
        has_gone_back = first is not self.above and first.first < self.above.last
        return "restarts" if first.has_counter and has_gone_back else "continues"

    @property
    def is_unbuffered(self) -> bool:
        """Whether the loop's lines reached the log before a buffer could have filled."""
        is_short = self.above is not None and self.above.stretch_bytes < MIN_BLOCK_BYTES
        return is_short and self.relation == "continues"

    def seconds_after(self, stamp: str | None) -> float:
        """From the stamp, or from the first line if that is later, to the last line."""
        last = _time(self.parts[-1].last_stamp)
        first = _time(self.parts[0].first_stamp)
        if last is None or first is None:
            return 0.0
        return last - max(first, _time(stamp) or first)

    def is_later_than(self, event: ev.Event) -> bool:
        """Whether the lines' own form shows that they were printed after the event."""
        last = self.parts[-1]
        if last.is_bar:
            return True  # bars are flushed at every redraw
        if event.stamp is None and last.is_logged:
            return True  # with a stamp on the error too, the logger may be a wrapper's
        stamp = event.stamp or getattr(event, "logged_at", None)
        return stamp is not None and self.seconds_after(stamp) >= MIN_SECONDS


class Survival:
    """Judges the errors of one log against its loops."""

    def __init__(self, log: EventIndex, end: ev.LogEnd) -> None:
        self._loops = [loop for loop in end.loops if loop.kind in KIND_ORDER]
        self._finishes = [e.last_line for e in log.messages("run_finished__work") if _in(e, end)]
        pythons = (release(sign.fields["version"]) for sign in log.messages("python_sign"))
        has_large_buffer = any(at_least(python, "3.14") for python in pythons)
        self._buffer = BUFFER_BYTES_SINCE_3_14 if has_large_buffer else BUFFER_BYTES

    def later_loops(self, line: int, until: float = math.inf) -> list[LaterLoop]:
        """The loops that advance below this line, and may be the same work as above it."""
        above: dict[str, Loop] = {}
        below: dict[str, list[Loop]] = defaultdict(list)
        for loop in self._loops:
            if loop.first_line <= line:
                above[loop.wording] = loop
            if loop.last_line > line and loop.first_line < until:
                below[loop.wording].append(loop)
        best = max((KIND_ORDER.index(loop.kind) for loop in above.values()), default=0)
        found = []
        for wording, parts in below.items():
            order = KIND_ORDER.index(parts[-1].kind)
            is_same_work = order >= best if wording in above else order > best
            is_advancing = count_steps(parts) >= MIN_STEPS and (
                parts[-1].is_bar or parts[-1].last_line - line >= MIN_STEPS
            )
            if is_same_work and is_advancing:
                size = sum(_size_below(part, line) for part in parts)
                found.append(LaterLoop(parts, above.get(wording), size))
        return found

    def is_proven(self, loop: LaterLoop, event: ev.Event) -> bool:
        """Whether a buffer cannot explain the loop's lines below the event."""
        return loop.size > self._buffer or loop.is_later_than(event)

    def survived_message(self, loop: LaterLoop, event: ev.Event, handling: str | None) -> bool:
        """For an error that the program caught, and after which it may have gone on or exited."""
        if self.is_proven(loop, event) or handling == "retried":
            return True
        return handling is None and (loop.is_unbuffered or self._has_last_word(loop))

    def survived(self, closing: Exit, until: float = math.inf) -> bool:
        """Whether the job went on after what looks like the end of a process."""
        loops = self.later_loops(closing.lines[-1], until)
        return any(self._survived(closing, loop) for loop in loops)

    def _survived(self, closing: Exit, loop: LaterLoop) -> bool:
        event = closing.event
        if closing.role == "finish" or closing.setting == "worker":
            return True
        if closing.role in ("weak", "echo") and not closing.is_final:
            return self.survived_message(loop, event, closing.handling)
        if closing.is_from_scheduler or loop.kind == "other" or _is_another_ranks(closing, loop):
            return False
        if closing.is_final:
            # Nothing revives that process, but it may have been a helper of the one that goes on.
            return loop.relation == "continues" and self._is_beyond_any_buffer(loop, closing)
        # A traceback from a script's top level looks the same whether or not it was caught.
        if closing.handling == "retried":
            return True
        if loop.relation == "new":
            return loop.kind == "training" and self.is_proven(loop, event)
        is_at_length = loop.seconds_after(None) >= MIN_SECONDS or self._has_last_word(loop)
        is_later = self.is_proven(loop, event) or (loop.is_unbuffered and is_at_length)
        return loop.relation == "continues" and is_later

    def starts_new_run(self, closing: Exit, until: float, *, may_be_flush: bool) -> bool:
        """Whether a loop below the end of a process shows the program starting again."""
        for loop in self.later_loops(closing.lines[-1], until):
            if loop.kind == "other" or (loop.ranks and _is_another_ranks(closing, loop)):
                continue
            is_proven = self._is_beyond_any_buffer(loop, closing)
            if loop.above and loop.relation == "restarts":
                # Several workers' bars also seem to go back, but not to the beginning.
                is_from_start = loop.parts[0].first <= loop.above.first
                is_long = loop.size > self._buffer
                if (is_from_start or is_long) and (is_proven or not may_be_flush):
                    return True
            if loop.relation == "new" and loop.kind == "training" and is_proven:
                return True
            if loop.relation == "continues" and self._has_resumed(loop, closing):
                return True
        return False

    def _has_resumed(self, loop: LaterLoop, closing: Exit) -> bool:
        """Whether a job that was ended as a whole has gone on from a checkpoint."""
        if not closing.is_from_scheduler:
            return False
        if seconds := loop.seconds_after(closing.event.stamp):
            return seconds > GRACE_SECONDS
        return loop.size > self._buffer and not loop.parts[-1].is_bar

    def _is_beyond_any_buffer(self, loop: LaterLoop, closing: Exit) -> bool:
        if closing.kind != "exception" or closing.handling != "uncaught":
            return self.is_proven(loop, closing.event)
        # The buffer can be no larger than the output that it has already let through.
        largest = (
            min(loop.above.stretch_bytes, MAX_BUFFER_BYTES) if loop.above else MAX_BUFFER_BYTES
        )
        return loop.size > max(self._buffer, largest) or loop.is_later_than(closing.event)

    def _has_last_word(self, loop: LaterLoop) -> bool:
        """Whether the program says that its training is over, below the loop."""
        line = loop.parts[-1].last_line
        return any(each > line for each in self._finishes)


def cleans_up_after(log: EventIndex, end: ev.LogEnd, line: int) -> bool:
    """Whether files are copied or uploaded below this line."""
    said = (event.last_line for event in log.messages("run_cleanup") if _in(event, end))
    uploads = (loop.last_line for loop in end.loops if loop.kind == "transfer")
    return any(each > line for each in (*said, *uploads))


def _in(event: ev.Event, end: ev.LogEnd) -> bool:
    return event.source == end.source


def _is_another_ranks(closing: Exit, loop: LaterLoop) -> bool:
    """Other ranks may go on after one has died."""
    if closing.rank is None:
        return False
    return closing.rank not in loop.ranks and (closing.is_final or bool(loop.ranks))


def _size_below(loop: Loop, line: int) -> float:
    if loop.first_line > line:
        return loop.size
    return loop.size * (loop.last_line - line) / (loop.last_line - loop.first_line + 1)


def _time(stamp: str | None) -> float | None:
    return next(iter(possible_times(stamp)), None)
