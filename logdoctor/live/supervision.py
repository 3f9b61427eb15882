"""Waiting for a job, and passing on exactly those signals that it has not had.

`--stop-on`: ending the job that `run` started, and no other process.
"""

from __future__ import annotations

import contextlib
import os
import signal
import threading
import time
from typing import TYPE_CHECKING

from logdoctor.live.signals import INTERRUPTS, STOP_REQUESTS
from logdoctor.live.start import HELD, Attempt

if TYPE_CHECKING:
    import psutil

LAST_OUTPUT = 0.1  # two turns of a channel, for what a job prints as it is suspended


class Forwarder:
    """The signals are blocked in every thread, and the main one takes them here."""

    def __init__(self) -> None:
        self.received: set[int] = set()
        self._is_asked_to_pause = False

    @property
    def was_stopped(self) -> bool:
        """Whether someone asked the job to stop."""
        return not self.received.isdisjoint(STOP_REQUESTS)

    def is_interrupted(self) -> bool:
        """For use after the job's end."""
        self.take_pending()
        return not self.received.isdisjoint(INTERRUPTS)

    def wait_for(self, attempt: Attempt) -> int:
        """The job's exit status, negative for a signal."""
        job, witness = attempt.pid, attempt.witness
        try:
            while (status := self._status_of(job)) is None:
                number, sender = _next_signal()
                if number != signal.SIGCHLD:
                    self._note(number)
                    had_it = witness.saw(number) and _shares_group(job)
                    if not had_it and sender not in (job, os.getpid()):
                        with contextlib.suppress(OSError):
                            os.kill(job, number)
        finally:
            witness.dismiss()
        self.take_pending()
        return status

    def take_pending(self) -> None:
        """Those that came with the job's end, or after it."""
        while pending := signal.sigpending() & HELD:
            self._note(signal.sigwait(pending))

    def _note(self, number: int) -> None:
        if signal.getsignal(number) != signal.SIG_IGN:  # as SIGHUP is under nohup
            self.received.add(number)
        if number in (signal.SIGTSTP, signal.SIGCONT):
            self._is_asked_to_pause = number == signal.SIGTSTP

    def _status_of(self, job: int) -> int | None:
        # A job that someone else stopped is continued behind logdoctor's back, which must run on.
        pid, status = os.waitpid(job, os.WNOHANG | (os.WUNTRACED * self._is_asked_to_pause))
        if pid and os.WIFSTOPPED(status):
            _pause()
            return None
        return os.waitstatus_to_exitcode(status) if pid else None


def _next_signal() -> tuple[int, int | None]:
    """With its sender, where the system tells."""
    if not hasattr(signal, "sigwaitinfo"):
        return signal.sigwait(HELD), None
    arrived = signal.sigwaitinfo(HELD)
    return arrived.si_signo, arrived.si_pid


def _shares_group(job: int) -> bool:
    try:
        return os.getpgid(job) == os.getpgrp()
    except OSError:
        return False


def _pause() -> None:
    """Stops as the job did, so that the shell takes the terminal back."""
    time.sleep(LAST_OUTPUT)
    if signal.SIGCONT not in signal.sigpending():
        signal.raise_signal(signal.SIGTSTP)
        signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGTSTP])
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGTSTP])


GRACE = 30.0  # for a last checkpoint, as Slurm and Kubernetes give by default
LOOK_EVERY = 0.1


class Stopper:
    def __init__(self, job: int) -> None:
        self.cause: str | None = None
        self._job = job
        self._is_over = False
        self._thread: threading.Thread | None = None
        self._lock = threading.Lock()

    def stop(self, cause: str) -> None:
        import psutil

        with self._lock, contextlib.suppress(psutil.Error):
            if not (self.cause or self._is_over):
                root = psutil.Process(self._job)
                family = [root, *root.children(recursive=True)]
                self.cause = cause
                self._thread = threading.Thread(target=_end, args=(family,))
                self._thread.start()

    def note_end(self) -> None:
        """The job's first process has ended. If it was stopped, this waits for the others."""
        with self._lock:
            self._is_over = True
        if self._thread:
            self._thread.join()


def _end(family: list[psutil.Process]) -> None:
    """psutil signals no process that has since taken one of their PIDs."""
    import psutil

    def is_alive(process: psutil.Process) -> bool:
        with contextlib.suppress(psutil.Error):
            return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
        return False

    for process in family:
        with contextlib.suppress(psutil.Error):
            process.terminate()
    deadline = time.monotonic() + GRACE
    while any(map(is_alive, family)) and time.monotonic() < deadline:
        time.sleep(LOOK_EVERY)
    for process in filter(is_alive, family):
        with contextlib.suppress(psutil.Error):
            for each in (*process.children(recursive=True), process):
                with contextlib.suppress(psutil.Error):
                    each.kill()
