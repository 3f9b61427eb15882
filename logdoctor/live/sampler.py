"""Sampling the GPUs and the job's processes on time, however far behind the analysis is.

Which of a machine's GPUs are the job's, as positions in a sample.

GPU samples through a run, in bounded memory.
"""

from __future__ import annotations

import os
import threading
import time
from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from logdoctor.analysis.gpu_memory import samples_around
from logdoctor.environment.devices import visible_gpus
from logdoctor.environment.model import Gpu, GpuSample, Machine, MemorySample, Process
from logdoctor.environment.nvml import Activity, Nvml, Reading
from logdoctor.live.processes import Job
from logdoctor.live.protocol import Brief
from logdoctor.live.ranks import place_in_job

# Ranks reach their GPUs one after another. At first this is five seconds.
SAMPLES_TO_SETTLE = 50


class Focus:
    def __init__(self) -> None:
        self.in_use: set[int] = set()  # those whose work may be the job's
        self.watched: set[int] = set()  # those, and any that it may be about to use
        self._held: set[int] = set()
        self._samples_unchanged = 0

    def update(self, gpus: Sequence[Gpu], env: Mapping[str, str]) -> None:
        seen = visible_gpus(gpus, env)
        visible = {n for n, gpu in enumerate(gpus) if seen is None or gpu in seen}
        owners = [{each.owner for each in gpu.processes} for gpu in gpus]
        # A program may choose its GPUs itself, so where it is listed counts whatever `env` says.
        held = {n for n, each in enumerate(owners) if "job" in each}
        # In a container, the job is listed under a PID of the host's, or not at all.
        held |= {n for n in visible if "unknown" in owners[n]}
        self._samples_unchanged = self._samples_unchanged + 1 if held == self._held else 0
        self._held = held
        self.in_use = held or {n for n in visible if not owners[n]}
        is_settled = held and self._samples_unchanged >= SAMPLES_TO_SETTLE
        self.watched = held if is_settled else held | visible


QUICK_TICK, SLOW_TICK = 0.1, 0.5
QUICK_FOR = 120.0  # most failures come at the start
# On some cards a process query holds a lock of the whole driver for milliseconds, so the GPUs that
# are not the job's are asked only on every twentieth tick.
TICKS_A_ROUND = 20
SPINNING = 95  # percent of the time: a collective that waits keeps a kernel running
MOST_WAITING = 600  # a minute's worth, for an analysis that is behind


class Sample(NamedTuple):
    time: float
    gpus: tuple[Gpu, ...]


