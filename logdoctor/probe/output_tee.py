"""Copy writes to `sys.stdout` and `sys.stderr` into a FIFO that logdoctor reads.

`watch()` uses this where it cannot redirect the job's streams, as in a container. Its helper
process creates one FIFO for each such stream. The job opens the FIFO only during a write.
"""

from __future__ import annotations

import os
import sys
from posix import close, write  # gevent or the job's tests may replace the functions in `os`
from posix import open as open_file

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable


def fifo_for(folder: str, descriptor: int) -> str:
    """Return the path of a stream's FIFO. A child that inherits the stream gets the same path."""
    status = os.fstat(descriptor)
    return os.path.join(folder, f"copy-{status.st_dev}-{status.st_ino}")


def install(folder: str) -> None:
    """Start copying each stream that has a FIFO in `folder`."""
    for stream in (sys.stdout, sys.stderr):
        try:
            if os.path.exists(fifo := fifo_for(folder, stream.fileno())):
                vars(stream)["write"] = _with_copy(stream.write, fifo)
        except (AttributeError, OSError, TypeError, ValueError):
            pass


def _with_copy(original: Callable[[str], int], fifo: str) -> Callable[[str], int]:
    flags = os.O_RDWR | os.O_NONBLOCK  # so that a write never blocks or raises SIGPIPE

    def wrapper(text: str) -> int:
        try:
            written = original(text)
        except Exception as error:
            error.__traceback__ = None  # hide this frame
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

    return wrapper
