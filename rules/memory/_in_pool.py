"""Measuring a shortage inside the pool of XLA's allocator, which JAX and TensorFlow share."""

from collections.abc import Iterable
from dataclasses import replace
from typing import TypeVar

from logdoctor.analysis.shortage import Shortage
from logdoctor.data import gpus, pool
from logdoctor.environment.model import FrameworkMemory
from logdoctor.sdk import Case, events

E = TypeVar("E", bound=events.Event)

NEARLY_FULL = 0.9  # padding and small holes always cost a pool some bytes
SAME_SIZE = 0.02  # a share, within which two sizes are taken for one
ROUNDING = 0.002  # the allocator rounds each smaller request up to 256 bytes
NOTABLE_SHORTFALL = 0.4  # of a small card's pool


def measure(case: Case) -> Shortage | None:
    if case.has(events.TorchOutOfMemory):
        return None  # that line has better figures
    raised = case.all(events.PoolExhausted)
    on_device = [event for event in raised if not event.on_host]
    if len(on_device) < len(raised):  # then one that names no allocator may be the host's too
        on_device = [event for event in on_device if event.allocator]
    was_raised = any(event.form != "allocator" for event in on_device)
    # The allocator dumps its statistics only when it has run out, so a dump alone is evidence.
    dumps = [] if raised else [each for each in case.all(events.PoolStatistics) if each.in_use]
    failures: list[events.Event] = [*on_device, *dumps]
    if not failures or (case.has(events.AutotuneFailed) and not was_raised):
        return None
    found = _figures(case, failures)
    return found if was_raised else replace(found, severity=case.severity_of(failures))


def room_for_pool(case: Case, found: Shortage) -> float:
    """The largest that it could be on this card, beside the other processes."""
    sharing = max(1, found.card.job_processes) if found.card else 1
    return ((found.total or 0) - (found.others or 0)) / sharing - pool.headroom(
        case.stack.capability
    )


def has_bytes_to_spare(case: Case, found: Shortage) -> bool:
    """Whether what was in use and the request together were well within the pool's limit."""
    limit = found.limit or room_for_pool(case, found)
    return found.in_use is not None and (found.need or 0) <= NEARLY_FULL * limit


def pool_after_back_off(case: Case, total: int) -> int | None:
    """At most. Where JAX is refused its pool, it asks for a tenth less until it gets one."""
    sizes = [each.requested for each in case.all(events.AllocationRefused)]
    if not (sizes and case.stack.pool_style == "share" and case.reserves_at_start):
        return None
    size = float(max(sizes))
    if abs(size - case.jax_pool.fraction * total) > SAME_SIZE * total:
        return None
    while any(abs(each - size) <= SAME_SIZE * size for each in sizes):
        size *= pool.BACK_OFF
    return int(size)


def may_grow(case: Case) -> bool:
    """Whether JAX's pool is one that grows to the whole card, which a fraction would only cap."""
    settings = case.jax_pool
    # The release that first names the allocator in this message is also the first that grows.
    is_recent = any(event.allocator for event in case.messages("pool_exhausted__status"))
    is_unset = settings.is_default and settings.preallocates
    return settings.grows or (is_recent and is_unset and case.jaxlib is None)


def _held_outside(
    case: Case, refusals: list[events.AllocationRefused], total: int | None
) -> int | None:
    """At least. None if the context and libraries could account for it.

    The pool asks only for what its limit allows, and then for a tenth less each time. The driver
    had less than the last size that it refused, so the difference was held outside the pool.
    """
    sizes = [each.requested for each in refusals if each.form == "device"]
    first = max(sizes, default=0)
    card_size = total or gpus.memory_of(case.stack.gpu) or gpus.LARGEST
    if not pool.LARGEST_OVERHEAD < first <= card_size or case.jax_pool.fraction > 1:
        return None
    last = first
    while smaller := [each for each in sizes if abs(each / last - pool.BACK_OFF) < ROUNDING]:
        last = smaller[0]
    held = first - last
    return held if held > min(pool.LARGEST_OVERHEAD, NOTABLE_SHORTFALL * first) else None


def _last(values: Iterable[int | None]) -> int | None:
    return next((value for value in reversed(list(values)) if value is not None), None)


def _figures(case: Case, failures: list[events.Event]) -> Shortage:
    def own(event_type: type[E]) -> list[E]:
        found = (event for event in case.all(event_type) if event.same_process(failures[0]))
        return sorted(found, key=lambda event: event.last_line)

    mine = [event for event in own(events.PoolExhausted) if not event.on_host]
    ordinal = _last(event.ordinal for event in mine) or 0
    card = case.card((mine or failures)[-1], ordinal)
    at_start = own(events.FreeAtStart)
    totals = [*(each.total for each in at_start), *(each.total for each in own(events.FreeMemory))]
    total = card.total if card else _last(totals)
    others = card.others if card else _last(each.total - each.free for each in at_start)
    statistics, shortfalls = own(events.PoolStatistics), own(events.PoolShortfall)

    said = case.holding_of(case.stack.framework_id) or FrameworkMemory("")
    limit = _last(event.limit for event in statistics) or _last(e.limit for e in shortfalls)
    limit = limit or said.limit
    limit = limit or _last(e.size for e in own(events.PoolCreated) if e.device == ordinal)
    takes_share, assumed = case.stack.pool_style == "share", None
    if takes_share and not case.jax_pool.is_capped:
        limit = None  # the asynchronous allocator reports one, and goes past it
    elif takes_share and total and not (limit or may_grow(case)):
        limit, assumed = case.jax_pool_size(total, card) or (None, None)
    size = _last(event.pool for event in statistics) or _last(e.size for e in shortfalls)
    size = size or said.reserved
    is_alone = card is None or card.job_processes <= 1
    if not size and total and is_alone and takes_share and not case.jax_pool.is_capped:
        size = max(0, total - (others or 0) - pool.CONTEXT)  # only the driver can have refused it
    if not size and card and is_alone and (card.saw_job or (card.is_estimate and not limit)):
        size = max(0, card.job - pool.CONTEXT)
        size = min(size, pool_after_back_off(case, card.total) or size)
    if not size and limit and total:
        size = max(0, min(limit, total - (others or 0) - pool.CONTEXT))

    in_use = _last(event.in_use for event in statistics)
    if in_use is None and (maps := own(events.PoolMap)) and (size or limit):
        in_use = int(maps[-1].used_share * (size or limit or 0))
    in_use = said.peak if in_use is None else in_use
    requested = _last(event.size for event in mine)
    # With no word on what was in use, all that is sure is that the pool was not enough.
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
        assumed_fraction=assumed,
        held_outside=_held_outside(case, own(events.AllocationRefused), total),
    )
