"""Measure a shortage in PyTorch's cache, from the sizes in its out-of-memory message."""

from dataclasses import replace

from logdoctor.analysis.gpu_memory import Card
from logdoctor.analysis.shortage import Shortage
from logdoctor.data import pool
from logdoctor.environment.model import Gpu
from logdoctor.sdk import Case, events

CONTEXT_ESTIMATE_BYTES = pool.GIB  # older messages do not give the size of the CUDA context


def measure(case: Case) -> Shortage | None:
    failures = [event for event in case.all(events.TorchOutOfMemory) if not event.is_garbled]
    if not failures:
        return None
    error = next((event for event in failures if event.total), failures[0])
    found = Shortage("", "likely", "pool", failures, requested=error.requested)
    if not error.total or error.free is None or error.allocated is None:
        return found
    reserved = error.reserved or error.allocated + (error.cached or 0)
    # In a container, the job is listed like any other process, so find it by its size.
    matching = [
        size for size in error.holders if reserved <= size <= reserved + 2 * CONTEXT_ESTIMATE_BYTES
    ]
    own = error.held_by_process or (matching[0] if matching else reserved + CONTEXT_ESTIMATE_BYTES)
    others = max(0, error.total - error.free - own)
    # The message's sizes are exact for that moment. GPU state only adds the names of the processes.
    known = case.card(error)
    card = Card(
        gpu=known.gpu if known else Gpu(index=error.device or 0),
        when="as PyTorch saw it",
        total=error.total,
        job=error.total - error.free - others,
        others=others,
        holders=known.holders if known and others else (),
        job_processes=1,
        saw_job=True,
        is_estimate=not (error.held_by_process or matching),
    )
    return replace(
        found,
        is_exact=True,
        total=error.total,
        free=error.free,
        in_use=error.allocated,
        need=error.allocated + error.requested,
        pool=reserved,
        limit=error.allowed,
        others=others,
        card=card,
    )
