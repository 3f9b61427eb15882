"""Format text, sizes, durations and lists of numbers, for rules and output formats alike."""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterable

ELLIPSIS = "…"  # marks where text was cut, which masking relies on
MAX_RANGES = 12
# Control characters, lone surrogates, and the invisible marks that reorder or break text.
UNPRINTABLE = re.compile(
    "[\0-\x1f\x7f-\x9f\u061c\u200b-\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"
)


def printable(text: str) -> str:
    """Replace each unprintable character, including line breaks, with a space."""
    return UNPRINTABLE.sub(" ", text)


def shortened(text: str, max_length: int) -> str:
    return text if len(text) <= max_length else text[: max_length - 1].rstrip() + ELLIPSIS


def size(num_bytes: float) -> str:
    """Format a number of bytes, such as `1.50 GiB` or `20 MiB`."""
    for unit, name in ((1 << 40, "TiB"), (1 << 30, "GiB")):
        if abs(num_bytes) >= unit:
            hundredths = int(100 * num_bytes / unit + 0.01)  # truncated, as in XLA's messages
            return f"{hundredths / 100:.2f} {name}"
    for unit, name in ((1 << 20, "MiB"), (1 << 10, "KiB")):
        if abs(num_bytes) >= unit:
            return f"{num_bytes / unit:.0f} {name}"
    return f"{num_bytes:.0f} bytes"


def mebibytes(num_bytes: float) -> str:
    """Format a number of bytes as whole MiB, without the unit."""
    return f"{num_bytes / (1 << 20):.0f}"


def percent(fraction: float) -> str:
    return f"{fraction:.0%}"


def spans(numbers: Iterable[int]) -> str:
    """Format numbers as ranges, such as `0-36, 38-1023` or `1 and 7`."""
    ordered = sorted(numbers)
    if len(ordered) == 2:
        return f"{ordered[0]} and {ordered[1]}"
    # Consecutive numbers all have the same difference from their index.
    grouped = itertools.groupby(enumerate(ordered), key=lambda pair: pair[1] - pair[0])
    runs = [[number for _, number in run] for _, run in grouped]
    shown = [f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs[:MAX_RANGES]]
    hidden = sum(map(len, runs[MAX_RANGES:]))
    return ", ".join(shown) + (f" and {hidden} more" if hidden else "")


def numbered(noun: str, numbers: Iterable[int]) -> str:
    """Format a noun with its numbers, such as `rank 3` or `ranks 0-7`."""
    unique = set(numbers)
    plural = "s" if len(unique) > 1 else ""
    return f"{noun}{plural} {spans(unique)}"


def duration(seconds: float) -> str:
    """Format a duration, such as `90 s`, `1 min` or `2.5 h`."""
    for unit, name in ((3600, "h"), (60, "min")):
        if seconds >= 2 * unit or seconds == unit:
            return f"{seconds / unit:.3g} {name}"
    return f"{seconds:.3g} s"
