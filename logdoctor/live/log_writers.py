"""Whether the job that writes some log files is still running on this machine."""

from __future__ import annotations

import contextlib
import os
from collections.abc import Iterable

import psutil

from logdoctor.live.writers import file_writers


class LogWriters:
    """A process may close its log and open it again, and a script may pause between commands."""

    def __init__(self) -> None:
        self.were_seen = False
        self._are_open = False
        self._processes: set[psutil.Process] = set()
        self._groups: set[int] = set()
        # What started logdoctor may be waiting for it.
        self._own = {os.getpid(), *(parent.pid for parent in psutil.Process().parents())}

    def update(self, paths: Iterable[str]) -> None:
        pids = file_writers(paths)
        was_open, self._are_open = self._are_open, bool(pids)
        if pids - self._own or (was_open and pids):
            self.were_seen = True
        for pid in pids - self._own:
            group = _groups_of([pid])
            self._groups |= group - _groups_of(self._own)
            with contextlib.suppress(psutil.Error):
                writer = psutil.Process(pid)
                lineage = (p for p in (writer, *writer.parents()) if p.pid not in self._own)
                self._processes.update(p for p in lineage if _groups_of([p.pid]) == group)

    def are_alive(self) -> bool:
        if self._are_open or any(map(_is_alive, self._processes)):
            return True
        pids = psutil.pids() if self._groups else []
        return any(_is_alive(pid) for pid in pids if self._groups & _groups_of([pid]))


def _groups_of(pids: Iterable[int]) -> set[int]:
    groups = set()
    for pid in pids:
        with contextlib.suppress(OSError, AttributeError):  # Windows has none
            groups.add(os.getpgid(pid))
    return groups


def _is_alive(process: psutil.Process | int) -> bool:
    with contextlib.suppress(psutil.Error):
        process = psutil.Process(process) if isinstance(process, int) else process
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False
