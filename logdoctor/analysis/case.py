"""`Case`: everything that a rule may look at."""

from __future__ import annotations

import operator
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import TypeVar, cast

from packaging.version import Version

from logdoctor import events as ev
from logdoctor.analysis.gpu_memory import (
    WHEN_BY_ORIGIN,
    Card,
    PoolSize,
    card_at_unknown_time,
    card_during_run,
    contradicting_fraction,
    gpus_at,
    pool_size,
)
from logdoctor.data import pool
from logdoctor.data.variables import (
    ALLOCATOR,
    ALLOW_GROWTH,
    UNIFIED_MEMORY,
    VISIBLE_DEVICES,
)
from logdoctor.data.versions import release
from logdoctor.environment.detect import detect_stack
from logdoctor.environment.devices import visible_gpus
from logdoctor.environment.model import FrameworkMemory, Gpu, Machine, Setting, Watch
from logdoctor.environment.stack import Stack
from logdoctor.events import Event
from logdoctor.events.index import EventIndex
from logdoctor.report import Severity
from logdoctor.runs.timeline import Timeline

T = TypeVar("T")


class Case(EventIndex):
    """The events of a job's last run, the state of its machine, and what was seen while it ran."""

    def __init__(
        self,
        events: Sequence[Event],
        machine: Machine,
        watch: Watch | None = None,
        *,
        is_preflight: bool = False,
    ) -> None:
        super().__init__(events)
        self.machine = machine
        self.watch = watch or Watch.model_construct()  # which spares building its validator
        self.is_preflight = is_preflight  # no job has run: `logdoctor env`
        self.env: Mapping[str, str] = machine.env
        self._cache: dict[object, object] = {}

    def narrowed_to(self, events: Sequence[Event]) -> Case:
        """Return a case with only these events, but the same stack and timeline."""
        if len(events) == len(self.events) and all(map(operator.is_, events, self.events)):
            return self
        narrowed = Case(events, self.machine, self.watch, is_preflight=self.is_preflight)
        narrowed.stack, narrowed.story = self.stack, self.story
        return narrowed

    def cached(self, analysis: Callable[[Case], T]) -> T:
        """Return `analysis(self)`, computed only once for all the rules that share it."""
        if analysis not in self._cache:
            self._cache[analysis] = analysis(self)
        return cast("T", self._cache[analysis])

    # How the run ended

    @cached_property
    def story(self) -> Timeline:
        return Timeline(self, self.watch)

    def severity_of(self, evidence: Sequence[Event]) -> Severity:
        """Return "error" if the job failed after these messages, and otherwise "warning"."""
        if not evidence:
            return "error" if self.watch.exit_status else "warning"
        return "error" if any(map(self.story.failed_after, evidence)) else "warning"

    def cell_of(self, source: str, line: int) -> int | None:
        """Return the number of the line's notebook cell, from 1. None if it is not a notebook."""
        cells = next((end.cells for end in self.all(ev.LogEnd) if end.source == source), ())
        return sum(start <= line for start, _ in cells) or None

    # Software

    @cached_property
    def stack(self) -> Stack:
        return detect_stack(self, self.machine)

    def version(self, package: str) -> Version | None:
        packages = self.machine.packages
        return release(packages.get(package) or packages.get(f"{package}-gpu"))

    @property
    def jaxlib(self) -> Version | None:
        return self.version("jaxlib")

    @cached_property
    def jax_pool(self) -> pool.JaxPool:
        """JAX's pool settings: from its variables, corrected by what the log and NVML show."""
        env = dict(self.env)
        if self.has(ev.PoolMap) and not self.machine.env_is_complete:
            env.pop(ALLOCATOR, None)  # only the default allocator prints a map
        settings = pool.jax_pool(env, self.jaxlib)
        if any(event.form == "growing" for event in self.all(ev.PoolCreated)):
            settings = settings._replace(preallocates=False, grows=False)
        if fraction := self.observed_pool_fraction:
            return settings._replace(fraction=fraction, is_default=False, grows=False)
        return settings

    def jax_pool_size(self, total: int, card: Card | None) -> PoolSize | None:
        """Return the pool's size, or None if there is none or the evidence contradicts it."""
        found = pool_size(self, self.jax_pool, total, card)
        return None if found and found.assumed_fraction and self.mentions_fraction else found

    @property
    def mentions_fraction(self) -> bool:
        """True if the job's variables are unknown, but the log mentions a memory fraction."""
        return not self.machine.env_is_complete and bool(self.messages("fraction_sign"))

    @cached_property
    def observed_pool_fraction(self) -> float | None:
        """The fraction of the GPU that JAX's pool really had, if its variables ask for another."""
        if not (self.machine.env_is_complete and self.stack.pool_style == "share"):
            return None
        asked = pool.jax_pool(self.env, self.jaxlib)
        allocator = self.env.get(ALLOCATOR, "bfc").lower()
        if allocator not in ("bfc", "default") or UNIFIED_MEMORY in self.env:
            return None
        gpus = (gpu for sample in self.watch.gpu_samples for gpu in sample.gpus)
        cards = [card for card in map(self.card_of, gpus) if card]
        return contradicting_fraction(self, self.watch, asked, cards)

    def setting_of(self, variable: str) -> Setting | None:
        """Return the program's own assignment to the variable, if it was made in time to count."""
        in_time = (setting for setting in self.watch.settings if not setting.already_read_by)
        return next((setting for setting in in_time if setting.name == variable), None)

    def framework_memory_of(self, framework: str | None) -> FrameworkMemory | None:
        """Return what the framework itself reported about its GPU memory."""
        return next((held for held in self.watch.holdings if held.framework == framework), None)

    @property
    def reserves_at_start(self) -> bool:
        """True if the framework preallocates its pool, or if that is unknown."""
        reserves = {
            "share": self.jax_pool.preallocates,
            "everything": self.env.get(ALLOW_GROWTH) != "true",
            "cache": False,
        }
        return any(reserves[framework.pool_style] for framework in self.stack.candidates)

    def knows(self, variable: str) -> bool:
        """Return True if the variable's value is known, or it is known to be unset."""
        return self.machine.env_is_complete or variable in self.env

    # GPUs

    @property
    def hid_gpu_on_purpose(self) -> bool:
        platforms = self.env.get("JAX_PLATFORMS") or self.env.get("JAX_PLATFORM_NAME")
        asks_for_cpu = platforms == "cpu" and self.stack.may_run("jax")
        return self.env.get(VISIBLE_DEVICES) in ("", "-1") or asks_for_cpu

    @property
    def has_gpu(self) -> bool:
        """True if anything shows that the machine has a GPU."""
        fallbacks = {event.form for event in self.all(ev.CpuFallback)}
        return bool(self.machine.gpus or self.machine.driver or fallbacks - {"none_found"})

    @cached_property
    def lost_gpu(self) -> bool:
        """True if the framework failed to start on the GPU, and may have used the CPU."""
        failed_init = any(event.form == "init" for event in self.all(ev.CudaError))
        return failed_init or self.has(ev.CpuFallback, ev.BackendFailed)

    @property
    def visible_gpus(self) -> list[Gpu] | None:
        """The GPUs that the job can see, by CUDA ordinal. None if their order is unknown."""
        return visible_gpus(self.machine.gpus, self.env)

    def gpus(self, event: Event | None = None) -> tuple[Gpu, ...]:
        """Return the GPUs' state: at the time of the event, if the job was watched."""
        if event and self.watch.gpu_samples:
            return gpus_at(self.watch.gpu_samples, event.last_line)
        return self.machine.gpus

    def cards(self, event: Event | None = None, *, job_has_started: bool = True) -> list[Card]:
        """Return the memory of each visible GPU by CUDA ordinal, or nothing if one is unknown."""
        visible = visible_gpus(self.gpus(event), self.env) or []
        cards = [self.card_of(gpu, job_has_started=job_has_started) for gpu in visible]
        return [card for card in cards if card] if all(cards) else []

    def card(self, event: Event, ordinal: int | None = None) -> Card | None:
        """Return the memory of the event's GPU. If it names none, use the job's fullest one."""
        cards = self.cards(event)
        ordinal = event.device if ordinal is None else ordinal
        if ordinal is not None:
            return cards[ordinal] if ordinal < len(cards) else None
        in_use = [card for card in cards if card.job]
        return min(in_use or cards[:1], key=lambda card: card.free, default=None)

    def card_of(self, gpu: Gpu, *, job_has_started: bool = True) -> Card | None:
        """Split a GPU's memory between this job and others. None if its memory is unknown."""
        if self.watch.gpu_samples:
            earlier = (other for other in self.watch.before_launch if other.uuid == gpu.uuid)
            return card_during_run(gpu, next(earlier, None))
        # People paste nvidia-smi while the job runs. The other sources come after it has ended.
        may_hold_job = job_has_started and self.machine.origin == "pasted"
        when = WHEN_BY_ORIGIN.get(self.machine.origin, "")
        return card_at_unknown_time(
            gpu, when, lambda used, total: may_hold_job and self._looks_like_pool(used, total)
        )

    def _looks_like_pool(self, used: int, total: int) -> bool:
        """Return True if a process's memory is about what this job would preallocate."""
        if self.stack.pool_style == "everything":
            return used > total - pool.MAX_OVERHEAD_BYTES
        fractions = [self.jax_pool.fraction]
        if self.jax_pool.is_default and self.jaxlib is None:
            fractions.append(pool.OLD_DEFAULT_FRACTION)
        return any(pool.matches_pool(used, fraction, total) for fraction in fractions)
