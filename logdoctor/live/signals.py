"""The signals that a process beside a job has to outlive."""

from __future__ import annotations

import contextlib
import signal
from collections.abc import Iterator


def _named(*names: str) -> list[int]:
    return [getattr(signal, f"SIG{name}") for name in names if hasattr(signal, f"SIG{name}")]


# What people and schedulers send to end a job, or to warn it of its end.
STOP_REQUESTS = _named("INT", "TERM", "HUP", "QUIT", "USR1", "USR2", "XCPU")
INTERRUPTS = _named("INT", "TERM", "HUP", "QUIT")  # not those that only warn
REAL_TIME = range(getattr(signal, "SIGRTMIN", 0), getattr(signal, "SIGRTMAX", -1) + 1)
OUTLIVED = [*STOP_REQUESTS, *_named("ALRM", "VTALRM", "PROF", "IO", "PWR", "ABRT"), *REAL_TIME]


@contextlib.contextmanager
def signals_ignored() -> Iterator[None]:
    """A scheduler signals the whole group, and the job still has its last words to write."""
    handlers = {number: signal.signal(number, signal.SIG_IGN) for number in OUTLIVED}
    try:
        yield
    finally:
        for number, handler in handlers.items():
            # None is a handler that was set in C, as PYTHONFAULTHANDLER does.
            signal.signal(number, signal.SIG_DFL if handler is None else handler)


@contextlib.contextmanager
def interrupts_noted() -> Iterator[set[int]]:
    """As `signals_ignored`, and gives the requests to end that have come so far."""
    received: set[int] = set()
    heeded = [number for number in INTERRUPTS if signal.getsignal(number) != signal.SIG_IGN]
    with signals_ignored():
        for number in heeded:
            signal.signal(number, lambda number, _: received.add(number))
        yield received
