"""Sample the GPUs, and keep the samples of a whole run in bounded memory.

Sampling runs in a thread, so that it is on time even if the analysis is behind.
"""

from __future__ import annotations

import os
import threading
import time
from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from logdoctor.analysis.gpu_memory import samples_around
from logdoctor.environment.devices import visible_gpus
from logdoctor.environment.model import Gpu, GpuSample, Machine, MemorySample, Process
from logdoctor.environment.nvml import Activity, Nvml, Reading
from logdoctor.live.processes import Job
from logdoctor.live.protocol import WorkerConfig
from logdoctor.live.ranks import rank_and_size

FAST_INTERVAL_S, SLOW_INTERVAL_S = 0.1, 0.5
FAST_PHASE_S = 120.0  # most failures come at the start
# On some cards a process query holds a lock of the whole driver for milliseconds, so GPUs that are
# not the job's are sampled only once in this many ticks.
TICKS_PER_FULL_SAMPLE = 20
MIN_SPINNING_PERCENT = 95  # of the time: a collective that waits keeps a kernel running
MAX_QUEUED_SAMPLES = 600  # a minute's worth, for an analysis that is behind
# Ranks reach their GPUs one after another, so wait this long (at first 5 s) before narrowing down.
SAMPLES_TO_SETTLE = 50

MAX_SAMPLES = 192
KEPT_RECENT_SAMPLES = 16
KEPT_LINES = 12  # problem lines at each end of the log whose samples are kept


@dataclass(frozen=True)
class Sample:
    time: float
    gpus: tuple[Gpu, ...]


class Sampler:
    """Polls NVML, queues the samples for each log, and tracks when the job last used a GPU."""

    def __init__(self, config: WorkerConfig, job: Job) -> None:
        self.state = Machine()
        self.before_launch: tuple[Gpu, ...] = ()
        # For each log, the samples that have yet to be placed between its lines.
        self.waiting = [deque[Sample](maxlen=MAX_QUEUED_SAMPLES) for _ in config.sources]
        self.is_enabled = config.options["gpu"] in (None, "live")
        # When one of the job's GPUs last ran a kernel, and when it last did more than spin without
        # touching memory, as a hung collective does. A neighbour's work counts as the job's unless
        # NVML attributes it.
        self.last_busy: float | None = None
        self.last_memory_busy: float | None = None
        self.last_own_work: float | None = None  # work that cannot have been a neighbour's
        self.peak_memory = 0  # bytes
        # From the latest sample:
        self.sees_activity = False  # whether NVML reports utilisation
        self.gpus_in_use: list[Gpu] = []
        self.spinning_pids: set[int] | None = set()  # None: all ranks spin, but PIDs are unknown
        self._job_process_count = 0
        self._config = config
        self._job = job
        self._nvml = Nvml()
        self._selection = GpuSelection()
        self._has_first_sample = False  # whether NVML has described the whole machine yet

    @property
    def is_on_gpu(self) -> bool:
        return self._job_process_count > 0

    @property
    def last_work(self) -> float | None:
        """When the job last worked on a GPU. With several ranks, spinning is only waiting."""
        return self.last_memory_busy if self._has_ranks() else self.last_busy

    def start(self) -> None:
        self._job.find_interpreter()
        if self.is_enabled:
            self._sample_first()
        threading.Thread(target=self._tick_forever, daemon=True).start()

    def _has_ranks(self) -> bool:
        return self._job_process_count > 1 or rank_and_size(os.environ) is not None

    def _sample_first(self) -> None:
        """Record the state before launch: until the job loads CUDA, all used memory is others'."""
        had_cuda = self._job.has_loaded_cuda()
        reading = self._nvml.poll()
        has_changed = reading.is_complete or reading.machine.gpus != self.state.gpus
        self.state, self._has_first_sample = reading.machine, reading.is_complete
        if not (has_changed and self.state.gpus):
            return
        gpus = self.state.gpus
        is_early = not (had_cuda or self._job.has_loaded_cuda())
        if is_early and self._config.command:
            self._job.tenants_before_launch = {p.pid for gpu in gpus for p in gpu.processes}
        gpus = self._job.with_owners(gpus)
        is_listed = any(process.owner == "job" for gpu in gpus for process in gpu.processes)
        if is_early or is_listed or not self._config.command:
            self.before_launch = self.state.gpus
        self._record(reading)

    def _tick_forever(self) -> None:
        ticks = 0
        while True:
            is_early = time.time() < self._config.started + FAST_PHASE_S
            time.sleep(FAST_INTERVAL_S if is_early else SLOW_INTERVAL_S)
            self._job.find_interpreter()
            ticks += 1
            # Without persistence mode, NVML can take seconds to give its first answer.
            if self.is_enabled and not self._has_first_sample:
                self._sample_first()
            elif self.state.gpus:
                self._sample_next(all_gpus=ticks % TICKS_PER_FULL_SAMPLE == 0)

    def _sample_next(self, *, all_gpus: bool) -> None:
        reading = self._nvml.poll(None if all_gpus else self._selection.watched)
        self.state = self.state.model_copy(update={"notes": reading.machine.notes})
        if reading.is_complete and reading.machine.gpus:
            self._record(reading)
        else:
            self.sees_activity, self.spinning_pids = False, set()

    def _record(self, reading: Reading) -> None:
        sample = Sample(time.time(), self._job.with_owners(reading.machine.gpus))
        self._selection.update(sample.gpus, self._job.env)
        self.gpus_in_use = [
            sample.gpus[n] for n in sorted(self._selection.in_use or self._selection.watched)
        ]
        users = {p.pid for gpu in self.gpus_in_use for p in gpu.processes if p.owner != "other"}
        self._job_process_count = len(users)
        self.peak_memory = max(self.peak_memory, sum(gpu.held_by_job for gpu in self.gpus_in_use))
        self._record_activity(sample, reading.activity)
        for samples in self.waiting:
            samples.append(sample)

    def _record_activity(self, sample: Sample, activity: dict[int, Activity]) -> None:
        spinning: list[Process] = []
        not_spinning: list[Process] = []
        for position in self._selection.in_use:
            gpu, total = sample.gpus[position], activity.get(position, Activity(0, 0))
            neighbours = {process.pid for process in gpu.processes if process.owner == "other"}
            own = _without_other_jobs(total, neighbours)
            is_spinning = own.kernels >= MIN_SPINNING_PERCENT and not own.memory
            if own.kernels:
                self.last_busy = sample.time
            if (own.kernels or own.memory) and not is_spinning:
                self.last_memory_busy = sample.time
                if total.by_pid or not neighbours:
                    self.last_own_work = sample.time
            users = (process for process in gpu.processes if process.owner != "other")
            if is_spinning and self._has_ranks():
                spinning += users
            else:
                not_spinning += users
        self.sees_activity = self._selection.in_use <= activity.keys()
        if not not_spinning and any(process.owner == "unknown" for process in spinning):
            self.spinning_pids = None
        else:
            self.spinning_pids = {p.pid for p in spinning} - {p.pid for p in not_spinning}


