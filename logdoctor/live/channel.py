"""The job's stderr: a pipe, or a terminal of the right size if logdoctor has one itself."""

from __future__ import annotations

import contextlib
import fcntl
import os
import select
import signal
import subprocess
import termios
import time
from collections.abc import Iterator

from logdoctor.live.outlet import enlarge_pipe
from logdoctor.live.relay import CHUNK, STDERR

POLL = 0.05
LAST_WORDS = 0.3  # how long to go on reading after the job has ended
OUTPUT_FLAGS = 1


class Channel:
    def __init__(self) -> None:
        self._is_open = True
        if os.isatty(STDERR):
            self._reader, self.writer = os.openpty()
            modes = termios.tcgetattr(self.writer)
            modes[OUTPUT_FLAGS] &= ~termios.OPOST  # the real terminal does that, once
            termios.tcsetattr(self.writer, termios.TCSANOW, modes)
            self._copy_size()
            signal.signal(signal.SIGWINCH, lambda *_: self._copy_size())
        else:
            self._reader, self.writer = os.pipe()
            enlarge_pipe(self._reader)

    def _copy_size(self) -> None:
        with contextlib.suppress(OSError):
            size = fcntl.ioctl(STDERR, termios.TIOCGWINSZ, bytes(8))
            fcntl.ioctl(self._reader, termios.TIOCSWINSZ, size)

    def read_while_running(self, job: subprocess.Popen[bytes]) -> Iterator[bytes]:
        """Ends with the job, even if a process that it started still holds the other end."""
        while self._is_open and job.poll() is None:
            yield from self._read()
        job.wait()
        yield from self._read()
        deadline = time.monotonic() + LAST_WORDS
        while self._is_open and time.monotonic() < deadline:
            yield from self._read()

    def _read(self) -> Iterator[bytes]:
        if self._is_open and select.select([self._reader], [], [], POLL)[0]:
            try:
                data = os.read(self._reader, CHUNK)
            except OSError:  # how a terminal says that its other end has closed
                data = b""
            self._is_open = bool(data)
            yield from filter(None, [data])

    def close(self) -> None:
        """What the job left running must be able to go on writing, so `cat` takes over."""
        if self._is_open:
            with contextlib.suppress(OSError):
                subprocess.Popen(
                    ["cat"],
                    stdin=self._reader,
                    stdout=STDERR,
                    stderr=subprocess.DEVNULL,
                    start_new_session=True,
                )
        os.close(self._reader)
