"""Find the argument that sizes a job, and search for a value near the largest that fits."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from logdoctor.analysis.case import Case
from logdoctor.analysis.options import batch_option, option_of
from logdoctor.environment.model import Machine, Watch

REDUCE_ACTION = "reduce-workload"  # of a fix for a job that is too large for its memory
OTHER_NAMES = ("-b", "--size")
CLOSE_ENOUGH = 0.85  # of the largest value that may fit
HALVINGS = 2  # after these the search takes larger steps, in case nothing fits


class SizeArgument(NamedTuple):
    name: str  # as the command spells it
    position: int  # of the word that ends with the value
    original: int
    value: int

    def __str__(self) -> str:
        return f"{self.name} {self.original} -> {self.value}"

    def put_into(self, command: Sequence[str]) -> list[str]:
        words = list(command)
        words[self.position] = words[self.position].rstrip("0123456789") + str(self.value)
        return words


def size_argument(command: Sequence[str]) -> SizeArgument | None:
    """Return the batch size in the command, or else another size, if it can be lowered."""
    case = Case([], Machine(), Watch(command=tuple(command)))
    options = (batch_option(case), option_of(case, "length"), option_of(case, "context"))
    for name in (*(option.name for option in options if option and option.name), *OTHER_NAMES):
        # The last occurrence counts. Hydra allows a `+` before a name.
        for position in reversed(range(1, len(command))):
            prefix = "" if command[position - 1] == name else rf"\+{{0,2}}{re.escape(name)}="
            if match := re.fullmatch(prefix + "([0-9]{1,9})", command[position]):
                value = int(match[1])
                return SizeArgument(name, position, value, value) if value > 1 else None
    return None


def next_size(fits: int | None, too_large: Sequence[int]) -> int | None:
    """Return the value to try next, or None when the search is over."""
    limit = min(too_large)
    if fits is None:
        return max(1, limit // (2 if len(too_large) <= HALVINGS else 4)) if limit > 1 else None
    if fits >= CLOSE_ENOUGH * (limit - 1):
        return None
    # Prefer a multiple of 8, 4 or 2, which splits evenly over devices.
    middle = (fits + limit) // 2
    step = next((step for step in (8, 4, 2) if 4 * step <= limit - fits), 1)
    return middle - middle % step
