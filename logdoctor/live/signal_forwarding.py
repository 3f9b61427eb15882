"""Wait for a job, and forward exactly those signals that the job did not receive itself.

The job shares logdoctor's process group, so Ctrl-C and a scheduler's signal reach it directly, and
a second copy could interrupt its checkpoint. A signal does not say whether it was sent to the group
or to logdoctor alone. An idle process in the same group finds out: if it got the signal, so did the
job.
"""

from __future__ import annotations

import contextlib
import os
import select
import signal
import subprocess
import sys
import time

from logdoctor.live.signals import INTERRUPT_SIGNALS, STOP_SIGNALS

# Python ignores these two in its own process, so that a failed write raises an exception.
WRITE_SIGNALS = (signal.SIGPIPE, signal.SIGXFSZ)
BLOCKED_SIGNALS = signal.valid_signals() - {
    *(signal.SIGKILL, signal.SIGSTOP),  # cannot be blocked
    *(signal.SIGTTIN, signal.SIGTTOU),  # a terminal stops a whole background group with these
    *WRITE_SIGNALS,
}
SUSPEND_DELAY_S = 0.1  # time to copy what a job prints as it is suspended
DETECTOR_TIMEOUT_S = 5.0  # far more than the idle process takes to start on a loaded machine

# The idle process, which inherits the blocked signals. It reads a signal's number, and answers
# whether it has received that signal in the last 3 s. A scheduler signals one process after
# another, so it waits 0.1 s before it answers no. It runs with `-c`, so that `pkill -f logdoctor`
# does not match it.
DETECTOR_SOURCE = """
import os, select, signal, time
received = []
def has_received(number):
    for pending in signal.sigpending():
        received.append((signal.sigwait([pending]), time.monotonic()))
    received[:] = [entry for entry in received if entry[1] > time.monotonic() - 3]
    for entry in received:
        if entry[0] == number:
            received.remove(entry)
            return True
    return False
while True:
    if not select.select([0], [], [], 1)[0]:
        has_received(None)  # timestamps the pending signals
        continue
    request = os.read(0, 1)
    if not request:
        break
    answer = has_received(request[0])
    if not answer:
        time.sleep(0.1)
        answer = has_received(request[0])
    os.write(1, bytes([answer]))
"""


class SignalForwarder:
    """Takes the signals, which are blocked in every thread. Use it from the main thread."""

    def __init__(self) -> None:
        self.received: set[int] = set()
        self._suspend_requested = False

    @property
    def was_stopped(self) -> bool:
        """True if someone asked the job to stop."""
        return not self.received.isdisjoint(STOP_SIGNALS)

    def is_interrupted(self) -> bool:
        """Return True if an interrupt signal has arrived. Call it only after the job has ended."""
        self.take_pending()
        return not self.received.isdisjoint(INTERRUPT_SIGNALS)

    def wait(self, job_pid: int, group_signals: GroupSignalDetector) -> int:
        """Forward signals until the job ends. Return its exit status, negative for a signal."""
        try:
            while (status := self._poll(job_pid)) is None:
                number, sender = _next_signal()
                if number == signal.SIGCHLD:
                    continue
                self._record(number)
                job_received_it = group_signals.received(number) and _is_in_our_group(job_pid)
                if not job_received_it and sender not in (job_pid, os.getpid()):
                    with contextlib.suppress(OSError):
                        os.kill(job_pid, number)
        finally:
            group_signals.close()
        self.take_pending()
        return status

    def take_pending(self) -> None:
        """Record the signals that came as the job ended, or later."""
        while pending := signal.sigpending() & BLOCKED_SIGNALS:
            self._record(signal.sigwait(pending))

    def _record(self, number: int) -> None:
        if signal.getsignal(number) != signal.SIG_IGN:  # as SIGHUP is under nohup
            self.received.add(number)
        if number in (signal.SIGTSTP, signal.SIGCONT):
            self._suspend_requested = number == signal.SIGTSTP

    def _poll(self, job_pid: int) -> int | None:
        """Return the job's exit status, or None if it has not ended."""
        # Suspend with the job only after SIGTSTP. Whoever else stops the job will continue only the
        # job, so logdoctor has to keep running.
        flags = os.WNOHANG | os.WUNTRACED if self._suspend_requested else os.WNOHANG
        pid, status = os.waitpid(job_pid, flags)
        if not pid:
            return None
        if os.WIFSTOPPED(status):
            _suspend_self()
            return None
        return os.waitstatus_to_exitcode(status)


class GroupSignalDetector:
    """An idle process in the job's group, which shows whether a signal went to the whole group."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        with contextlib.suppress(OSError):  # out of processes or descriptors
            self._process = subprocess.Popen(
                [os.path.realpath(sys.executable), "-I", "-S", "-c", DETECTOR_SOURCE],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                bufsize=0,
            )

    def received(self, number: int) -> bool:
        """Return True if the group has just received this signal."""
        if answer := self._ask(number):
            return bool(answer[0])
        self.close()  # a late answer would be mistaken for the next one
        return number == signal.SIGINT  # which nearly always comes from the terminal

    def close(self) -> None:
        if self._process:
            with self._process:  # closes the pipes and waits
                self._process.kill()
            self._process = None

    def _ask(self, number: int) -> bytes:
        """Return the process's one-byte answer, or nothing if it does not answer."""
        if self._process and self._process.stdin and self._process.stdout:
            with contextlib.suppress(OSError, ValueError):
                self._process.stdin.write(bytes([number]))
                if select.select([self._process.stdout], [], [], DETECTOR_TIMEOUT_S)[0]:
                    return self._process.stdout.read(1)
        return b""


def _next_signal() -> tuple[int, int | None]:
    """Wait for a signal. Return its number, and its sender's PID if the system reports that."""
    if not hasattr(signal, "sigwaitinfo"):  # macOS
        return signal.sigwait(BLOCKED_SIGNALS), None
    info = signal.sigwaitinfo(BLOCKED_SIGNALS)
    return info.si_signo, info.si_pid


def _is_in_our_group(pid: int) -> bool:
    try:
        return os.getpgid(pid) == os.getpgrp()
    except OSError:
        return False


def _suspend_self() -> None:
    """Stop as the job did, so that the shell takes the terminal back."""
    time.sleep(SUSPEND_DELAY_S)
    if signal.SIGCONT not in signal.sigpending():
        signal.raise_signal(signal.SIGTSTP)
        signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGTSTP])
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGTSTP])
