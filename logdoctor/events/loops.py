"""A summary of the lines that one of a job's loops printed."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal, NamedTuple

# training: steps, epochs or losses
# work: any other progress bar or progress line, such as an evaluation's
# other: lines of no known form with a rising number
# setup: loading or downloading, before the job's own work
# transfer: uploading or copying, after it
LoopKind = Literal["training", "work", "other", "setup", "transfer"]

# A dying process redraws its bar once, and its peers may get one step further.
MIN_STEPS = 3
# Python holds back this much of a redirected stdout, and writes it when the process exits.
BUFFER_BYTES = 8 << 10
BUFFER_BYTES_SINCE_3_14 = BUFFER_BYTES + (128 << 10)


class Loop(NamedTuple):
    """The lines of one loop between two messages. Only a sample of them was read."""

    wording: str  # the first letters of its lines, which identify the loop
    kind: LoopKind
    first_line: int
    last_line: int
    start: int  # offsets in the log
    end: int
    first: tuple[int, ...]  # the counters of the first line
    last: tuple[int, ...]
    has_counter: bool  # False if those are merely all the numbers on the line
    steps: int  # a lower bound on the number of different counter values
    is_bar: bool
    is_logged: bool  # written by a logger, which flushes every line
    first_stamp: str | None
    last_stamp: str | None
    ranks: tuple[int, ...]  # empty if the lines name none
    segment_bytes: int = 0  # of all the output between the two messages

    @property
    def size(self) -> int:
        return self.end - self.start


def count_steps(loops: Sequence[Loop]) -> int:
    """Return a lower bound on the number of steps in these parts of one loop."""
    ends = {counters for loop in loops for counters in (loop.first, loop.last)}
    return max(len(ends), *(loop.steps for loop in loops))
