"""JAX's or TensorFlow's pool ran out: the card, the cap, a neighbour, or a lack of holes?"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from typing import TypeVar

from logdoctor import events as ev
from logdoctor.diagnosis.card import NOTABLE_SHARE
from logdoctor.diagnosis.case import Case
from logdoctor.diagnosis.shortage import Shortage
from logdoctor.knowledge.pool import CONTEXT, GIB, MIB, headroom

E = TypeVar("E", bound=ev.Event)

NEARLY_FULL = 0.9  # padding and small holes always cost a pool some bytes
SCATTERED = 0.25  # the share of a pool that is free, apart from its largest hole
TINY_POOL = 600 * MIB


def pool_shortage(case: Case) -> Shortage | None:
    if case.has(ev.TorchOutOfMemory):
        return None  # that line has better figures
    raised = case.all(ev.PoolExhausted)
    on_device = [event for event in raised if not event.on_host]
    if len(on_device) < len(raised):  # then one that names no allocator may be the host's too
        on_device = [event for event in on_device if event.allocator]
    was_raised = any(event.form != "allocator" for event in on_device)
    # The allocator dumps its statistics only when it has run out, so a dump alone is evidence.
    dumps = [] if raised else [each for each in case.all(ev.PoolStatistics) if each.in_use]
    failures: list[ev.Event] = [*on_device, *dumps]
    if not failures or (case.has(ev.AutotuneFailed) and not was_raised):
        return None
    figures = _measure(case, failures)
    if not was_raised:
        figures = replace(figures, severity=case.severity_of(failures))
    return _with_card_size(case, figures) if figures.total else _from_log_alone(case, figures)


def _last(values: Iterable[int | None]) -> int | None:
    return next((value for value in reversed(list(values)) if value is not None), None)


def _measure(case: Case, failures: list[ev.Event]) -> Shortage:
    def own(event_type: type[E]) -> list[E]:
        found = (event for event in case.all(event_type) if event.same_process(failures[0]))
        return sorted(found, key=lambda event: event.last_line)

    mine = [event for event in own(ev.PoolExhausted) if not event.on_host]
    ordinal = _last(event.ordinal for event in mine) or 0
    card = case.card((mine or failures)[-1], ordinal)
    reports: list[ev.FreeMemory | ev.FreeAtStart] = [*own(ev.FreeAtStart), *own(ev.FreeMemory)]
    total = card.total if card else _last(event.total for event in reports)
    others = card.others if card else _last(e.total - e.free for e in own(ev.FreeAtStart))
    statistics, shortfalls = own(ev.PoolStatistics), own(ev.PoolShortfall)

    limit = _last(event.limit for event in statistics) or _last(e.limit for e in shortfalls)
    limit = limit or _last(e.size for e in own(ev.PoolCreated) if e.device == ordinal)
    if not limit and total and case.framework == "jax":
        limit = int(case.jax_pool.fraction * total)
    pool = _last(event.pool for event in statistics) or _last(e.size for e in shortfalls)
    if not pool and card and card.saw_job and card.job_processes <= 1:
        pool = max(0, card.job - CONTEXT)
    if not pool and limit and total:
        pool = max(0, min(limit, total - (others or 0) - CONTEXT))

    in_use = _last(event.in_use for event in statistics)
    if in_use is None and (maps := own(ev.PoolMap)) and (pool or limit):
        in_use = int(maps[-1].used_share * (pool or limit or 0))
    requested = _last(event.size for event in mine)
    # With no word on what was in use, all that is sure is that the pool was not enough.
    needs = [(requested or 0) + in_use if in_use is not None else max(requested or 0, pool or 0)]
    needs += [event.size for event in own(ev.ProgramMemory)[-1:]]
    needs += [event.reduced for event in own(ev.Rematerialization)[-1:]]
    return Shortage(
        "workload-too-large",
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
        pool=pool,
    )


def _with_card_size(case: Case, figures: Shortage) -> Shortage:
    card, total, others = figures.card, figures.total or 0, figures.others or 0
    need, requested = figures.need or 0, figures.requested or 0
    reserve = headroom(case.capability)
    sharing = max(1, card.job_processes) if card else 1
    room = (total - others) / sharing - reserve
    limit = figures.limit or room
    pool = figures.pool or limit
    is_shared = others > NOTABLE_SHARE * total

    if need > total - reserve:
        return replace(figures, confidence="certain" if need > total else "likely", alternatives=())
    if card and sharing > 1 and card.free < requested + reserve:
        return replace(figures, cause="gpu-busy", siblings=sharing, alternatives=(figures.cause,))
    if is_shared and (need > room or (pool < 0.97 * limit and _wanted_more(case, figures))):
        return replace(figures, cause="gpu-busy", alternatives=(figures.cause,))
    if figures.in_use is not None and need <= NEARLY_FULL * limit:
        return replace(figures, cause="fragmentation", alternatives=("pool-limit",))
    # TensorFlow's default limit is already about all that there is.
    if limit < (0.98 if case.framework == "jax" else 0.85) * room and need <= room:
        return replace(figures, cause="pool-limit", alternatives=(figures.cause,))
    return replace(figures, alternatives=("fragmentation",))


def _wanted_more(case: Case, figures: Shortage) -> bool:
    """Whether the pool is below its limit because the driver refused it more."""
    preallocates = case.framework == "jax" and case.jax_pool.preallocates
    return preallocates or (figures.limit or 0) - (figures.pool or 0) >= (figures.requested or 1)


def _from_log_alone(case: Case, figures: Shortage) -> Shortage:
    limit, pool, need = figures.limit, figures.pool, figures.need or 0
    too_large = (figures.cause,)
    was_refused = bool(limit and pool and figures.requested and limit - pool >= figures.requested)
    if case.all(ev.PoolShortfall) or was_refused or (limit and limit < TINY_POOL):
        return replace(figures, cause="gpu-busy", alternatives=too_large)
    is_capped = case.framework == "jax" and case.jax_pool.fraction < 0.75
    if is_capped or (case.framework != "jax" and limit in (GIB, 2 * GIB, 4 * GIB)):
        return replace(figures, cause="pool-limit", alternatives=too_large)
    maps = case.all(ev.PoolMap)
    if limit and figures.in_use is not None and figures.requested:
        is_scattered = need <= (NEARLY_FULL - 0.1) * limit
    else:
        is_scattered = (
            bool(maps) and 1 - maps[-1].used_share - maps[-1].largest_hole_share > SCATTERED
        )
    if is_scattered:
        return replace(
            figures, cause="fragmentation", confidence="possible", alternatives=too_large
        )
    rivals = ("pool-limit", "gpu-busy") if case.framework == "jax" else ("gpu-busy",)
    return replace(figures, alternatives=rivals)
