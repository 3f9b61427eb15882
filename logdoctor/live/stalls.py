"""`--stall`: detects that a job has stopped working, and collects its Python stacks."""

from __future__ import annotations

import contextlib
import os
import re
import time
from collections.abc import Callable
from pathlib import Path

import psutil

from logdoctor.environment.model import Stall, StalledProcess
from logdoctor.live.idle import IdleTimer
from logdoctor.live.processes import Job
from logdoctor.live.ranks import rank_and_size
from logdoctor.live.sampler import Sampler
from logdoctor.probe import journal, stacks

MIN_RECOVERY_S = 5.0  # shorter activity after a stall may only be the job shutting down
ECHO_TIMEOUT_S = 3.0
STACK_TIMEOUT_S = 6 * stacks.POLL_INTERVAL_S
SIGNAL_WAIT_S = 0.3
POLL_INTERVAL_S = 0.05
# Clients of work that runs in other processes, whose use of the CPU cannot be seen from here.
LAUNCHERS = {"srun", "docker", "podman", "kubectl", "pdsh", "clush"}
MAX_PROCESSES = 512
FRAME = re.compile(r'^  File "(.*)", line (\d+|\?+) in (.*)$', re.MULTILINE)  # faulthandler's


class StallDetector:
    """Detects a job that is idle for `limit` seconds. `stall` describes the latest such time."""

    def __init__(
        self,
        limit: float,
        job: Job,
        sampler: Sampler,
        folder: str | None,
        heartbeat: Callable[[], None],
    ) -> None:
        self.stall: Stall | None = None
        self._limit = limit
        self._job = job
        self._sampler = sampler
        self._folder = folder
        self._heartbeat = heartbeat
        self._idle = IdleTimer(limit, job, sampler)
        self._is_reported = False
        self._resumed_at: float | None = None
        self._output_bytes = 0
        self._echo_bytes, self._echo_until = 0, 0.0
        self._last_kernel: float | None = None

    def expect_echo(self, size: int) -> None:
        """Do not count logdoctor's own message as output when it is read back from a log file."""
        self._echo_bytes, self._echo_until = (
            self._echo_bytes + size,
            time.monotonic() + ECHO_TIMEOUT_S,
        )

    def has_just_stalled(self, output_bytes: int) -> bool:
        """Return True once for each stall. `output_bytes` is the job's total output so far."""
        now = time.monotonic()
        has_printed = self._has_printed(output_bytes, now)
        is_due = not self._is_reported and self._idle.is_idle_for(self._limit)
        if self._idle.update(has_output=has_printed, poll_now=is_due):
            self._last_kernel, self._is_reported = self._sampler.last_busy, False
            self._resumed_at = self._resumed_at or now
            if self.stall and now > self._resumed_at + MIN_RECOVERY_S:
                self.stall = self.stall._replace(has_ended=True)
        if not (is_due and self._idle.is_idle_for(self._limit)):
            return False
        stall = Stall(self._limit, self._stalled_processes(), self._gpu_state())
        self._idle.update(poll_now=True)  # getting the stacks takes a while
        if not self._idle.is_idle_for(self._limit):
            return False
        self.stall, self._resumed_at, self._is_reported = stall, None, True
        return True

    def launcher(self) -> str | None:
        """Return the name of a program, such as srun, that hides the job's work, if any."""
        for process in self._idle.processes:
            with contextlib.suppress(psutil.Error):
                name = process.name()
                # As a child process, ssh is more often part of a transfer, as in rsync.
                if name in LAUNCHERS or (name == "ssh" and process.pid in self._job.roots):
                    return name
        return None

    def _has_printed(self, output_bytes: int, now: float) -> bool:
        """Return True if there is new output beyond the expected echo."""
        new_bytes, self._output_bytes = output_bytes - self._output_bytes, output_bytes
        expected = self._echo_bytes if now < self._echo_until else 0
        self._echo_bytes = max(0, expected - new_bytes)
        return new_bytes > expected

    def _gpu_state(self) -> str | None:
        if not (self._sampler.state.gpus and self._sampler.sees_activity):
            return None
        return "idle" if self._sampler.last_busy == self._last_kernel else "spinning"

    def _stalled_processes(self) -> tuple[StalledProcess, ...]:
        processes = self._idle.processes[:MAX_PROCESSES]
        dumps = self._collect_stacks(processes)
        found = []
        for process in processes:
            with contextlib.suppress(psutil.Error):
                place = rank_and_size(process.environ())
                frames = _main_thread_frames(dumps.get(process.pid, ""))
                name = "python" if frames else process.name()
                found.append(StalledProcess(process.pid, name, place[0] if place else None, frames))
        return tuple(found)

    def _collect_stacks(self, processes: list[psutil.Process]) -> dict[int, str]:
        """Ask the probe in each process for its stacks, and return the text by PID."""
        folder = Path(self._folder or os.devnull, journal.STACKS)
        requests = []
        for process in processes:
            with contextlib.suppress(OSError):  # it has no probe
                requests.append(StackRequest(process.pid, folder / str(process.pid)))
        self._wait(SIGNAL_WAIT_S)
        self._wait(STACK_TIMEOUT_S, until=lambda: all(r.is_complete() for r in requests))
        if unanswered := [request for request in requests if not request.answer()]:
            for request in unanswered:
                request.repeat_by_signal()
            self._wait(SIGNAL_WAIT_S)
        return {request.pid: request.answer() for request in requests}

    def _wait(self, seconds: float, until: Callable[[], bool] = lambda: False) -> None:
        deadline = time.monotonic() + seconds
        while not until() and time.monotonic() < deadline:
            self._heartbeat()
            time.sleep(POLL_INTERVAL_S)


class StackRequest:
    """Asks the probe in one process for its stacks, by appending to the file that it watches."""

    def __init__(self, pid: int, path: Path) -> None:
        self.pid = pid
        self._path = path
        with path.open("r+b") as file:
            self._start = file.seek(0, os.SEEK_END) + file.write(b"\n")

    def answer(self) -> str:
        with contextlib.suppress(OSError):
            return self._path.read_bytes()[self._start :].decode(errors="replace")
        return ""

    def is_complete(self) -> bool:
        return self.answer().endswith(stacks.END_MARKER.decode())

    def repeat_by_signal(self) -> None:
        stacks.interrupt(self.pid, str(self._path))


def _main_thread_frames(dump: str) -> tuple[str, ...]:
    """Return the main thread's frames, outermost first. In the dump, that thread comes last."""
    threads = dump.partition(stacks.END_MARKER.decode())[0].split("\n\n")
    frames = FRAME.findall(threads[-1])
    return tuple(f"{path}:{line} in {function}" for path, line, function in reversed(frames))
