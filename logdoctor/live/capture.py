"""Choose how to get a copy of a job's output, with the least change to what the job sees.

A file is read back as it grows. A terminal is replaced by a pseudo-terminal, and anything else by
a pipe.
"""

from __future__ import annotations

import fcntl
import os
import stat
import termios
from dataclasses import dataclass
from pathlib import Path
from typing import Any

STDIN, STDOUT, STDERR = 0, 1, 2


@dataclass(frozen=True)
class Capture:
    """The descriptors through which logdoctor reads what the job writes to `streams`."""

    streams: tuple[int, ...]
    reader: int
    writer: int | None = None  # replaces `streams` in the job; None if the job keeps its own file

    @property
    def source(self) -> str:
        """The log's name in a report."""
        if len(self.streams) > 1:
            return "output"
        return "stdout" if STDOUT in self.streams else "stderr"


@dataclass(frozen=True, kw_only=True)
class TerminalCapture(Capture):
    """A pseudo-terminal."""

    path: str  # of the job's side
    modes: list[Any]  # its first modes, copied from the real terminal


def open_captures() -> list[Capture]:
    """Return the captures for this process's stdout and stderr. The one with stderr is first."""
    _reserve_closed_streams()
    has_stdout, has_stderr = os.get_inheritable(STDOUT), os.get_inheritable(STDERR)
    if has_stdout and has_stderr and os.path.sameopenfile(STDOUT, STDERR):
        return [_capture((STDOUT, STDERR))]  # two captures would lose the order of the lines
    captures = [_capture((STDERR,))] if has_stderr else []
    if has_stdout and (stdout := _capture_stdout()):
        captures.append(stdout)
    return captures


def has_other_writer(descriptor: int, job_pid: int | None = None) -> bool:
    """Return True if the file is also the stdout or stderr of a process unrelated to the job.

    The job's ancestors and descendants do not count. `job_pid` defaults to this process.
    This needs Linux's /proc, and raises OSError without it.
    """
    path = str(Path(f"/proc/self/fd/{descriptor}").readlink())
    job_pid = job_pid or os.getpid()
    ancestors = [*_ancestry(job_pid), os.getpid()]
    pids = (int(entry.name) for entry in Path("/proc").iterdir() if entry.name.isdigit())
    writers = (pid for pid in pids if pid not in ancestors and _writes_to(pid, path))
    # The ancestry of a process that has just ended is cut short, and does not reach 0.
    return any(job_pid not in chain for chain in map(_ancestry, writers) if chain[-1] == 0)


def _reserve_closed_streams() -> None:
    """Open /dev/null on closed standard descriptors, so that no pipe gets their numbers.

    They are not inheritable, so the job still finds them closed.
    """
    while (descriptor := os.open(os.devnull, os.O_RDWR)) <= STDERR:
        pass
    os.close(descriptor)


def _capture(streams: tuple[int, ...]) -> Capture:
    capture = _capture_terminal(streams) if os.isatty(STDERR) else _capture_file(streams)
    return capture or Capture(streams, *os.pipe())


def _capture_stdout() -> Capture | None:
    """Capture a separate stdout only if the job can keep the same kind of file."""
    if stat.S_ISFIFO(os.fstat(STDOUT).st_mode):
        return Capture((STDOUT,), *os.pipe())
    return _capture_file((STDOUT,))


def _capture_file(streams: tuple[int, ...]) -> Capture | None:
    """Return None unless the stream is a file that can be read back and has no other writer."""
    stream = streams[0]
    status = os.fstat(stream)
    if not stat.S_ISREG(status.st_mode):
        return None
    try:
        if has_other_writer(stream):
            return None
        reader = os.open(f"/proc/self/fd/{stream}", os.O_RDONLY)
    except OSError:
        return None
    is_appended = fcntl.fcntl(stream, fcntl.F_GETFL) & os.O_APPEND
    start = status.st_size if is_appended else os.lseek(stream, 0, os.SEEK_CUR)
    os.lseek(reader, start, os.SEEK_SET)
    return Capture(streams, reader)


def _capture_terminal(streams: tuple[int, ...]) -> Capture | None:
    try:
        reader, writer = os.openpty()
        termios.tcsetattr(writer, termios.TCSANOW, termios.tcgetattr(STDERR))
        fcntl.ioctl(writer, termios.TIOCSWINSZ, fcntl.ioctl(STDERR, termios.TIOCGWINSZ, bytes(8)))
        path, modes = os.ttyname(writer), termios.tcgetattr(writer)
    except (OSError, termios.error):  # a container may have no pseudo-terminals
        return None
    return TerminalCapture(streams, reader, writer, path=path, modes=modes)


def _writes_to(pid: int, path: str) -> bool:
    links = (f"/proc/{pid}/fd/{stream}" for stream in (STDOUT, STDERR))
    try:
        return any(os.readlink(link) == path for link in links)  # noqa: PTH115 (runs for every PID)
    except OSError:
        return False


def _ancestry(pid: int) -> list[int]:
    """Return the PID, its parent's and so on, up to 0."""
    chain = [pid]
    while chain[-1]:
        try:
            fields = Path(f"/proc/{chain[-1]}/stat").read_bytes().rpartition(b")")[2].split()
            chain.append(int(fields[1]))
        except (OSError, IndexError):
            break
    return chain
