"""Measure a shortage inside the pool of XLA's allocator, which JAX and TensorFlow both use."""

from collections.abc import Iterable
from dataclasses import replace
from typing import TypeVar

from logdoctor.analysis.gpu_memory import Card
from logdoctor.analysis.shortage import Shortage
from logdoctor.data import gpus, pool
from logdoctor.environment.model import FrameworkMemory
from logdoctor.sdk import Case, events

E = TypeVar("E", bound=events.Event)

NEARLY_FULL_SHARE = 0.9  # padding and small holes always cost a pool some bytes
SIZE_TOLERANCE = 0.02  # two sizes within this share of each other count as equal
BACK_OFF_TOLERANCE = 0.002  # the allocator rounds each smaller request up to 256 bytes
MIN_SHORTFALL_SHARE = 0.4  # of the pool; on a small card this is less than the usual overhead


def measure(case: Case) -> Shortage | None:
    if case.has(events.TorchOutOfMemory):
        return None  # PyTorch's message has better figures
    raised = case.all(events.PoolExhausted)
    on_device = [event for event in raised if not event.on_host]
    if len(on_device) < len(raised):  # an error that names no allocator may then be a host error
        on_device = [event for event in on_device if event.allocator]
    was_raised = any(event.form != "allocator" for event in on_device)
    # The allocator dumps its statistics only when it has run out, so a dump alone is evidence.
    dumps = [] if raised else [event for event in case.all(events.PoolStatistics) if event.in_use]
    failures: list[events.Event] = [*on_device, *dumps]
    if not failures or (case.has(events.AutotuneFailed) and not was_raised):
        return None
    found = _collect_sizes(case, failures)
    return found if was_raised else replace(found, severity=case.severity_of(failures))


def max_pool_size(case: Case, found: Shortage) -> float:
    """Return the largest pool that fits on this card, beside other processes and the headroom."""
    sharing = max(1, found.card.job_processes) if found.card else 1
    available = (found.total or 0) - (found.others or 0)
    return available / sharing - pool.headroom(case.stack.capability)


def fits_within_limit(case: Case, found: Shortage) -> bool:
    """Return True if the memory in use plus the request was well within the pool's limit."""
    limit = found.limit or max_pool_size(case, found)
    return found.in_use is not None and (found.need or 0) <= NEARLY_FULL_SHARE * limit


def pool_after_back_off(case: Case, total: int) -> int | None:
    """Return an upper bound on JAX's pool, if the driver refused its first request.

    JAX then backs off: it asks for 10% less each time, until a request succeeds.
    """
    sizes = [event.requested for event in case.all(events.AllocationRefused)]
    if not (sizes and case.stack.pool_style == "share" and case.reserves_at_start):
        return None
    size = float(max(sizes))
    if abs(size - case.jax_pool.fraction * total) > SIZE_TOLERANCE * total:
        return None
    while any(abs(refused - size) <= SIZE_TOLERANCE * size for refused in sizes):
        size *= pool.BACK_OFF_FACTOR
    return int(size)


def may_grow(case: Case) -> bool:
    """Return True if JAX's pool can grow to the whole card. Setting a fraction would cap it."""
    settings = case.jax_pool
    # Only releases with a growing pool name the allocator in this message.
    is_recent = any(event.allocator for event in case.messages("pool_exhausted__status"))
    is_unset = settings.is_default and settings.preallocates
    return settings.grows or (is_recent and is_unset and case.jaxlib is None)


def _held_outside(
    case: Case, refusals: list[events.AllocationRefused], total: int | None
) -> int | None:
    """Return a lower bound on the memory that was in use outside the pool.

    The pool first asks for what its limit allows, and then for 10% less each time. The driver had
    less than the last size that it refused, so the difference was in use elsewhere. Return None if
    the context and libraries could account for it.
    """
    sizes = [event.requested for event in refusals if event.form == "device"]
    first = max(sizes, default=0)
    card_size = total or gpus.memory_of(case.stack.gpu) or gpus.MAX_MEMORY_BYTES
    if not pool.MAX_OVERHEAD_BYTES < first <= card_size or case.jax_pool.fraction > 1:
        return None
    last = first
    while smaller := [
        size for size in sizes if abs(size / last - pool.BACK_OFF_FACTOR) < BACK_OFF_TOLERANCE
    ]:
        last = smaller[0]
    held = first - last
    return held if held > min(pool.MAX_OVERHEAD_BYTES, MIN_SHORTFALL_SHARE * first) else None


