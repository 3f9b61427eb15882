"""Record a Python program's exit status, which only its parent process can know.

The process forks at start-up. The child runs the program. The parent passes signals on to it,
records how it ended, and ends in the same way. This runs in the job's Python, which may be old.
"""

# The job may shadow pathlib and contextlib.
# ruff: noqa: PTH119, PTH123, SIM105
from __future__ import annotations

import os
import resource
import signal
import sys

FORWARDED_SIGNALS = (
    *(signal.SIGHUP, signal.SIGINT, signal.SIGQUIT, signal.SIGTERM),
    *(signal.SIGALRM, signal.SIGUSR1, signal.SIGUSR2),
)
PR_SET_PDEATHSIG = 1


def fork_and_record(path: str) -> None:
    """Return only in the child. The parent appends `STATUS PROGRAM` to the file."""
    if signal.getsignal(signal.SIGCHLD) == signal.SIG_IGN:
        return  # the child's status would be discarded
    # A signal must wait until the parent can forward it.
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, FORWARDED_SIGNALS)
    try:
        if child := os.fork():
            try:
                _wait_and_exit(child, path)
            finally:
                os._exit(1)  # whatever went wrong, the program must not run twice
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)
    if sys.platform == "linux":
        import ctypes

        ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, signal.SIGKILL)  # which cannot be forwarded


def _wait_and_exit(child: int, path: str) -> None:
    received = set()

    def forward(number: int, _frame: object) -> None:
        received.add(number)
        try:
            os.kill(child, number)
        except ProcessLookupError:
            pass

    for number in FORWARDED_SIGNALS:
        signal.signal(number, forward)
    signal.pthread_sigmask(signal.SIG_UNBLOCK, FORWARDED_SIGNALS)
    os.closerange(0, 3)  # a pipe must close when the program closes it
    result = os.waitpid(child, 0)[1]
    status = -os.WTERMSIG(result) if os.WIFSIGNALED(result) else os.WEXITSTATUS(result)
    try:
        with open(path, "ab") as file:
            # A program that the script stops, as `timeout` does, has not failed.
            file.write(os.fsencode(f"{0 if received else status} {_program()}\n"))
    except OSError:
        pass
    if status < 0:
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # it would replace the child's core file
        if -status != signal.SIGKILL:
            signal.signal(-status, signal.SIG_DFL)
        os.kill(os.getpid(), -status)
    os._exit(status)


def _program() -> str:
    """Return the script's file name, the module's name, or `<stdin>`."""
    if sys.argv[0] == "-m" and hasattr(sys, "orig_argv"):
        return sys.orig_argv[-len(sys.argv)]
    return "<stdin>" if sys.argv[0] in ("", "-") else os.path.basename(sys.argv[0])
