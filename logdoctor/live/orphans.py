"""Finding a job's processes that have left its tree because their parent has ended."""

from __future__ import annotations

import contextlib
import os
from pathlib import Path

import psutil

from logdoctor.live.job import Job

CLOCK_ERROR_S = 1.0  # a process's start time rests on the boot time, in whole seconds


class Orphans:
    """They are known by the job's process group or by its output."""

    def __init__(self, job: Job) -> None:
        self._job = job
        self._seen: dict[int, int] = {}  # the parent that each PID had when it was judged
        self._found: list[psutil.Process] = []

    def find(self) -> list[psutil.Process]:
        """With their descendants."""
        parents = {p.pid: p.info["ppid"] for p in psutil.process_iter(["ppid"])}
        marks = {mark for pid in self._job.roots for mark in _marks(pid)}
        for pid, parent in parents.items() - self._seen.items():
            with contextlib.suppress(psutil.Error, OSError):
                if marks & _marks(pid) and self._is_orphan(process := psutil.Process(pid), parent):
                    self._found.append(process)
        self._seen = parents
        self._found = [process for process in self._found if process.is_running()]
        family = []
        for process in self._found:
            with contextlib.suppress(psutil.Error):
                family += [process, *process.children(recursive=True)]
        return family

    def _is_orphan(self, process: psutil.Process, parent: int) -> bool:
        if process.create_time() < self._job.started - CLOCK_ERROR_S:
            return False
        ours = {os.getpid(), os.getppid()}
        if process.pid in ours or parent in ours:
            return False
        return parent == 1 or all(os.getsid(parent) != os.getsid(pid) for pid in self._job.roots)


def _marks(pid: int) -> set[object]:
    marks: set[object] = set()
    with contextlib.suppress(OSError, AttributeError):  # Windows has no groups
        marks.add(os.getpgid(pid))
        marks.update(str(Path(f"/proc/{pid}/fd/{stream}").readlink()) for stream in (1, 2))
    return marks - {os.devnull}
