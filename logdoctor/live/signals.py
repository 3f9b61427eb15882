"""Telling a signal to the whole job from one to logdoctor alone.

The job shares logdoctor's process group, so Ctrl-C and a scheduler's signal reach it directly, and
a second copy could interrupt its checkpoint. A signal does not say how it was addressed. So an idle
process stands in the group: if it got the signal, the job had it too.

The signals that a process beside a job has to outlive.
"""

from __future__ import annotations

import contextlib
import os
import signal
import sys
import time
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


# It is asked a signal's number, and answers whether it has had that in the last 3 s. A scheduler
# signals one process after another, so it gives each a tenth of a second to come. It inherits the
# blocked signals. It runs as `-c`, so that `pkill -f logdoctor` does not match it.
PROGRAM = """
import os, select, signal, time
for name in os.listdir("/dev/fd"):
    os.closerange(max(3, int(name)), int(name) + 1)
seen = []
def has_seen(number):
    for each in signal.sigpending():
        seen.append((signal.sigwait([each]), time.monotonic()))
    seen[:] = [entry for entry in seen if entry[1] > time.monotonic() - 3]
    for entry in seen:
        if entry[0] == number:
            seen.remove(entry)
            return True
    return False
while True:
    if not select.select([0], [], [], 1)[0]:
        has_seen(None)
        continue
    asked = os.read(0, 1)
    if not asked:
        break
    os.write(1, bytes([has_seen(asked[0]) or time.sleep(0.1) or has_seen(asked[0])]))
"""
# What the job has to itself, where it has only one core: about the start of an interpreter.
HEAD_START = 0.02
PATIENCE = 5.0  # far more than its start takes on a loaded machine


class Witness:
    def __init__(self) -> None:
        its_input, self._questions = os.pipe()
        self._answers, its_output = os.pipe()
        try:
            self._pid: int | None = os.fork()
        except OSError:
            self._pid = None
        if self._pid == 0:
            try:
                _become_witness(its_input, its_output)
            finally:
                os._exit(1)
        os.close(its_input)
        os.close(its_output)

    def saw(self, number: int) -> bool:
        import select

        try:
            os.write(self._questions, bytes([number]))
            if select.select([self._answers], [], [], PATIENCE)[0]:
                return bool(os.read(self._answers, 1)[0])
        except (OSError, IndexError, ValueError):
            pass
        self._kill()  # a late answer would be taken for the next
        return number == signal.SIGINT  # which nearly always comes from the terminal

    def dismiss(self) -> None:
        self._kill()
        os.close(self._questions)
        os.close(self._answers)

    def _kill(self) -> None:
        if self._pid:
            os.kill(self._pid, signal.SIGKILL)
            os.waitpid(self._pid, 0)
            self._pid = None


def _become_witness(questions: int, answers: int) -> None:
    os.dup2(questions, 0)
    os.dup2(answers, 1)
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    time.sleep(HEAD_START)  # signals wait for it meanwhile
    python = os.path.realpath(sys.executable)
    os.execv(python, [python, "-I", "-S", "-c", PROGRAM])
