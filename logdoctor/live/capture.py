"""How to get a copy of a job's output with the least change to what the job sees.

Whether anything but the job writes to its log file, as far as Linux's /proc tells.
"""

from __future__ import annotations

import os
import stat
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from typing import Any


def is_shared(descriptor: int, job: int | None = None) -> bool:
    """Whether the file is also the output of a process that is neither above nor below the job.

    Without `job`, that is this process.
    """
    path, own = os.readlink(f"/proc/self/fd/{descriptor}"), job or os.getpid()
    above = [*_ancestry(own), os.getpid()]
    processes = (int(name) for name in os.listdir("/proc") if name.isdigit())
    writers = (pid for pid in processes if pid not in above and _writes_to(pid, path))
    # One that has just ended has no ancestry left.
    return any(own not in line for line in map(_ancestry, writers) if line[-1] == 0)


def _writes_to(pid: int, path: str) -> bool:
    try:
        return any(os.readlink(f"/proc/{pid}/fd/{stream}") == path for stream in (1, 2))
    except OSError:
        return False


def _ancestry(pid: int) -> list[int]:
    """The process, its parent and so on, up to 0."""
    line = [pid]
    while line[-1]:
        try:
            with open(f"/proc/{line[-1]}/stat", "rb") as file:
                line.append(int(file.read().rpartition(b")")[2].split()[1]))
        except (OSError, IndexError):
            break
    return line


STDIN, STDOUT, STDERR = 0, 1, 2


class Tap:
    """`reader` gives what the job writes to `streams`.

    The job gets `writer` in their place. Without one, it keeps its file, and `reader` reads that.
    """

    def __init__(self, streams: tuple[int, ...], reader: int, writer: int | None = None) -> None:
        self.streams = streams
        self.reader = reader
        self.writer = writer

    @property
    def source(self) -> str:
        """The log's name in a report."""
        if len(self.streams) > 1:
            return "output"
        return "stdout" if STDOUT in self.streams else "stderr"


class TerminalTap(Tap):
    """A pseudo-terminal that began with the real one's `modes`."""

    def __init__(
        self, streams: tuple[int, ...], reader: int, writer: int, modes: list[Any]
    ) -> None:
        super().__init__(streams, reader, writer)
        self.path = os.ttyname(writer)
        self.modes = modes


def open_taps() -> list[Tap]:
    _reserve_closed_streams()
    has_stdout, has_stderr = os.get_inheritable(STDOUT), os.get_inheritable(STDERR)
    if has_stdout and has_stderr and os.path.sameopenfile(STDOUT, STDERR):
        return [_tap((STDOUT, STDERR))]  # two taps could not keep their order
    taps = [_tap((STDERR,)) if has_stderr else None, _stdout_tap() if has_stdout else None]
    return [tap for tap in taps if tap]


def _reserve_closed_streams() -> None:
    """So that no pipe gets their numbers. The job still finds them closed."""
    while (descriptor := os.open(os.devnull, os.O_RDWR)) <= STDERR:
        pass
    os.close(descriptor)


def _tap(streams: tuple[int, ...]) -> Tap:
    tap = _terminal_tap(streams) if os.isatty(STDERR) else _file_tap(streams)
    return tap or Tap(streams, *os.pipe())


def _stdout_tap() -> Tap | None:
    """Unlike stderr, it is only read where nothing has to be replaced by something else."""
    if stat.S_ISFIFO(os.fstat(STDOUT).st_mode):
        return Tap((STDOUT,), *os.pipe())
    return _file_tap((STDOUT,))


def _file_tap(streams: tuple[int, ...]) -> Tap | None:
    """None unless it is a file that can be read back, and that only this job writes."""
    stream = streams[0]
    status = os.fstat(stream)
    if not stat.S_ISREG(status.st_mode):
        return None
    import fcntl

    pass

    try:
        if is_shared(stream):
            return None
        reader = os.open(f"/proc/self/fd/{stream}", os.O_RDONLY)
    except OSError:
        return None
    is_appended = fcntl.fcntl(stream, fcntl.F_GETFL) & os.O_APPEND
    start = status.st_size if is_appended else os.lseek(stream, 0, os.SEEK_CUR)
    os.lseek(reader, start, os.SEEK_SET)
    return Tap(streams, reader)


def _terminal_tap(streams: tuple[int, ...]) -> Tap | None:
    import fcntl
    import termios

    try:
        reader, writer = os.openpty()
        termios.tcsetattr(writer, termios.TCSANOW, termios.tcgetattr(STDERR))
        fcntl.ioctl(writer, termios.TIOCSWINSZ, fcntl.ioctl(STDERR, termios.TIOCGWINSZ, bytes(8)))
        return TerminalTap(streams, reader, writer, termios.tcgetattr(writer))
    except (OSError, termios.error):  # a container may have none to give
        return None
