"""Keeping the terminal that a job writes to in step with the real one.

The job's stdin and controlling terminal are the real one, so keys, Ctrl-C and type-ahead normally
never pass through here. But pagers and curses set their modes on the terminal that they write to,
and pagers read their keys there.
"""

from __future__ import annotations

import contextlib
import fcntl
import os
import select
import signal
import termios
import time
from collections.abc import Iterator
from typing import Any

from logdoctor.live.capture import TerminalTap

OUTPUT_FLAGS = 1
ADDS_RETURNS = termios.OPOST | termios.ONLCR
HEAD_START = 0.03  # for a program that reads the real terminal: longer than a scheduler's turn
MOST_KEYS = 4096  # a terminal's input queue
NO_KEYS = bytes(4)


class Mirror:
    """A terminal may hang up at any time, and then there is nothing to keep in step."""

    def __init__(self, tap: TerminalTap, real: int) -> None:
        self._stand_in = tap.reader
        self._real = real
        self._path = tap.path
        self._first_modes = self._last_modes = tap.modes
        self._modes_to_restore: list[Any] | None = None
        self._was_in_foreground = True

    def copy_size(self) -> bool:
        """True if the window has been resized."""
        with contextlib.suppress(OSError):
            size = _size_of(self._real)
            if size != _size_of(self._stand_in):
                fcntl.ioctl(self._stand_in, termios.TIOCSWINSZ, size)
                os.killpg(0, signal.SIGWINCH)  # the terminal's own came before the new size
                return True
        return False

    def copy_modes(self) -> None:
        with contextlib.suppress(OSError, termios.error):
            modes = termios.tcgetattr(self._stand_in)
            is_in_foreground = self._is_in_foreground()
            if is_in_foreground and modes == self._first_modes:
                self.restore()
            elif is_in_foreground and (modes != self._last_modes or not self._was_in_foreground):
                self._modes_to_restore = self._modes_to_restore or termios.tcgetattr(self._real)
                termios.tcsetattr(self._real, termios.TCSADRAIN, modes)
            self._last_modes, self._was_in_foreground = modes, is_in_foreground

    def restore(self) -> None:
        modes, self._modes_to_restore = self._modes_to_restore, None
        with contextlib.suppress(OSError, termios.error):
            if modes and self._is_in_foreground():
                termios.tcsetattr(self._real, termios.TCSADRAIN, modes)

    def as_written(self, data: bytes) -> bytes:
        """Without the carriage returns that the stand-in added, since the real one adds its own."""
        flags = self._last_modes[OUTPUT_FLAGS]
        return data.replace(b"\r\n", b"\n") if flags & ADDS_RETURNS == ADDS_RETURNS else data

    def pass_keys(self) -> None:
        """Only while a program has changed the modes, and has read all that it was passed."""
        if not self._modes_to_restore:
            return
        with contextlib.suppress(OSError):
            if not (self._is_in_foreground() and select.select([self._real], [], [], 0)[0]):
                return
            time.sleep(HEAD_START)
            with _opened(self._path) as job_side, _opened(os.ttyname(self._real)) as keyboard:
                if fcntl.ioctl(job_side, termios.FIONREAD, NO_KEYS) == NO_KEYS:
                    os.write(self._stand_in, os.read(keyboard, MOST_KEYS))

    def _is_in_foreground(self) -> bool:
        try:
            return os.tcgetpgrp(self._real) == os.getpgrp()
        except OSError:  # not the controlling terminal, so there is no background
            return True


def _size_of(terminal: int) -> bytes:
    return fcntl.ioctl(terminal, termios.TIOCGWINSZ, bytes(8))


@contextlib.contextmanager
def _opened(path: str) -> Iterator[int]:
    descriptor = os.open(path, os.O_RDONLY | os.O_NONBLOCK | os.O_NOCTTY)
    try:
        yield descriptor
    finally:
        os.close(descriptor)
