"""Track whether the job that writes some log files is still running on this machine."""

from __future__ import annotations

import contextlib
import os
import stat
from collections.abc import Iterable
from pathlib import Path

import psutil

from logdoctor.live.process_tree import is_alive


class FileWriters:
    """The processes that have had the files open for writing, and their process groups.

    An open file is not enough to go by: a process may close its log and open it again, and a script
    may pause between commands.
    """

    def __init__(self) -> None:
        self.were_seen = False
        self._are_open = False
        self._processes: set[psutil.Process] = set()
        self._groups: set[int] = set()
        # logdoctor's ancestors do not count, since they may be waiting for it.
        self._own_pids = {os.getpid(), *(parent.pid for parent in psutil.Process().parents())}

    def update(self, paths: Iterable[str]) -> None:
        pids = _writing_pids(paths)
        was_open, self._are_open = self._are_open, bool(pids)
        if pids - self._own_pids or (was_open and pids):
            self.were_seen = True
        for pid in pids - self._own_pids:
            group = _groups_of([pid])
            self._groups |= group - _groups_of(self._own_pids)
            with contextlib.suppress(psutil.Error):
                writer = psutil.Process(pid)
                lineage = (p for p in (writer, *writer.parents()) if p.pid not in self._own_pids)
                self._processes.update(p for p in lineage if _groups_of([p.pid]) == group)

    def are_alive(self) -> bool:
        if self._are_open or any(map(is_alive, self._processes)):
            return True
        pids = psutil.pids() if self._groups else []
        return any(is_alive(pid) for pid in pids if self._groups & _groups_of([pid]))


def _groups_of(pids: Iterable[int]) -> set[int]:
    groups = set()
    for pid in pids:
        with contextlib.suppress(OSError, AttributeError):  # Windows has no process groups
            groups.add(os.getpgid(pid))
    return groups


def _writing_pids(paths: Iterable[str]) -> set[int]:
    """Return the visible processes that have one of these files open for writing."""
    wanted = {Path(path).resolve() for path in paths}
    found = set()
    for process in Path("/proc").glob("[0-9]*"):
        with contextlib.suppress(OSError):
            for link in (process / "fd").iterdir():
                with contextlib.suppress(OSError):
                    if link.readlink() in wanted and link.lstat().st_mode & stat.S_IWUSR:
                        found.add(int(process.name))
    return found
