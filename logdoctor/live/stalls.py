"""`--stall`: noticing that a job has stopped working, and finding out where its processes stand."""

from __future__ import annotations

import contextlib
import os
import re
import time
from collections.abc import Callable
from pathlib import Path

import psutil

from logdoctor.environment.model import Stall, StalledProcess
from logdoctor.live.activity import IdleTimer
from logdoctor.live.processes import Job
from logdoctor.live.ranks import place_in_job
from logdoctor.live.sampler import Sampler
from logdoctor.probe import journal, stacks

LAST_WORDS = 5.0  # output for no longer than this may only be that of a job that is being stopped
ECHO_WITHIN = 3.0
PATIENCE = 6 * stacks.POLL_INTERVAL_S
SIGNAL_PATIENCE = 0.3
# Clients of work that runs in other processes, whose use of the CPU cannot be seen from here.
LAUNCHERS = {"srun", "docker", "podman", "kubectl", "pdsh", "clush"}
MOST_PROCESSES = 512
FRAME = re.compile(r'^  File "(.*)", line (\d+|\?+) in (.*)$', re.MULTILINE)  # faulthandler's


class Lookout:
    def __init__(
        self, limit: float, job: Job, sampler: Sampler, folder: str | None, beat: Callable[[], None]
    ) -> None:
        self.stall: Stall | None = None
        self._limit = limit
        self._job = job
        self._sampler = sampler
        self._folder = folder
        self._beat = beat
        self._idle = IdleTimer(limit, job, sampler)
        self._is_reported = False
        self._woke_at: float | None = None
        self._output = 0
        self._echo, self._echo_until = 0, 0.0
        self._last_kernel: float | None = None

    def expect_echo(self, size: int) -> None:
        """Where the job writes to a file, what logdoctor says there is read back."""
        self._echo, self._echo_until = self._echo + size, time.monotonic() + ECHO_WITHIN

    def has_just_stalled(self, output: int) -> bool:
        """`output` is the number of bytes that the job has printed."""
        now = time.monotonic()
        printed, self._output = output - self._output, output
        self._echo = self._echo - printed if now < self._echo_until else -printed
        has_printed, self._echo = self._echo < 0, max(0, self._echo)
        is_due = not self._is_reported and self._idle.is_idle_for(self._limit)
        if self._idle.update(has_output=has_printed, poll_now=is_due):
            self._last_kernel, self._is_reported = self._sampler.last_busy, False
            self._woke_at = self._woke_at or now
            if self.stall and now > self._woke_at + LAST_WORDS:
                self.stall = self.stall._replace(has_ended=True)
        if not (is_due and self._idle.is_idle_for(self._limit)):
            return False
        stall = Stall(self._limit, self._processes(), self._gpu_state())
        self._idle.update(poll_now=True)  # getting the stacks takes a while
        if not self._idle.is_idle_for(self._limit):
            return False
        self.stall, self._woke_at, self._is_reported = stall, None, True
        return True

    def launcher(self) -> str | None:
        """The program behind which the job's work is hidden, if there is one."""
        for process in self._idle.processes:
            with contextlib.suppress(psutil.Error):
                name = process.name()
                # Below the top, ssh is more often part of a transfer, as in rsync.
                if name in LAUNCHERS or (name == "ssh" and process.pid in self._job.roots):
                    return name
        return None

    def _gpu_state(self) -> str | None:
        if not (self._sampler.state.gpus and self._sampler.sees_activity):
            return None
        return "idle" if self._sampler.last_busy == self._last_kernel else "spinning"

    def _processes(self) -> tuple[StalledProcess, ...]:
        processes = self._idle.processes[:MOST_PROCESSES]
        dumps = self._dumps(processes)
        found = []
        for process in processes:
            with contextlib.suppress(psutil.Error):
                place = place_in_job(process.environ())
                frames = _main_thread(dumps.get(process.pid, ""))
                name = "python" if frames else process.name()
                found.append(StalledProcess(process.pid, name, place[0] if place else None, frames))
        return tuple(found)

    def _dumps(self, processes: list[psutil.Process]) -> dict[int, str]:
        folder = Path(self._folder or os.devnull, journal.STACKS)
        asked = [q for each in processes if (q := _Question.to(each, folder / str(each.pid)))]
        self._wait(SIGNAL_PATIENCE, lambda: False)
        self._wait(PATIENCE, lambda: all(each.is_answered() for each in asked))
        if silent := [each for each in asked if not each.answer()]:
            for question in silent:
                question.insist()
            self._wait(SIGNAL_PATIENCE, lambda: False)
        return {each.process.pid: each.answer() for each in asked}

    def _wait(self, seconds: float, is_done: Callable[[], bool]) -> None:
        deadline = time.monotonic() + seconds
        while not is_done() and time.monotonic() < deadline:
            self._beat()
            time.sleep(0.05)


class _Question:
    """To the probe in one process. `probe.stacks` has the other side."""

    def __init__(self, process: psutil.Process, path: Path, start: int) -> None:
        self.process = process
        self._path = path
        self._start = start

    @classmethod
    def to(cls, process: psutil.Process, path: Path) -> _Question | None:
        with contextlib.suppress(OSError), path.open("r+b") as file:
            start = file.seek(0, os.SEEK_END) + file.write(b"\n")
            return cls(process, path, start)
        return None

    def answer(self) -> str:
        with contextlib.suppress(OSError):
            return self._path.read_bytes()[self._start :].decode(errors="replace")
        return ""

    def is_answered(self) -> bool:
        return self.answer().endswith(stacks.END_MARKER.decode())

    def insist(self) -> None:
        stacks.interrupt(self.process.pid, str(self._path))


def _main_thread(dump: str) -> tuple[str, ...]:
    """It comes last, with its innermost frame first."""
    threads = dump.partition(stacks.END_MARKER.decode())[0].split("\n\n")
    frames = FRAME.findall(threads[-1])
    return tuple(f"{path}:{line} in {function}" for path, line, function in reversed(frames))
