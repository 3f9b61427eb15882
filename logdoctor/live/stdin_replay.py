"""Give a retried job the same input again, or say why that cannot be done.

The job keeps its own descriptors. A copying process in between would consume input that is meant
for a later command, and its death would look like the end of the data.
"""

from __future__ import annotations

import contextlib
import ctypes
import fcntl
import os
import select
import stat
import struct
import termios
from collections.abc import Callable, Sequence
from pathlib import Path

from logdoctor.live.capture import STDERR, STDIN, STDOUT

IN_ACCESS = 1  # inotify's event for a read

# Prepares one input to be read again. Returns None, or the reason why that is impossible.
Rewind = Callable[[], str | None]


class JobInputs:
    """Every descriptor that the job inherits for reading. Create it before the job starts."""

    def __init__(self, command: Sequence[str]) -> None:
        self._rewinds: dict[str, Rewind] = {}
        for descriptor in sorted(int(path.name) for path in Path("/dev/fd").iterdir()):
            with contextlib.suppress(OSError):  # such as the one that listed them
                if _is_input(descriptor):
                    name = "stdin" if descriptor == STDIN else f"descriptor {descriptor}"
                    self._rewinds[name] = _rewind_for(descriptor)
        for path in (word.rpartition("=")[2] for word in command):
            with contextlib.suppress(OSError):
                if not path.startswith(("/dev/", "/proc/")) and Path(path).is_fifo():
                    self._rewinds[path] = lambda: "is a named pipe, which can be read only once"

    def rewind(self) -> str | None:
        """Rewind every input. Return None, or why the next attempt would not get the same data."""
        for name, rewind in self._rewinds.items():
            try:
                problem = rewind()
            except OSError as error:
                problem = f"cannot be read again ({error.strerror})"
            if problem:
                return f"{name} {problem}"
        return None


def _is_input(descriptor: int) -> bool:
    if descriptor in (STDOUT, STDERR) or not os.get_inheritable(descriptor):
        return False
    if fcntl.fcntl(descriptor, fcntl.F_GETFL) & os.O_ACCMODE == os.O_WRONLY:
        return False
    status = os.fstat(descriptor)
    kinds = (stat.S_IFREG, stat.S_IFBLK, stat.S_IFIFO, stat.S_IFSOCK)
    return stat.S_IFMT(status.st_mode) in kinds or os.isatty(descriptor)


def _rewind_for(descriptor: int) -> Rewind:
    mode = os.fstat(descriptor).st_mode
    if os.isatty(descriptor):
        return _require_unread_terminal(descriptor)
    if stat.S_ISSOCK(mode):
        return _require_unread(descriptor, "socket", None)
    if stat.S_ISFIFO(mode):
        return _refill_pipe(descriptor) or _require_unread(
            descriptor, "pipe", _watch_reads(descriptor)
        )
    return _rewind_file(descriptor)


def _rewind_file(descriptor: int) -> Rewind:
    def version() -> tuple[int, int]:
        status = os.fstat(descriptor)
        return status.st_size, status.st_mtime_ns

    first, offset = version(), os.lseek(descriptor, 0, os.SEEK_CUR)

    def rewind() -> str | None:
        if version() != first:
            return "is a file that has changed since the job started"
        os.lseek(descriptor, offset, os.SEEK_SET)
        return None

    return rewind


def _refill_pipe(descriptor: int) -> Rewind | None:
    """Handle a pipe that already holds all its data, such as a here-document. Needs Linux."""

    def refill(data: bytes | None) -> bytes:
        """Empty the pipe, write `data` or else the old content, and return the old content."""
        writer = os.open(f"/proc/self/fd/{descriptor}", os.O_WRONLY | os.O_NONBLOCK)
        try:
            size = _unread_bytes(descriptor)
            content = os.read(descriptor, size) if size else b""
            os.write(writer, content if data is None else data)
        finally:
            os.close(writer)
        return content

    if not _is_closed_by_writer(descriptor):
        return None
    try:
        if _unread_bytes(descriptor) > fcntl.fcntl(descriptor, fcntl.F_GETPIPE_SZ):
            return None
        saved = refill(None)
    except (AttributeError, OSError):
        return None

    def rewind() -> None:
        refill(saved)

    return rewind


def _require_unread(descriptor: int, kind: str, was_read: Callable[[], bool] | None) -> Rewind:
    """Handle input that cannot be replayed, and so allows a retry only if nothing read it."""
    was_closed, size = _is_closed_by_writer(descriptor), _unread_bytes(descriptor)

    def rewind() -> str | None:
        if _unread_bytes(descriptor) < size or (was_read and was_read()):
            return f"is a {kind}, and what the job read from it is gone. A file can be read again"
        if not (was_closed or was_read):
            return f"is a {kind} that the job may have read. A file or /dev/null can be read again"
        return None

    return rewind


def _require_unread_terminal(descriptor: int) -> Rewind:
    was_read, was_in_background = _watch_reads(descriptor), _is_in_background(descriptor)

    def rewind() -> str | None:
        if was_in_background and _is_in_background(descriptor):
            return None  # only the shell can have read it
        is_used = was_read() if was_read else _unread_bytes(descriptor)
        return "is a terminal, and what was typed there is gone" if is_used else None

    return rewind


def _is_in_background(terminal: int) -> bool:
    with contextlib.suppress(OSError):
        return os.tcgetpgrp(terminal) != os.getpgrp()
    return False


def _watch_reads(descriptor: int) -> Callable[[], bool] | None:
    """Return a function that says whether the descriptor has been read since this call.

    Return None if the system does not report reads, which is tested on a pipe of our own.
    """
    reader, writer = os.pipe()
    try:
        test_events = _inotify(reader)
        os.write(writer, b".")
        os.read(reader, 1)
        is_reported = _has_events(test_events)
        os.close(test_events)
        events = _inotify(descriptor)
    except (AttributeError, OSError):
        return None
    finally:
        os.close(reader)
        os.close(writer)
    return (lambda: _has_events(events)) if is_reported else None


def _inotify(descriptor: int) -> int:
    libc = ctypes.CDLL(None)
    events: int = libc.inotify_init1(os.O_CLOEXEC)
    if libc.inotify_add_watch(events, b"/proc/self/fd/%d" % descriptor, IN_ACCESS) < 0:
        raise OSError("inotify is not available")
    return events


def _has_events(descriptor: int, wanted: int = select.POLLIN) -> bool:
    poller = select.poll()
    poller.register(descriptor, wanted)
    return any(events & wanted for _, events in poller.poll(0))


def _is_closed_by_writer(descriptor: int) -> bool:
    """Return True if no more data can arrive."""
    return _has_events(descriptor, select.POLLHUP | getattr(select, "POLLRDHUP", 0))


def _unread_bytes(descriptor: int) -> int:
    with contextlib.suppress(OSError):  # a listening socket has no count
        return int(struct.unpack("i", fcntl.ioctl(descriptor, termios.FIONREAD, bytes(4)))[0])
    return 0
