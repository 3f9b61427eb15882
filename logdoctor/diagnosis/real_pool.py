"""Comparing the pool that a JAX job was seen to have with the one that its variables ask for."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from logdoctor import events as ev
from logdoctor.diagnosis.card import Card
from logdoctor.diagnosis.index import EventIndex
from logdoctor.knowledge import pool
from logdoctor.machine.model import Watch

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
    if not any(each.speaker == "tensorflow" for each in log.events):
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
