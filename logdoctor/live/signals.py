"""Let a process that runs beside a job survive the signals that are meant for the job."""

from __future__ import annotations

import contextlib
import signal
from collections.abc import Iterator


def _available(*names: str) -> list[int]:
    """Return those of the named signals that this system has."""
    return [getattr(signal, name) for name in names if hasattr(signal, name)]


INTERRUPT_SIGNALS = _available("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT")
# What people and schedulers send to end a job, or to warn it that it will be ended.
STOP_SIGNALS = INTERRUPT_SIGNALS + _available("SIGUSR1", "SIGUSR2", "SIGXCPU")
FATAL_SIGNALS = [
    *STOP_SIGNALS,
    *_available("SIGALRM", "SIGVTALRM", "SIGPROF", "SIGIO", "SIGPWR", "SIGABRT"),
    *range(getattr(signal, "SIGRTMIN", 0), getattr(signal, "SIGRTMAX", -1) + 1),
]


@contextlib.contextmanager
def signals_ignored() -> Iterator[None]:
    """Ignore fatal signals. A scheduler signals the whole group while the job is still writing."""
    handlers = {number: signal.signal(number, signal.SIG_IGN) for number in FATAL_SIGNALS}
    try:
        yield
    finally:
        for number, handler in handlers.items():
            # None is a handler that was set in C, as PYTHONFAULTHANDLER does.
            signal.signal(number, signal.SIG_DFL if handler is None else handler)


@contextlib.contextmanager
def interrupts_recorded() -> Iterator[set[int]]:
    """Like `signals_ignored`, but yield a set that collects the interrupt signals received."""
    received: set[int] = set()
    recorded = [n for n in INTERRUPT_SIGNALS if signal.getsignal(n) != signal.SIG_IGN]
    with signals_ignored():
        for number in recorded:
            signal.signal(number, lambda number, _: received.add(number))
        yield received
