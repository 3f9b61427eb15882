"""How long a job has shown no sign of work: no output, and no use of a CPU, a GPU or files.

What a running job's processes and GPUs show, for deciding whether to believe its log.
"""

from __future__ import annotations

import contextlib
import time
from collections.abc import Mapping
from typing import NamedTuple

import psutil

from logdoctor.data.profiles import FRAMEWORKS
from logdoctor.data.variables import VISIBLE_DEVICES
from logdoctor.environment.model import Gpu
from logdoctor.environment.probe_journal import probed_processes
from logdoctor.live.processes import Job, Orphans
from logdoctor.live.ranks import place_in_job
from logdoctor.live.sampler import Sampler
from logdoctor.probe.injection import is_python

MAX_TURN_S = 1.0  # after a longer one logdoctor was suspended, and the job with it
MIN_POLL_S, MAX_POLL_S = 0.25, 2.0
# Averages of one process. Watchdogs, heartbeats and metrics threads stay below them.
IDLE_CPU_SHARE = 0.02
IDLE_BYTES_PER_S = 100 << 10
MIN_WINDOW_S = 2.5  # the kernel counts CPU time in hundredths of a second
BUSY_CPU_SHARE = 0.25  # since the last poll: work may have only just begun


class Usage(NamedTuple):
    cpu_seconds: float  # with those of children that have ended
    file_bytes: int
    is_python: bool


class IdleTimer:
    """`window` is the time over which a process's use is averaged."""

    def __init__(self, window: float, job: Job, sampler: Sampler) -> None:
        self.seconds = 0.0
        self.last_python_exit: float | None = None  # by `time.monotonic`
        self._window = max(window, MIN_WINDOW_S)
        self._poll_every = min(max(window / 10, MIN_POLL_S), MAX_POLL_S)
        self._job = job
        self._orphans = Orphans(job)
        self._sampler = sampler
        self._last_update = time.monotonic()
        self._last_poll = self._last_update - self._poll_every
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
        turn, self._last_update = min(now - self._last_update, MAX_TURN_S), now
        if poll_now or now >= self._last_poll + self._poll_every:
            self._poll(now)
        gpu_work = self._sampler.last_work
        if has_output or gpu_work != self._last_gpu_work or self._exceeds_idle_use():
            self.seconds, self._last_gpu_work, self._baseline = 0.0, gpu_work, dict(self._usage)
            return True
        if not self._is_busy:
            self.seconds += turn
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
        """Such a rank spins on the CPU as well."""
        pids = self._sampler.spinning_pids
        if pids is None:  # every GPU spins, and NVML's PIDs are from another namespace
            with contextlib.suppress(psutil.Error):
                return place_in_job(process.environ()) is not None
        return process.pid in (pids or ())

    def _exceeds_idle_use(self) -> bool:
        seconds = max(self._window, self.seconds)
        return any(
            cpu > IDLE_CPU_SHARE * seconds or size > IDLE_BYTES_PER_S * seconds
            for cpu, size in self._growth_since(self._baseline)
        )

    def _growth_since(self, earlier: dict[psutil.Process, Usage]) -> list[tuple[float, int]]:
        pairs = ((now, earlier.get(key, Usage(0, 0, False))) for key, now in self._usage.items())
        return [(a.cpu_seconds - b.cpu_seconds, a.file_bytes - b.file_bytes) for a, b in pairs]


def _usage_of(process: psutil.Process) -> Usage | None:
    """None if it has ended."""
    size = 0
    with contextlib.suppress(psutil.Error, AttributeError):  # only Linux counts these
        counters = process.io_counters()
        size = counters.read_chars + counters.write_chars
    with contextlib.suppress(psutil.Error):
        # A main thread can end before the others, and the process then looks like a zombie.
        is_zombie = process.status() == psutil.STATUS_ZOMBIE and process.num_threads() == 1
        if process.is_running() and not is_zombie:
            words = process.cmdline()
            return Usage(sum(process.cpu_times()[:4]), size, bool(words) and is_python(words[0]))
    return None


