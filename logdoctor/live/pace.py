"""How much of a log to analyse at a time, so that alerts and signals are never late.

Megabytes of progress bars take a millisecond each, and megabytes of caught errors a second.
"""

from __future__ import annotations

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
