"""The figures of a shortage of GPU memory, from which the memory rules tell its kinds apart."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from logdoctor.analysis.gpu_memory import AT_THE_TIME, Card
from logdoctor.analysis.verdict import Advice, Grade, Verdict
from logdoctor.data.pool import LARGEST_OVERHEAD
from logdoctor.environment.model import ArrayGroup, FrameworkMemory
from logdoctor.events import Event
from logdoctor.phrases import size
from logdoctor.report import Confidence, Severity

# Warnings that a real shortage makes beside the point.
FORERUNNERS = ("allocator-retry", "preallocated-pool")
FORERUNNERS_IN_POOL = ("remat-pressure", "autotune-scratch")
NOTABLE_SHARE = 0.01  # of the memory in use
ROUNDING = 0.01  # a log gives a size to three digits


@dataclass(frozen=True)
class Shortage:
    """Sizes are bytes, and `need` is a lower bound. `cause` is empty until a rule claims it."""

    cause: str
    confidence: Confidence
    place: Literal["context", "start", "pool", "outside", "forecast"]
    evidence: Sequence[Event]
    severity: Severity = "error"
    grade: Grade = "specific"
    alternatives: Sequence[str] = ()
    card: Card | None = None
    total: int | None = None
    requested: int | None = None
    in_use: int | None = None
    need: int | None = None
    limit: int | None = None
    pool: int | None = None
    free: int | None = None
    others: int | None = None
    siblings: int = 0  # the job's own processes on the GPU, if they are what fills it
    library: str | None = None
    holding: FrameworkMemory | None = None  # what the failed framework said of its memory
    is_exact: bool = False  # the message itself gave all the figures, as PyTorch's does
    assumed_fraction: float | None = None  # JAX's default, if the figures rest on it
    held_outside: int | None = None  # at least, beside the pool, by what the driver refused

    def named(
        self,
        cause: str,
        confidence: Confidence = "likely",
        alternatives: Sequence[str] = (),
        **changes: Any,
    ) -> Shortage:
        return replace(
            self, cause=cause, confidence=confidence, alternatives=alternatives, **changes
        )

    def verdict(self, *fixes: Advice | None, **facts: object) -> Verdict:
        """A fact called `wording` is also the verdict's."""
        wording = facts.get("wording")
        return Verdict(
            self.severity,
            self.confidence,
            self.evidence,
            fixes,
            alternatives=self.alternatives,
            grade=self.grade,
            explains=FORERUNNERS + FORERUNNERS_IN_POOL * (self.grade == "specific"),
            card=None if self._is_sample_stale else self.card,
            requested=self.requested,
            facts={"shortage": self, **facts},
            wording=wording if isinstance(wording, str) else None,
            details=_listing(self.arrays),
        )

    @property
    def _is_sample_stale(self) -> bool:
        """A job can fill the card and fail between two samples. Its own figures say more."""
        if self.card is None or self.card.when != AT_THE_TIME:
            return False
        held = self.in_use or min(self.pool or 0, (self.need or 0) - (self.requested or 0))
        had_less_free = self.free is not None and self.free + LARGEST_OVERHEAD < self.card.free
        return had_less_free or held > self.card.job + LARGEST_OVERHEAD

    @property
    def arrays(self) -> list[ArrayGroup]:
        """The largest groups of live ones. JAX also lists the array that it failed to make."""
        if self.holding is None:
            return []
        groups, in_use = list(self.holding.arrays), self.holding.in_use or 0
        if sum(each.total for each in groups) > in_use:
            groups = [_without_failed(each, self.requested) for each in groups]
        smallest = NOTABLE_SHARE * (self.holding.peak or in_use)
        real = [each for each in groups if smallest <= each.total <= in_use]
        return sorted((each for each in real if each.total), key=lambda each: -each.total)


def _without_failed(group: ArrayGroup, requested: int | None) -> ArrayGroup:
    is_failed = requested and abs(group.size - requested) <= ROUNDING * requested
    return group._replace(number=group.number - 1) if is_failed else group


def _listing(groups: Sequence[ArrayGroup]) -> list[str]:
    rows = [
        f"{size(each.total):>11}  {each.number:>6,} of {each.dtype}{list(each.shape)}"
        for each in groups
    ]
    return ["The largest arrays that were still alive after the failure:", *rows] if rows else []