class GpuSelection:
    """Decides which GPUs are the job's. Each is given by its position in a sample."""

    def __init__(self) -> None:
        self.in_use: set[int] = set()  # GPUs whose work may be the job's
        self.watched: set[int] = set()  # those, and any that it may be about to use
        self._held: set[int] = set()
        self._samples_unchanged = 0

    def update(self, gpus: Sequence[Gpu], env: Mapping[str, str]) -> None:
        seen = visible_gpus(gpus, env)
        visible = {n for n, gpu in enumerate(gpus) if seen is None or gpu in seen}
        owners = [{process.owner for process in gpu.processes} for gpu in gpus]
        # A program may choose its GPUs itself, so NVML's process list overrides `env`.
        held = {n for n in range(len(gpus)) if "job" in owners[n]}
        # In a container, the job is listed under a PID of the host's, or not at all.
        held |= {n for n in visible if "unknown" in owners[n]}
        self._samples_unchanged = self._samples_unchanged + 1 if held == self._held else 0
        self._held = held
        self.in_use = held or {n for n in visible if not owners[n]}
        is_settled = held and self._samples_unchanged >= SAMPLES_TO_SETTLE
        self.watched = held if is_settled else held | visible


def _without_other_jobs(activity: Activity, neighbours: set[int]) -> Activity:
    if not (neighbours and activity.by_pid):
        return activity
    own = [(kernels, memory) for pid, kernels, memory in activity.by_pid if pid not in neighbours]
    return Activity(sum(kernels for kernels, _ in own), sum(memory for _, memory in own))


class GpuSampleHistory:
    """GPU samples by log line, and the job's peak memory by training step."""

    def __init__(self) -> None:
        self.gpu_samples: list[GpuSample] = []
        self.memory_samples: list[MemorySample] = []

    def add(self, sample: GpuSample, steps: int) -> None:
        self.gpu_samples.append(sample)
        held = max((gpu.held_by_job for gpu in sample.gpus), default=0)
        if held > (self.memory_samples[-1].held if self.memory_samples else 0):
            earlier = [peak for peak in self.memory_samples if peak.steps < steps]
            self.memory_samples = [*earlier, MemorySample(steps, held)]
            if len(self.memory_samples) > MAX_SAMPLES:
                self.memory_samples = self.memory_samples[::2]

    @property
    def is_full(self) -> bool:
        return len(self.gpu_samples) >= MAX_SAMPLES

    def prune(self, lines: Iterable[int]) -> None:
        """Keep only the latest samples, and those around the first and last of these lines."""
        ordered = sorted(set(lines))
        kept = set(range(len(self.gpu_samples))[-KEPT_RECENT_SAMPLES:])
        for line in {*ordered[:KEPT_LINES], *ordered[-KEPT_LINES:]}:
            kept.update(samples_around(self.gpu_samples, line))
        self.gpu_samples = [self.gpu_samples[position] for position in sorted(kept)]
