"""One GPU's memory at the time of an event, split between the job and everyone else.

Comparing the pool that a JAX job was seen to have with the one that its variables ask for.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from logdoctor import events as ev
from logdoctor.data import pool
from logdoctor.environment.model import Gpu, GpuSample, Process, Watch
from logdoctor.events.index import EventIndex
from logdoctor.phrases import printable

AT_THE_TIME = "at the time"
MOST_HOLDERS = 3
RECENT_MOMENTS = 3
NOTABLE_SHARE = 0.04


@dataclass(frozen=True)
class Card:
    gpu: Gpu
    when: str
    total: int  # as CUDA reports it
    job: int
    others: int
    holders: tuple[Process, ...]  # the others, largest first
    job_processes: int
    saw_job: bool  # whether `job` was measured while the job ran
    is_estimate: bool = False  # whether `job` is inferred from a pool's or a context's usual size

    @property
    def free(self) -> int:
        return max(0, self.total - self.job - self.others)

    @property
    def headroom(self) -> int:
        return pool.headroom(self.gpu.capability)

    @property
    def is_shared(self) -> bool:
        return self.others > NOTABLE_SHARE * self.total

    def safe_fraction(self, processes: int | None = None) -> float:
        sharing = processes or max(1, self.job_processes)
        return pool.safe_fraction(self.total, self.others, self.headroom, sharing)


def samples_around(gpu_samples: Sequence[GpuSample], line: int) -> list[int]:
    """The positions of the last few samples before a line, nearest first, and of the next."""
    after = next(
        (n for n, moment in enumerate(gpu_samples) if moment.lines >= line), len(gpu_samples)
    )
    before = range(max(0, after - RECENT_MOMENTS), after)
    return [*reversed(before), *range(len(gpu_samples))[after : after + 1]]


def gpus_at(gpu_samples: Sequence[GpuSample], line: int) -> tuple[Gpu, ...]:
    """Of the samples around a line, the one that shows most of the job.

    A job can take its memory and die between two samples, so the nearest may show nothing of it.
    """
    around = [gpu_samples[position] for position in samples_around(gpu_samples, line)]
    return max(around, key=lambda moment: sum(gpu.held_by_job for gpu in moment.gpus)).gpus


def watched_card(gpu: Gpu, before_launch: Gpu | None) -> Card | None:
    """A process of unknown owner is no neighbour: in a container it may be the job itself."""
    if gpu.cuda_total is None or gpu.used is None:
        return None
    holders = [each for each in gpu.processes if each.owner == "other"]
    others = sum(each.used or 0 for each in holders)
    if before_launch:  # memory that no listed process accounts for, and that was there before
        listed = sum(each.used or 0 for each in before_launch.processes)
        others += max(0, (before_launch.used or 0) - listed)
    others = min(others, gpu.used)
    own = sum(each.owner == "job" for each in gpu.processes)
    job = gpu.used - others
    return Card(gpu, AT_THE_TIME, gpu.cuda_total, job, others, _by_size(holders), own, job > 0)


def static_card(gpu: Gpu, when: str, may_be_job: Callable[[int, int], bool]) -> Card | None:
    """A state seen at some other time, in which the job may or may not have been running."""
    if gpu.cuda_total is None or gpu.used is None:
        return None
    holders = list(_by_size(gpu.processes))
    largest = holders[0] if holders else Process(pid=0, used=gpu.used)
    job = 0
    if "python" in (largest.name or "python") and may_be_job(largest.used or 0, gpu.cuda_total):
        job, holders = min(largest.used or 0, gpu.used), holders[1:]
    others, has_job = gpu.used - job, job > 0
    return Card(
        gpu, when, gpu.cuda_total, job, others, tuple(holders), int(has_job), False, has_job
    )


def _by_size(processes: Sequence[Process]) -> tuple[Process, ...]:
    return tuple(sorted(processes, key=lambda each: -(each.used or 0)))


def holders_phrase(holders: Sequence[Process]) -> str:
    names = [printable(f"{each.name or 'a process'} (pid {each.pid})") for each in holders]
    hidden = len(names) - MOST_HOLDERS
    return ", ".join(names[:MOST_HOLDERS]) + (f" and {hidden} more" if hidden > 0 else "")


SAME_WITHIN = 0.03  # of the card: drivers keep different shares of it for themselves


class PoolSize(NamedTuple):
    size: int
    assumed_fraction: float | None = None  # the default, if nothing but that gives the size


def pool_size(
    log: EventIndex, asked: pool.JaxPool, total: int, card: Card | None
) -> PoolSize | None:
    if not asked.exists:
        return None
    if created := log.messages("pool_created__preallocated", "pool_created__growing"):
        return PoolSize(created[-1].size)
    size = int(min(1, asked.fraction) * total)
    if not asked.is_default:
        return PoolSize(size)
    limits = [
        each.limit for each in log.messages("pool_statistics", "pool_shortfall") if each.limit
    ]
    has_other_limit = any(abs(each - size) > SAME_WITHIN * total for each in limits)
    has_other_size = (
        card is not None
        and card.is_estimate
        and not pool.matches_pool(card.job, asked.fraction, total)
    )
    if has_other_size or (has_other_limit and not asked.grows):
        return None
    return PoolSize(size, asked.fraction)


def contradicting_fraction(
    log: EventIndex, watch: Watch, asked: pool.JaxPool, cards: Sequence[Card]
) -> float | None:
    """The fraction that the program must have set, where the probe could not see that."""
    card = max(cards, key=lambda each: each.job, default=None)
    if card is None:
        return None
    limit = _stated_limit(log, watch) or _measured_pool(log, watch, asked, card)
    if not limit:
        return None
    fraction = limit / card.total
    is_expected = abs(fraction - asked.fraction) <= SAME_WITHIN
    has_grown = asked.grows and fraction > asked.fraction
    return None if is_expected or has_grown else round(fraction, 2) or None


def _stated_limit(log: EventIndex, watch: Watch) -> int | None:
    limits = [each.limit for each in watch.holdings]  # only JAX gives one
    if not any(each.printed_by == "tensorflow" for each in log.events):
        limits += [each.limit for each in log.all(ev.PoolStatistics)]
    return next(filter(None, limits), None)


def _measured_pool(log: EventIndex, watch: Watch, asked: pool.JaxPool, card: Card) -> int | None:
    """By NVML, where nothing but a setting can have sized it."""
    if watch.is_probed or not asked.preallocates or card.job_processes > 1:
        return None
    was_refused = log.has(ev.AllocationRefused, ev.PoolShortfall)
    had_room = card.total - card.others > asked.fraction * card.total + pool.LARGEST_OVERHEAD
    # Samples can miss the pool of a job that dies at once, but XLA waits 10 s before it gives up.
    is_sampled = card.job > pool.LARGEST_OVERHEAD or log.has(ev.PoolExhausted)
    if was_refused or not (had_room and is_sampled) or card.job <= pool.GIB:
        return None
    beyond = card.job - asked.fraction * card.total
    return None if 0 <= beyond <= pool.LARGEST_OVERHEAD else card.job - pool.CONTEXT