IDLE_WINDOW_S = 20.0
HELPER_CPU_S = 0.25  # importing a framework takes more than this
EXIT_LEAD_S = 5.0  # a process may have ended before the analysis has read its last lines
NATIVE_LIBRARIES = {"jax": b"/jaxlib/", "pytorch": b"/libtorch"}


class JobState:
    """A job of which only the log can be seen, such as one on another machine."""

    def __init__(self) -> None:
        self._last_output = time.monotonic()

    def update(self, *, has_output: bool) -> None:
        if has_output:
            self._last_output = time.monotonic()

    def is_idle_for(self, seconds: float) -> bool:
        return time.monotonic() >= self._last_output + seconds

    def holds_gpu(self) -> bool:
        return False

    def gpu_progress(self) -> object:
        """A value that changes when the job computes on a GPU or gets more of its memory."""
        return None

    def gpus(self) -> list[Gpu]:
        """Those that the job uses."""
        return []

    def lacks_driver(self) -> bool:
        return False

    def has_helpers(self) -> bool | None:
        """Whether more than one process can have written the log. None if unknown."""
        return None

    def helper_hid_gpu(self) -> bool:
        return False

    def installed_frameworks(self) -> set[str]:
        return set()

    def loaded_frameworks(self) -> set[str]:
        return set()

    def outlasts_dead_process(self, since: float) -> bool:
        """Whether a process has failed since then, and the job is still holding on."""
        return False


class LocalJobState(JobState):
    def __init__(self, job: Job, sampler: Sampler, probe_folder: str | None) -> None:
        super().__init__()
        self._job = job
        self._sampler = sampler
        self._probe_folder = probe_folder
        self._idle = IdleTimer(IDLE_WINDOW_S, job, sampler)

    def update(self, *, has_output: bool) -> None:
        self._idle.update(has_output=has_output)

    def is_idle_for(self, seconds: float) -> bool:
        return self._idle.is_idle_for(seconds)

    def holds_gpu(self) -> bool:
        return self._sampler.is_on_gpu

    def gpu_progress(self) -> object:
        return self._sampler.last_own_work, self._sampler.most_held

    def gpus(self) -> list[Gpu]:
        return self._sampler.gpus_in_use

    def lacks_driver(self) -> bool:
        return self._sampler.state.driver_fault is not None

    def has_helpers(self) -> bool | None:
        processes = self._job.processes()
        if len(processes) == 1:
            with contextlib.suppress(psutil.Error):
                times = processes[0].cpu_times()
                return times.children_user + times.children_system > HELPER_CPU_S
        return True if processes else None

    def helper_hid_gpu(self) -> bool:
        envs = self._environments()
        hiding = {pid for pid, env in envs.items() if _hides_gpu(env)}
        if self._probe_folder:
            probed = probed_processes(self._probe_folder)
            hiding |= {pid for pid, process in probed.items() if _hides_gpu(process.env)}
        return bool(hiding) and hiding.isdisjoint(self._job.roots)

    def installed_frameworks(self) -> set[str]:
        packages = self._job.facts().get("packages", {})
        return {name for name, known in FRAMEWORKS.items() if packages.keys() & known.packages}

    def loaded_frameworks(self) -> set[str]:
        return {name for name, path in NATIVE_LIBRARIES.items() if self._job.has_loaded(path)}

    def outlasts_dead_process(self, since: float) -> bool:
        """A script that only waits to try again has neither ranks nor a GPU."""
        envs = self._environments()
        probed = probed_processes(self._probe_folder) if self._probe_folder else {}
        if any(process.has_failed and pid in envs for pid, process in probed.items()):
            return True  # it hangs on its way out
        last_exit = self._idle.last_python_exit
        has_failed = any(process.has_failed for process in probed.values())
        has_died = has_failed or (last_exit is not None and last_exit > since - EXIT_LEAD_S)
        return has_died and (self._sampler.is_on_gpu or any(map(place_in_job, envs.values())))

    def _environments(self) -> dict[int, dict[str, str]]:
        envs = {}
        for process in self._job.processes():
            with contextlib.suppress(psutil.Error):
                if env := process.environ():
                    envs[process.pid] = env
        return envs


def _hides_gpu(env: Mapping[str, str | None]) -> bool:
    return env.get(VISIBLE_DEVICES) in ("", "-1")
