"""Starting the probe in a process."""

from __future__ import annotations

import os
import sys

from . import assignments, children, copying, dumping
from .journal import Journal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import TracebackType


def install(folder: str) -> None:
    if sys.version_info < (3, 8):  # noqa: UP036
        return
    journal = Journal(folder)
    assignments.watch(journal)
    children.pass_probe_on(journal)
    _watch_exceptions(journal)
    copying.copy_printed_text(folder)
    dumping.offer(folder)


def _watch_exceptions(journal: Journal) -> None:
    original, pid = sys.excepthook, os.getpid()

    def excepthook(
        kind: type[BaseException], error: BaseException, traceback: TracebackType | None
    ) -> None:
        original(kind, error, traceback)
        try:
            # In a forked child, a framework's locks may be held by threads that are gone.
            if isinstance(error, Exception) and os.getpid() == pid:
                from .census import holdings

                journal.note("failure", holdings=holdings())
        except Exception:
            pass

    # Libraries compare these two, to see whether the program has a hook of its own.
    if sys.__excepthook__ is original:
        sys.__excepthook__ = excepthook
    sys.excepthook = excepthook
