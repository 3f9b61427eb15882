"""Copying what Python prints, for a `watch()` that has to leave the job's own streams in place.

The helper process makes a FIFO for each such stream. It is open only during a write.
"""

from __future__ import annotations

import os
import sys
from posix import close, write  # gevent and a job's tests replace those of `os`
from posix import open as open_file

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable


def fifo_for(folder: str, descriptor: int) -> str:
    """Named after the open file, so that a child which inherits the stream finds it too."""
    status = os.fstat(descriptor)
    return os.path.join(folder, f"copy-{status.st_dev}-{status.st_ino}")


def copy_printed_text(folder: str) -> None:
    for stream in (sys.stdout, sys.stderr):
        try:
            if os.path.exists(fifo := fifo_for(folder, stream.fileno())):
                vars(stream)["write"] = _copying(stream.write, fifo)
        except (AttributeError, OSError, TypeError, ValueError):
            pass


def _copying(original: Callable[[str], int], fifo: str) -> Callable[[str], int]:
    flags = os.O_RDWR | os.O_NONBLOCK  # so it neither waits nor raises SIGPIPE

    def copying(text: str) -> int:
        try:
            written = original(text)
        except Exception as error:
            error.__traceback__ = None  # which so far holds only this frame
            raise
        try:
            descriptor = open_file(fifo, flags)
            try:
                write(descriptor, text.encode(errors="replace"))
            finally:
                close(descriptor)
        except Exception:
            pass
        return written

    return copying
