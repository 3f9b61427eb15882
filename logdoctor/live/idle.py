"""Measure how long a job has shown no sign of work: no output, and no CPU, GPU or file use."""

from __future__ import annotations

import contextlib
import time
from dataclasses import dataclass

import psutil

from logdoctor.live.processes import Job, OrphanFinder
from logdoctor.live.ranks import rank_and_size
from logdoctor.live.sampler import Sampler
from logdoctor.probe.injection import is_python

MAX_STEP_S = 1.0  # a longer gap between updates means that logdoctor and the job were suspended
MIN_POLL_S, MAX_POLL_S = 0.25, 2.0
# Limits on one process's average use. Watchdogs, heartbeats and metrics threads stay below them.
IDLE_CPU_SHARE = 0.02
IDLE_BYTES_PER_S = 100 << 10
MIN_WINDOW_S = 2.5  # the kernel counts CPU time in hundredths of a second
BUSY_CPU_SHARE = 0.25  # since the last poll: work may have only just begun


@dataclass(frozen=True)
class Usage:
    """One process's totals so far."""

    cpu_seconds: float = 0.0  # including those of children that have ended
    file_bytes: int = 0
    is_python: bool = False


class IdleTimer:
    """Counts the seconds since the job last worked. Its use is averaged over `window` seconds."""

    def __init__(self, window: float, job: Job, sampler: Sampler) -> None:
        self.seconds = 0.0
        self.last_python_exit: float | None = None  # by `time.monotonic`
        self._window = max(window, MIN_WINDOW_S)
        self._poll_interval = min(max(window / 10, MIN_POLL_S), MAX_POLL_S)
        self._job = job
        self._orphans = OrphanFinder(job)
        self._sampler = sampler
        self._last_update = time.monotonic()
        self._last_poll = self._last_update - self._poll_interval
        self._last_gpu_work: float | None = None
        self._usage: dict[psutil.Process, Usage] = {}
        self._baseline: dict[psutil.Process, Usage] = {}  # at the last sign of work
        self._is_busy = False

    @property
    def processes(self) -> list[psutil.Process]:
        return list(self._usage)

    def update(self, *, has_output: bool = False, poll_now: bool = False) -> bool:
        """Return True if the job has done something since the last call."""
        now = time.monotonic()
        elapsed = min(now - self._last_update, MAX_STEP_S)
        self._last_update = now
        if poll_now or now >= self._last_poll + self._poll_interval:
            self._poll(now)
        gpu_work = self._sampler.last_work
        if has_output or gpu_work != self._last_gpu_work or self._exceeds_idle_use():
            self.seconds = 0.0
            self._last_gpu_work = gpu_work
            self._baseline = dict(self._usage)
            return True
        if not self._is_busy:
            self.seconds += elapsed
        return False

    def is_idle_for(self, seconds: float) -> bool:
        return self.seconds >= seconds and not self._is_busy

    def _poll(self, now: float) -> None:
        earlier, self._usage = self._usage, {}
        orphans = self._orphans.find() if self.seconds else []  # the search reads all of /proc
        for process in dict.fromkeys([*earlier, *self._job.processes(), *orphans]):
            if usage := _usage_of(process):
                self._usage[process] = usage
            elif process in earlier and earlier[process].is_python:
                self.last_python_exit = now
        for process, usage in self._usage.items():
            if self._waits_in_collective(process):
                earlier[process] = self._baseline[process] = usage
        busy = BUSY_CPU_SHARE * max(now - self._last_poll, MIN_POLL_S)
        self._is_busy = any(cpu > busy for cpu, _ in self._growth_since(earlier))
        self._last_poll = now

    def _waits_in_collective(self, process: psutil.Process) -> bool:
        """Return True for a rank that waits in a collective. It spins on the CPU, but is idle."""
        pids = self._sampler.spinning_pids
        if pids is None:  # every GPU spins, and NVML's PIDs are from another namespace
            with contextlib.suppress(psutil.Error):
                return rank_and_size(process.environ()) is not None
            return False
        return process.pid in pids

    def _exceeds_idle_use(self) -> bool:
        seconds = max(self._window, self.seconds)
        return any(
            cpu > IDLE_CPU_SHARE * seconds or size > IDLE_BYTES_PER_S * seconds
            for cpu, size in self._growth_since(self._baseline)
        )

    def _growth_since(self, earlier: dict[psutil.Process, Usage]) -> list[tuple[float, int]]:
        """Return each process's added CPU seconds and file bytes."""
        pairs = ((now, earlier.get(key, Usage())) for key, now in self._usage.items())
        return [(a.cpu_seconds - b.cpu_seconds, a.file_bytes - b.file_bytes) for a, b in pairs]


def _usage_of(process: psutil.Process) -> Usage | None:
    """Return None if the process has ended."""
    size = 0
    with contextlib.suppress(psutil.Error, AttributeError):  # only Linux counts these
        counters = process.io_counters()
        size = counters.read_chars + counters.write_chars
    with contextlib.suppress(psutil.Error):
        # A main thread can end before the others, and the process then looks like a zombie.
        is_zombie = process.status() == psutil.STATUS_ZOMBIE and process.num_threads() == 1
        if process.is_running() and not is_zombie:
            command = process.cmdline()
            runs_python = bool(command) and is_python(command[0])
            return Usage(sum(process.cpu_times()[:4]), size, runs_python)
    return None