class Sampler:
    def __init__(self, brief: Brief, job: Job) -> None:
        self.state = Machine()
        self.before_launch: tuple[Gpu, ...] = ()
        # For each log, the samples that have yet to be placed between its lines.
        self.waiting = [deque[Sample](maxlen=MOST_WAITING) for _ in brief.sources]
        self.is_on = brief.options["gpu"] in (None, "live")
        # When one of the job's GPUs last ran a kernel, and last did more than spin without touching
        # memory, as a hung collective does. A neighbour's work counts unless NVML attributes it.
        self.last_busy: float | None = None
        self.last_memory_busy: float | None = None
        self.last_own_work: float | None = None  # that cannot have been a neighbour's
        self.most_held = 0
        # Of the latest sample:
        self.sees_activity = False  # whether it could have shown any
        self.gpus_in_use: list[Gpu] = []
        self.spinning_pids: set[int] | None = set()  # None for all ranks, whose PIDs are unknown
        self._job_processes = 0
        self._brief = brief
        self._job = job
        self._nvml = Nvml()
        self._focus = Focus()
        self._has_begun = False  # whether NVML has described the whole machine yet

    @property
    def is_on_gpu(self) -> bool:
        return self._job_processes > 0

    @property
    def last_work(self) -> float | None:
        """Among ranks, a kernel that only spins is a collective that waits."""
        return self.last_memory_busy if self._has_ranks() else self.last_busy

    def _has_ranks(self) -> bool:
        return self._job_processes > 1 or place_in_job(os.environ) is not None

    def start(self) -> None:
        self._job.search()
        if self.is_on:
            self._take_first()
        threading.Thread(target=self._tick_forever, daemon=True).start()

    def _take_first(self) -> None:
        """The job has started, but as long as it has not loaded CUDA, all memory is others'."""
        had_cuda = self._job.has_loaded_cuda()
        reading = self._nvml.poll()
        has_news = reading.is_whole or reading.machine.gpus != self.state.gpus
        self.state, self._has_begun = reading.machine, reading.is_whole
        if not (has_news and self.state.gpus):
            return
        gpus = self.state.gpus
        is_early = not (had_cuda or self._job.has_loaded_cuda())
        if is_early and self._brief.command:
            self._job.tenants_before_launch = {each.pid for gpu in gpus for each in gpu.processes}
        gpus = self._job.with_owners(gpus)
        is_listed = any(each.owner == "job" for gpu in gpus for each in gpu.processes)
        if is_early or is_listed or not self._brief.command:
            self.before_launch = self.state.gpus
        self._keep(reading)

    def _tick_forever(self) -> None:
        ticks = 0
        while True:
            time.sleep(QUICK_TICK if time.time() < self._brief.started + QUICK_FOR else SLOW_TICK)
            self._job.search()
            ticks += 1
            if self.is_on and not self._has_begun:  # without persistence mode, it takes seconds
                self._take_first()
            elif self.state.gpus:
                self._take_next(is_round=ticks % TICKS_A_ROUND == 0)

    def _take_next(self, *, is_round: bool) -> None:
        reading = self._nvml.poll(None if is_round else self._focus.watched)
        self.state = self.state.model_copy(update={"notes": reading.machine.notes})
        if reading.is_whole and reading.machine.gpus:
            self._keep(reading)
        else:
            self.sees_activity, self.spinning_pids = False, set()

    def _keep(self, reading: Reading) -> None:
        sample = Sample(time.time(), self._job.with_owners(reading.machine.gpus))
        self._focus.update(sample.gpus, self._job.env)
        self.gpus_in_use = [
            sample.gpus[n] for n in sorted(self._focus.in_use or self._focus.watched)
        ]
        users = {p.pid for gpu in self.gpus_in_use for p in gpu.processes if p.owner != "other"}
        self._job_processes = len(users)
        self.most_held = max(self.most_held, sum(gpu.held_by_job for gpu in self.gpus_in_use))
        self._note_activity(sample, reading.activity)
        for samples in self.waiting:
            samples.append(sample)

    def _note_activity(self, sample: Sample, activity: dict[int, Activity]) -> None:
        spinning: list[Process] = []
        elsewhere: list[Process] = []
        for position in self._focus.in_use:
            gpu, whole = sample.gpus[position], activity.get(position, Activity(0, 0))
            neighbours = {process.pid for process in gpu.processes if process.owner == "other"}
            own = _without(whole, neighbours)
            is_spinning = own.kernels >= SPINNING and not own.memory
            if own.kernels:
                self.last_busy = sample.time
            if (own.kernels or own.memory) and not is_spinning:
                self.last_memory_busy = sample.time
                if whole.by_pid or not neighbours:
                    self.last_own_work = sample.time
            users = (process for process in gpu.processes if process.owner != "other")
            (spinning if is_spinning and self._has_ranks() else elsewhere).extend(users)
        self.sees_activity = self._focus.in_use <= activity.keys()
        if not elsewhere and any(process.owner == "unknown" for process in spinning):
            self.spinning_pids = None
        else:
            self.spinning_pids = {p.pid for p in spinning} - {p.pid for p in elsewhere}


def _without(activity: Activity, neighbours: set[int]) -> Activity:
    if not (neighbours and activity.by_pid):
        return activity
    own = [(kernels, memory) for pid, kernels, memory in activity.by_pid if pid not in neighbours]
    return Activity(sum(kernels for kernels, _ in own), sum(memory for _, memory in own))


MOST_MOMENTS = 192
KEPT_RECENT = 16
KEPT_LINES = 12  # at each end of the log


class Timeline:
    def __init__(self) -> None:
        self.gpu_samples: list[GpuSample] = []
        self.memory_samples: list[MemorySample] = []

    def add(self, moment: GpuSample, steps: int) -> None:
        self.gpu_samples.append(moment)
        held = max((gpu.held_by_job for gpu in moment.gpus), default=0)
        if held > (self.memory_samples[-1].held if self.memory_samples else 0):
            self.memory_samples = [
                *(each for each in self.memory_samples if each.steps < steps),
                MemorySample(steps, held),
            ]
            if len(self.memory_samples) > MOST_MOMENTS:
                self.memory_samples = self.memory_samples[::2]

    @property
    def is_full(self) -> bool:
        return len(self.gpu_samples) >= MOST_MOMENTS

    def thin(self, lines: Iterable[int]) -> None:
        """Keeps the latest samples, and those around the first and last of these lines."""
        ordered = sorted(set(lines))
        kept = set(range(len(self.gpu_samples))[-KEPT_RECENT:])
        for line in {*ordered[:KEPT_LINES], *ordered[-KEPT_LINES:]}:
            kept.update(samples_around(self.gpu_samples, line))
        self.gpu_samples = [self.gpu_samples[position] for position in sorted(kept)]