def _last(values: Iterable[int | None]) -> int | None:
    return next((value for value in reversed(list(values)) if value is not None), None)


def _collect_sizes(case: Case, failures: list[events.Event]) -> Shortage:
    """Take each size from the best source: the log, then the probe, then an estimate."""

    def own(event_type: type[E]) -> list[E]:
        """Return the failed process's events of one type."""
        found = (event for event in case.all(event_type) if event.same_process(failures[0]))
        return sorted(found, key=lambda event: event.last_line)

    errors = [event for event in own(events.PoolExhausted) if not event.on_host]
    ordinal = _last(event.ordinal for event in errors) or 0
    card = case.card((errors or failures)[-1], ordinal)
    at_start = own(events.FreeAtStart)
    totals = [event.total for event in at_start] + [event.total for event in own(events.FreeMemory)]
    total = card.total if card else _last(totals)
    others = card.others if card else _last(event.total - event.free for event in at_start)
    statistics, shortfalls = own(events.PoolStatistics), own(events.PoolShortfall)
    probed = case.framework_memory_of(case.stack.framework_id) or FrameworkMemory("")

    limit = (
        _last(event.limit for event in statistics)
        or _last(event.limit for event in shortfalls)
        or probed.limit
        or _last(event.size for event in own(events.PoolCreated) if event.device == ordinal)
    )
    assumed_fraction = None
    if case.stack.pool_style == "share":
        if not case.jax_pool.is_capped:
            limit = None  # the asynchronous allocator reports a limit, but exceeds it
        elif total and not (limit or may_grow(case)):
            limit, assumed_fraction = case.jax_pool_size(total, card) or (None, None)

    size = (
        _last(event.pool for event in statistics)
        or _last(event.size for event in shortfalls)
        or probed.reserved
    )
    if not size and total:
        size = _estimate_pool_size(case, card, total - (others or 0), limit)

    in_use = _last(event.in_use for event in statistics)
    if in_use is None and (maps := own(events.PoolMap)) and (mapped_size := size or limit):
        in_use = int(maps[-1].used_share * mapped_size)
    if in_use is None:
        in_use = probed.peak

    requested = _last(event.size for event in errors)
    # If the memory in use is unknown, all that is certain is that the pool was too small.
    needs = [(requested or 0) + in_use if in_use is not None else max(requested or 0, size or 0)]
    needs += [event.size for event in own(events.ProgramMemory)[-1:]]
    needs += [event.reduced for event in own(events.Rematerialization)[-1:]]
    return Shortage(
        "",
        "likely",
        "pool",
        [*failures, *shortfalls],
        card=card,
        total=total,
        others=others,
        requested=requested,
        in_use=in_use,
        need=max(needs) or None,
        limit=limit,
        pool=size,
        assumed_fraction=assumed_fraction,
        held_outside=_held_outside(case, own(events.AllocationRefused), total),
    )


def _estimate_pool_size(
    case: Case, card: Card | None, available: int, limit: int | None
) -> int | None:
    """Estimate what the pool had taken. `available` is what other processes left of the card."""
    largest = max(0, available - pool.CUDA_CONTEXT_BYTES)
    is_alone = card is None or card.job_processes <= 1
    size = None
    if is_alone and case.stack.pool_style == "share" and not case.jax_pool.is_capped:
        size = largest  # without a limit, the pool grew until the driver refused
    if not size and card and is_alone and (card.saw_job or (card.is_estimate and not limit)):
        size = max(0, card.job - pool.CUDA_CONTEXT_BYTES)
        size = min(size, pool_after_back_off(case, card.total) or size)
    if not size and limit:
        size = max(0, min(limit, largest))
    return size
