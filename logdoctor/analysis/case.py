"""All that a rule may look at: the events of one job, and its machine."""

from __future__ import annotations

import operator
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import TypeVar, cast

from packaging.version import Version

from logdoctor import events as ev
from logdoctor.analysis.gpu_memory import (
    Card,
    PoolSize,
    contradicting_fraction,
    gpus_at,
    pool_size,
    static_card,
    watched_card,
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

WHEN = {"live": "now", "snapshot": "in the snapshot", "pasted": "in the nvidia-smi output"}


class Case(EventIndex):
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
        self._derived: dict[object, object] = {}

    def narrowed_to(self, events: Sequence[Event]) -> Case:
        """The same job, with only these events for its rules to see."""
        if len(events) == len(self.events) and all(map(operator.is_, events, self.events)):
            return self
        narrowed = Case(events, self.machine, self.watch, is_preflight=self.is_preflight)
        narrowed.stack, narrowed.story = self.stack, self.story
        return narrowed

    def derived(self, analysis: Callable[[Case], T]) -> T:
        """The result of an analysis that several rules share, worked out once."""
        if analysis not in self._derived:
            self._derived[analysis] = analysis(self)
        return cast("T", self._derived[analysis])

    # How it ended

    @cached_property
    def endings(self) -> list[Event]:
        """Exceptions, crashes and fatal lines. A program may have caught an exception."""
        kinds = (ev.ExceptionRaised, ev.TracebackStarted, ev.Crashed, ev.FatalLine)
        return [event for event in self.events if isinstance(event, kinds)]

    @cached_property
    def story(self) -> Timeline:
        return Timeline(self, self.watch)

    def severity_of(self, evidence: Sequence[Event]) -> Severity:
        """For messages that a job may survive: an error only if it ended after them."""
        if not evidence:
            return "error" if self.watch.exit_status else "warning"
        return "error" if any(map(self.story.failed_after, evidence)) else "warning"

    def cell_of(self, source: str, line: int) -> int | None:
        """In a notebook, counting from 1."""
        cells = next((end.cells for end in self.all(ev.LogEnd) if end.source == source), ())
        return sum(start <= line for start, _ in cells) or None

    # Software

    @cached_property
    def stack(self) -> Stack:
        return replace(detect_stack(self, self.machine), packages=self.machine.packages)

    def version(self, package: str) -> Version | None:
        packages = self.machine.packages
        return release(packages.get(package) or packages.get(f"{package}-gpu"))

    @property
    def jaxlib(self) -> Version | None:
        return self.version("jaxlib")

    @cached_property
    def jax_pool(self) -> pool.JaxPool:
        env = dict(self.env)
        if self.has(ev.PoolMap) and not self.machine.env_is_complete:
            env.pop(ALLOCATOR, None)  # only the default allocator prints a map
        settings = pool.jax_pool(env, self.jaxlib)
        if any(event.form == "growing" for event in self.all(ev.PoolCreated)):
            settings = settings._replace(preallocates=False, grows=False)
        if fraction := self.unseen_fraction:
            return settings._replace(fraction=fraction, is_default=False, grows=False)
        return settings

    def jax_pool_size(self, total: int, card: Card | None) -> PoolSize | None:
        """None if JAX has no pool, or if the evidence contradicts the default."""
        found = pool_size(self, self.jax_pool, total, card)
        return None if found and found.assumed_fraction and self.mentions_fraction else found

    @property
    def mentions_fraction(self) -> bool:
        """Whether the job's variables are unknown, and the text gives a fraction a value."""
        return not self.machine.env_is_complete and bool(self.messages("fraction_sign"))

    @cached_property
    def unseen_fraction(self) -> float | None:
        """The share of the card that JAX's pool really had, if its variables ask for another."""
        if not (self.machine.env_is_complete and self.stack.pool_style == "share"):
            return None
        asked = pool.jax_pool(self.env, self.jaxlib)
        allocator = self.env.get(ALLOCATOR, "bfc").lower()
        if allocator not in ("bfc", "default") or UNIFIED_MEMORY in self.env:
            return None
        cards = [card for each in self.watch.gpu_samples for card in self._cards_of(each.gpus)]
        return contradicting_fraction(self, self.watch, asked, cards)

    def setting_of(self, variable: str) -> Setting | None:
        """The program's own, if the variable had its value from there."""
        made = (each for each in self.watch.settings if not each.late_for)
        return next((each for each in made if each.name == variable), None)

    def holding_of(self, framework: str | None) -> FrameworkMemory | None:
        return next((each for each in self.watch.holdings if each.framework == framework), None)

    @property
    def reserves_at_start(self) -> bool:
        """Whether the framework takes its pool at once, or may for all that is known."""
        reserves = {
            "share": self.jax_pool.preallocates,
            "everything": self.env.get(ALLOW_GROWTH) != "true",
            "cache": False,
        }
        return any(reserves[each.pool_style] for each in self.stack.candidates)

    def knows(self, variable: str) -> bool:
        """Whether the variable's value, or that it is unset, is known."""
        return self.machine.env_is_complete or variable in self.env

    # GPUs

    @property
    def hid_gpu_on_purpose(self) -> bool:
        platforms = self.env.get("JAX_PLATFORMS") or self.env.get("JAX_PLATFORM_NAME")
        asks_for_cpu = platforms == "cpu" and self.stack.may_run("jax")
        return self.env.get(VISIBLE_DEVICES) in ("", "-1") or asks_for_cpu

    @property
    def has_gpu(self) -> bool:
        """Whether anything shows that the machine has a GPU."""
        fallbacks = {event.form for event in self.all(ev.CpuFallback)}
        return bool(self.machine.gpus or self.machine.driver or fallbacks - {"none_found"})

    @property
    def lost_gpu(self) -> bool:
        """Whether the framework failed to start on the GPU, and may have used the CPU."""
        failed_init = any(event.form == "init" for event in self.all(ev.CudaError))
        return failed_init or self.has(ev.CpuFallback, ev.BackendFailed)

    @property
    def visible_gpus(self) -> list[Gpu] | None:
        """By ordinal, or None if their order cannot be told."""
        return visible_gpus(self.machine.gpus, self.env)

    def gpus(self, event: Event | None = None) -> tuple[Gpu, ...]:
        """The GPUs as they were at an event, if the job was watched."""
        if event and self.watch.gpu_samples:
            return gpus_at(self.watch.gpu_samples, event.last_line)
        return self.machine.gpus

    def cards(self, event: Event | None = None, *, job_has_started: bool = True) -> list[Card]:
        """The GPUs that the job could see, by ordinal."""
        visible = visible_gpus(self.gpus(event), self.env) or []
        cards = [self.card_of(gpu, job_has_started=job_has_started) for gpu in visible]
        return [card for card in cards if card] if all(cards) else []

    def card(self, event: Event, ordinal: int | None = None) -> Card | None:
        """The GPU that an event is about. With no ordinal: the fullest one that the job uses."""
        cards = self.cards(event)
        ordinal = event.device if ordinal is None else ordinal
        if ordinal is not None:
            return cards[ordinal] if ordinal < len(cards) else None
        return min([c for c in cards if c.job] or cards[:1], key=lambda c: c.free, default=None)

    def _cards_of(self, gpus: Sequence[Gpu]) -> list[Card]:
        return [card for card in map(self.card_of, gpus) if card]

    def card_of(self, gpu: Gpu, *, job_has_started: bool = True) -> Card | None:
        if self.watch.gpu_samples:
            earlier = (each for each in self.watch.before_launch if each.uuid == gpu.uuid)
            return watched_card(gpu, next(earlier, None))
        # People paste nvidia-smi while the job runs. The other sources come after it has ended.
        may_hold_job = job_has_started and self.machine.origin == "pasted"
        when = WHEN.get(self.machine.origin, "")
        return static_card(gpu, when, lambda *sizes: may_hold_job and self.looks_like_pool(*sizes))

    def looks_like_pool(self, used: int, total: int) -> bool:
        if self.stack.pool_style == "everything":
            return used > total - pool.LARGEST_OVERHEAD
        fractions = [self.jax_pool.fraction]
        if self.jax_pool.is_default and self.jaxlib is None:
            fractions.append(pool.OLD_DEFAULT_FRACTION)
        return any(pool.matches_pool(used, fraction, total) for fraction in fractions)
