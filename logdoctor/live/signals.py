"""Signals: outliving them, and passing on exactly those that the job has not had."""

from __future__ import annotations

import contextlib
import os
import signal
import subprocess
import threading
from collections.abc import Iterator
from queue import SimpleQueue

NAMES = ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGUSR1", "SIGUSR2")
OUTLIVED = [getattr(signal, name) for name in NAMES if hasattr(signal, name)]
WITNESS_DELAY = 0.1


def ignore_signals() -> None:
    for number in OUTLIVED:
        signal.signal(number, signal.SIG_IGN)


@contextlib.contextmanager
def signals_restored() -> Iterator[None]:
    """So that logdoctor can be stopped again once there is no job left to protect."""
    handlers = {number: signal.getsignal(number) for number in OUTLIVED}
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)


class Forwarder:
    """Sends the job the signals that reached only this process.

    The job shares this process group, so Ctrl-C and a scheduler's signal reach it directly, and a
    second copy could interrupt its checkpoint. A handler cannot tell how a signal was addressed.
    So an idle `cat` stands in the group as a witness: if the signal killed it, the job had it too.
    """

    def __init__(self) -> None:
        self.was_signalled = False
        self._job: subprocess.Popen[bytes] | None = None
        self._witness: subprocess.Popen[bytes] | None = None
        self._arrived: SimpleQueue[int] = SimpleQueue()
        self._has_job = threading.Event()
        for number in OUTLIVED:
            if signal.getsignal(number) != signal.SIG_IGN:  # under nohup, the job inherits that
                signal.signal(number, self._on_signal)
        threading.Thread(target=self._forward, daemon=True).start()

    def watch(self, job: subprocess.Popen[bytes]) -> None:
        # Only now: a signal from before the job's start has not reached the job.
        self._job = job
        self._replace_witness()
        self._has_job.set()

    def _on_signal(self, number: int, _frame: object) -> None:
        self.was_signalled = True
        self._arrived.put(number)

    def _replace_witness(self) -> None:
        old, self._witness = self._witness, None
        with contextlib.suppress(OSError):
            null = subprocess.DEVNULL
            self._witness = subprocess.Popen(
                ["cat"], stdin=subprocess.PIPE, stdout=null, stderr=null
            )
        if old:
            old.communicate()

    def _forward(self) -> None:
        while True:
            number = self._arrived.get()
            self._has_job.wait()
            assert self._job
            with contextlib.suppress(OSError):
                if not (
                    self._reached_witness(number) and os.getpgid(self._job.pid) == os.getpgrp()
                ):
                    self._job.send_signal(number)

    def _reached_witness(self, number: int) -> bool:
        if self._witness is None:
            return number == signal.SIGINT  # which nearly always comes from the terminal
        try:
            self._witness.wait(WITNESS_DELAY)
        except subprocess.TimeoutExpired:
            return False
        self._replace_witness()
        return True
