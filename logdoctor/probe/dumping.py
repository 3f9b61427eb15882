"""Under `--stall`, writing this process's Python stacks to its file when logdoctor asks.

logdoctor asks by appending to that file, and a thread answers. The thread holds the interpreter's
lock while it reads the others' frames, so they cannot change beneath it. If native code never gives
that lock up, `interrupt` signals that thread, and the frames are then just as still.

A forked child gets none of this.
"""

from __future__ import annotations

import faulthandler
import os
import sys

# Bound before the job starts, since gevent, eventlet and a job's tests replace them.
from _thread import allocate_lock, get_native_id, start_new_thread
from posix import close, getpid, stat, write
from posix import open as open_file
from time import sleep

from .journal import STACKS

TYPE_CHECKING = False
if TYPE_CHECKING:
    import signal
    from collections.abc import Callable
    from typing import Any
else:
    import _signal as signal  # the job's folder may shadow `signal`

# A real-time signal ends a process that has no handler for it, so nobody else sends one to a job
# that has not replaced this handler. Only Linux has them.
SIGNAL = getattr(signal, "SIGRTMAX", 3) - 3
ADDRESS = ".thread"  # the suffix of a link that names the thread and the handler's descriptor
END = b"end of stacks\n"
LOOK_EVERY = 0.25
DESCRIPTOR = 1000  # far above the job's own, and below the usual limit of 1,024
EXIT_POLL_S, EXIT_POLLS = 0.0002, 5000


def offer(folder: str) -> None:
    stacks = os.path.join(folder, STACKS)
    if not os.path.isdir(stacks):
        return
    path = os.path.join(stacks, str(getpid()))
    close(open_file(path, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600))
    responder = _Responder(path, _Handler(path))
    responder.start()
    if sys.version_info >= (3, 12):  # which warns of a fork in a process with threads
        for name in ("fork", "forkpty"):
            vars(os)[name] = responder.paused_during(getattr(os, name))


def interrupt(pid: int, path: str) -> None:
    """Called by logdoctor, for a process whose thread does not answer."""
    try:
        thread, descriptor = os.readlink(path + ADDRESS).split()
        with open(f"/proc/{pid}/task/{thread}/status", errors="replace") as file:
            status = dict(line.partition(":")[::2] for line in file)
        is_handled = int(status["SigCgt"], 16) >> (SIGNAL - 1) & 1
        is_waiting = status["State"].split()[0] in ("R", "S")
        if is_handled and is_waiting and os.path.samefile(f"/proc/{pid}/fd/{descriptor}", path):
            os.kill(int(thread), SIGNAL)  # by the thread's id, so no call of the job's is cut short
    except (OSError, KeyError):
        pass


class _Handler:
    """faulthandler's, which needs no interpreter lock but has to keep its file open."""

    def __init__(self, path: str) -> None:
        self.descriptor: int | None = None
        self._path = path
        self._file = stat(path)
        if not SIGNAL or signal.getsignal(SIGNAL) != signal.SIG_DFL:
            return
        import fcntl

        opened = open_file(path, os.O_WRONLY | os.O_APPEND)
        try:
            self.descriptor = fcntl.fcntl(opened, fcntl.F_DUPFD_CLOEXEC, DESCRIPTOR)
        except OSError:  # the job may have fewer files than that
            return
        finally:
            close(opened)
        faulthandler.register(SIGNAL, self.descriptor)
        os.register_at_fork(after_in_child=self._remove)
        vars(signal)["signal"] = self._yielding(signal.signal)

    def _yielding(self, set_handler: Callable[..., object]) -> Callable[..., object]:
        def setting(*arguments: Any) -> object:
            if arguments[:1] == (SIGNAL,):
                self._remove()
            try:
                return set_handler(*arguments)
            except Exception as error:
                error.__traceback__ = None  # which so far holds only this frame
                raise

        setting.__doc__ = set_handler.__doc__
        return setting

    def _remove(self) -> None:
        descriptor, self.descriptor = self.descriptor, None
        if descriptor is None:
            return
        faulthandler.unregister(SIGNAL)
        try:
            if os.path.samestat(stat(descriptor), self._file):  # the job may have reused the number
                close(descriptor)
        except OSError:
            pass


class _Responder:
    def __init__(self, path: str, handler: _Handler) -> None:
        self._path = path
        self._handler = handler
        self._pid = getpid()
        self._answered = 0
        self._thread = 0
        self._stop_request = allocate_lock()  # released to end the thread
        self._pausing = allocate_lock()

    def start(self) -> None:
        started, self._stop_request = allocate_lock(), allocate_lock()
        started.acquire()
        self._stop_request.acquire()
        # The thread inherits this mask, and so takes no signal that is meant for the job.
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, signal.valid_signals())
        try:
            start_new_thread(self._run, (started, self._stop_request))
            started.acquire(timeout=1)
        except RuntimeError:  # out of threads, or the interpreter is ending
            pass
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)

    def paused_during(self, fork: Callable[[], object]) -> Callable[[], object]:
        def forking() -> object:
            if getpid() != self._pid or not self._pausing.acquire(False):
                return fork()
            try:
                self._stop()
                return fork()
            finally:
                if getpid() == self._pid:
                    self.start()
                self._pausing.release()

        return forking

    def _stop(self) -> None:
        self._stop_request.release()
        try:
            for _ in range(EXIT_POLLS):  # Python counts the threads that the kernel lists
                sleep(EXIT_POLL_S)
                stat(f"/proc/self/task/{self._thread}")
        except OSError:
            pass

    def _run(self, started: Any, stop_request: Any) -> None:
        try:
            try:
                self._publish_address()
            finally:
                started.release()
            while not (stop_request.acquire(timeout=LOOK_EVERY) or sys.is_finalizing()):
                if stat(self._path).st_size > self._answered:
                    self._answer()
        except Exception:
            pass

    def _publish_address(self) -> None:
        self._thread, link = get_native_id(), self._path + ADDRESS
        if self._handler.descriptor is not None:
            signal.pthread_sigmask(signal.SIG_UNBLOCK, [SIGNAL])
            os.symlink(f"{self._thread} {self._handler.descriptor}", link + ".new")
            os.replace(link + ".new", link)

    def _answer(self) -> None:
        descriptor = open_file(self._path, os.O_WRONLY | os.O_APPEND)
        try:
            faulthandler.dump_traceback(descriptor)
            write(descriptor, END)
            self._answered = stat(descriptor).st_size
        finally:
            close(descriptor)
