"""Write this process's Python stacks to a file when logdoctor asks. Only `--stall` uses this.

logdoctor asks by appending to the file, and a background thread answers. That thread holds the GIL
while it reads the other threads' frames, so they cannot change. If native code never releases the
GIL, logdoctor calls `interrupt`, and faulthandler writes the stacks from a signal handler. The
frames cannot change then either.

A forked child gets neither the thread nor the handler.
"""

from __future__ import annotations

import faulthandler
import os
import sys

# Bind these before the job starts: gevent, eventlet or the job's tests may replace them.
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

# A real-time signal kills a process that has no handler, so nothing else sends one unless the job
# has installed its own handler. Only Linux has these signals; elsewhere this is 0.
SIGNAL = getattr(signal, "SIGRTMAX", 3) - 3
LINK_SUFFIX = ".thread"  # of a symlink that holds the thread's id and the handler's descriptor
END_MARKER = b"end of stacks\n"
POLL_INTERVAL_S = 0.25
MIN_DESCRIPTOR = 1000  # far above the job's own, and below the usual limit of 1,024
EXIT_POLL_INTERVAL_S = 0.0002
MAX_EXIT_POLLS = 5000


def install(folder: str) -> None:
    """Start serving stack dumps, if logdoctor has created the folder for them."""
    stacks_folder = os.path.join(folder, STACKS)
    if not os.path.isdir(stacks_folder):
        return
    path = os.path.join(stacks_folder, str(getpid()))
    close(open_file(path, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600))
    dump_thread = _DumpThread(path, _SignalHandler(path))
    dump_thread.start()
    if sys.version_info >= (3, 12):  # it warns if a process forks while it has threads
        for name in ("fork", "forkpty"):
            vars(os)[name] = dump_thread.paused_during(getattr(os, name))


def interrupt(pid: int, path: str) -> None:
    """Signal a process whose thread does not answer. This runs in logdoctor, not in the job.

    The signal is sent only if the process handles it, and the handler's descriptor is still `path`.
    """
    try:
        thread, descriptor = os.readlink(path + LINK_SUFFIX).split()
        with open(f"/proc/{pid}/task/{thread}/status", errors="replace") as file:
            status = dict(line.partition(":")[::2] for line in file)
        is_handled = int(status["SigCgt"], 16) >> (SIGNAL - 1) & 1
        is_interruptible = status["State"].split()[0] in ("R", "S")
        if (
            is_handled
            and is_interruptible
            and os.path.samefile(f"/proc/{pid}/fd/{descriptor}", path)
        ):
            # Signal the probe's thread, so that none of the job's system calls is interrupted.
            os.kill(int(thread), SIGNAL)
    except (OSError, KeyError):
        pass


class _SignalHandler:
    """Registers faulthandler's handler, which works without the GIL but needs an open file."""

    def __init__(self, path: str) -> None:
        self.descriptor: int | None = None
        self._path = path
        self._file_status = stat(path)
        if not SIGNAL or signal.getsignal(SIGNAL) != signal.SIG_DFL:
            return
        import fcntl  # not always built in, so only a job under `--stall` imports it

        opened = open_file(path, os.O_WRONLY | os.O_APPEND)
        try:
            self.descriptor = fcntl.fcntl(opened, fcntl.F_DUPFD_CLOEXEC, MIN_DESCRIPTOR)
        except OSError:  # the job's limit on open files may be lower
            return
        finally:
            close(opened)
        faulthandler.register(SIGNAL, self.descriptor)
        os.register_at_fork(after_in_child=self._remove)
        vars(signal)["signal"] = self._wrap_set_handler(signal.signal)

    def _wrap_set_handler(self, set_handler: Callable[..., object]) -> Callable[..., object]:
        """Remove this handler before the job sets its own for the same signal."""

        def wrapper(*arguments: Any) -> object:
            if arguments[:1] == (SIGNAL,):
                self._remove()
            try:
                return set_handler(*arguments)
            except Exception as error:
                error.__traceback__ = None  # hide this frame
                raise

        wrapper.__doc__ = set_handler.__doc__
        return wrapper

    def _remove(self) -> None:
        descriptor, self.descriptor = self.descriptor, None
        if descriptor is None:
            return
        faulthandler.unregister(SIGNAL)
        try:
            # The job may have reused the number for a file of its own.
            if os.path.samestat(stat(descriptor), self._file_status):
                close(descriptor)
        except OSError:
            pass


class _DumpThread:
    """Polls the file, and appends the stacks whenever logdoctor has made it grow."""

    def __init__(self, path: str, handler: _SignalHandler) -> None:
        self._path = path
        self._handler = handler
        self._pid = getpid()
        self._answered_size = 0  # of the file, after the last dump
        self._thread_id = 0
        self._stop_request = allocate_lock()  # released to end the thread
        self._pause_lock = allocate_lock()

    def start(self) -> None:
        started, self._stop_request = allocate_lock(), allocate_lock()
        started.acquire()
        self._stop_request.acquire()
        # The thread inherits this mask, so it never receives a signal that is meant for the job.
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, signal.valid_signals())
        try:
            start_new_thread(self._run, (started, self._stop_request))
            started.acquire(timeout=1)
        except RuntimeError:  # out of threads, or the interpreter is ending
            pass
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)

    def paused_during(self, fork: Callable[[], object]) -> Callable[[], object]:
        """Wrap a fork function, so that the thread stops before it and restarts after it."""

        def wrapper() -> object:
            if getpid() != self._pid or not self._pause_lock.acquire(False):
                return fork()
            try:
                self._stop()
                return fork()
            finally:
                if getpid() == self._pid:
                    self.start()
                self._pause_lock.release()

        return wrapper

    def _stop(self) -> None:
        self._stop_request.release()
        try:
            # Wait until the kernel no longer lists the thread, since Python counts that list.
            for _ in range(MAX_EXIT_POLLS):
                sleep(EXIT_POLL_INTERVAL_S)
                stat(f"/proc/self/task/{self._thread_id}")
        except OSError:
            pass

    def _run(self, started: Any, stop_request: Any) -> None:
        try:
            try:
                self._publish_thread_id()
            finally:
                started.release()
            while not (stop_request.acquire(timeout=POLL_INTERVAL_S) or sys.is_finalizing()):
                if stat(self._path).st_size > self._answered_size:
                    self._dump()
        except Exception:
            pass

    def _publish_thread_id(self) -> None:
        self._thread_id, link = get_native_id(), self._path + LINK_SUFFIX
        if self._handler.descriptor is not None:
            signal.pthread_sigmask(signal.SIG_UNBLOCK, [SIGNAL])
            os.symlink(f"{self._thread_id} {self._handler.descriptor}", link + ".new")
            os.replace(link + ".new", link)

    def _dump(self) -> None:
        descriptor = open_file(self._path, os.O_WRONLY | os.O_APPEND)
        try:
            faulthandler.dump_traceback(descriptor)
            write(descriptor, END_MARKER)
            self._answered_size = stat(descriptor).st_size
        finally:
            close(descriptor)
