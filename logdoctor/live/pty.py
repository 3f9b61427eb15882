"""Keep the pseudo-terminal that a job writes to in sync with the real terminal.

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

from logdoctor.live.capture import TerminalCapture

OUTPUT_FLAGS = 1  # their index in the list from `termios.tcgetattr`
NEWLINE_TO_CRLF = termios.OPOST | termios.ONLCR
# Lets a program that reads the real terminal get its keys first. Longer than a scheduler's slice.
KEY_DELAY_S = 0.03
INPUT_QUEUE_BYTES = 4096
ZERO_INT = bytes(4)  # as FIONREAD returns it


class TerminalSync:
    """Copies size, modes and keys. Errors are ignored, since a terminal may hang up at any time."""

    def __init__(self, capture: TerminalCapture, real: int) -> None:
        self._pty = capture.reader
        self._pty_path = capture.path
        self._real = real
        self._first_modes = self._last_modes = capture.modes
        self._modes_to_restore: list[Any] | None = None
        self._was_in_foreground = True

    def copy_size(self) -> bool:
        """Give the pseudo-terminal the real one's size. Return True if that has changed."""
        with contextlib.suppress(OSError):
            size = _window_size(self._real)
            if size != _window_size(self._pty):
                fcntl.ioctl(self._pty, termios.TIOCSWINSZ, size)
                os.killpg(0, signal.SIGWINCH)  # the real terminal sent its own too early
                return True
        return False

    def copy_modes(self) -> None:
        """Give the real terminal the modes that the job has set on the pseudo-terminal."""
        with contextlib.suppress(OSError, termios.error):
            modes = termios.tcgetattr(self._pty)
            is_in_foreground = self._is_in_foreground()
            if is_in_foreground and modes == self._first_modes:
                self.restore_modes()
            elif is_in_foreground and (modes != self._last_modes or not self._was_in_foreground):
                self._modes_to_restore = self._modes_to_restore or termios.tcgetattr(self._real)
                termios.tcsetattr(self._real, termios.TCSADRAIN, modes)
            self._last_modes, self._was_in_foreground = modes, is_in_foreground

    def restore_modes(self) -> None:
        modes, self._modes_to_restore = self._modes_to_restore, None
        with contextlib.suppress(OSError, termios.error):
            if modes and self._is_in_foreground():
                termios.tcsetattr(self._real, termios.TCSADRAIN, modes)

    def copy_keys(self) -> None:
        """Pass keys on, but only while a program has changed the modes and has no unread keys."""
        if not self._modes_to_restore:
            return
        with contextlib.suppress(OSError):
            if not (self._is_in_foreground() and select.select([self._real], [], [], 0)[0]):
                return
            time.sleep(KEY_DELAY_S)
            with _opened(self._pty_path) as job_side, _opened(os.ttyname(self._real)) as keyboard:
                if fcntl.ioctl(job_side, termios.FIONREAD, ZERO_INT) == ZERO_INT:
                    os.write(self._pty, os.read(keyboard, INPUT_QUEUE_BYTES))

    def undo_crlf(self, data: bytes) -> bytes:
        """Remove the carriage returns that the pseudo-terminal added. The real one adds its own."""
        adds_returns = self._last_modes[OUTPUT_FLAGS] & NEWLINE_TO_CRLF == NEWLINE_TO_CRLF
        return data.replace(b"\r\n", b"\n") if adds_returns else data

    def _is_in_foreground(self) -> bool:
        try:
            return os.tcgetpgrp(self._real) == os.getpgrp()
        except OSError:  # not the controlling terminal, so there is no background
            return True


def _window_size(terminal: int) -> bytes:
    return fcntl.ioctl(terminal, termios.TIOCGWINSZ, bytes(8))


@contextlib.contextmanager
def _opened(path: str) -> Iterator[int]:
    descriptor = os.open(path, os.O_RDONLY | os.O_NONBLOCK | os.O_NOCTTY)
    try:
        yield descriptor
    finally:
        os.close(descriptor)
