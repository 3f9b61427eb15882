"""What a running job's processes and GPUs show, which alerts use to confirm its log."""

from __future__ import annotations

import contextlib
import time
from collections.abc import Mapping

import psutil

from logdoctor.data.profiles import FRAMEWORKS
from logdoctor.data.variables import VISIBLE_DEVICES
from logdoctor.environment.model import Gpu
from logdoctor.environment.probe_journal import probed_processes
from logdoctor.live.idle import IdleTimer
from logdoctor.live.processes import Job
from logdoctor.live.ranks import rank_and_size
from logdoctor.live.sampler import Sampler

IDLE_WINDOW_S = 20.0
MIN_HELPER_CPU_S = 0.25  # importing a framework takes more than this
MAX_EXIT_LEAD_S = 5.0  # a process may have ended before the worker has read its last lines
NATIVE_LIBRARIES = {"jax": b"/jaxlib/", "pytorch": b"/libtorch"}


class JobState:
    """The state of a job of which only the log is visible, such as one on another machine."""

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
        """Return a value that changes when the job computes on a GPU or gets more of its memory."""
        return None

    def gpus(self) -> list[Gpu]:
        """Return the GPUs that the job uses."""
        return []

    def lacks_driver(self) -> bool:
        return False

    def has_helpers(self) -> bool | None:
        """Return True if several processes can have written the log, or None if unknown."""
        return None

    def helper_hid_gpu(self) -> bool:
        """Return True if the GPU is hidden from a child process, but not from the main one."""
        return False

    def installed_frameworks(self) -> set[str]:
        return set()

    def loaded_frameworks(self) -> set[str]:
        return set()

    def hangs_after_failure(self, since: float) -> bool:
        """Return True if a process has failed since then, and the rest of the job is stuck."""
        return False


class LocalJobState(JobState):
    """The state of a job that runs on this machine."""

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
        return self._sampler.last_own_work, self._sampler.peak_memory

    def gpus(self) -> list[Gpu]:
        return self._sampler.gpus_in_use

    def lacks_driver(self) -> bool:
        return self._sampler.state.driver_fault is not None

    def has_helpers(self) -> bool | None:
        processes = self._job.processes()
        if len(processes) == 1:
            with contextlib.suppress(psutil.Error):
                times = processes[0].cpu_times()
                return times.children_user + times.children_system > MIN_HELPER_CPU_S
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

    def hangs_after_failure(self, since: float) -> bool:
        envs = self._environments()
        probed = probed_processes(self._probe_folder) if self._probe_folder else {}
        if any(process.has_failed and pid in envs for pid, process in probed.items()):
            return True  # it hangs while exiting
        last_exit = self._idle.last_python_exit
        has_failed = any(process.has_failed for process in probed.values())
        has_died = has_failed or (last_exit is not None and last_exit > since - MAX_EXIT_LEAD_S)
        # A script that only waits to try again has neither ranks nor a GPU.
        return has_died and (self._sampler.is_on_gpu or any(map(rank_and_size, envs.values())))

    def _environments(self) -> dict[int, dict[str, str]]:
        envs = {}
        for process in self._job.processes():
            with contextlib.suppress(psutil.Error):
                if env := process.environ():
                    envs[process.pid] = env
        return envs


def _hides_gpu(env: Mapping[str, str | None]) -> bool:
    return env.get(VISIBLE_DEVICES) in ("", "-1")
