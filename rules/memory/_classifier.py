"""Which kind of shortage it was. The kinds need opposite fixes, so only one rule may have it.

The modules below measure it, by the place where memory ran out. Each rule holds its own test.
"""

from dataclasses import replace

from logdoctor.analysis.shortage import Shortage
from logdoctor.sdk import Case

from . import (
    _at_start,
    _in_cache,
    _in_pool,
    _outside_pool,
    _reported,
    competing_pools,
    fragmentation,
    gpu_busy,
    host_oom,
    memory_leak,
    no_headroom,
    pool_limit,
    workload_too_large,
)

READS = (
    "autotune_failed",
    "constant_allocation_failed",
    "cuda_error",
    "cudnn_reason",
    "device_full",
    "free_at_start",
    "graph_failed",
    "handle_failed",
    "library_error",
    "library_unavailable",
    "machine.gpus",
    "memory_taken",
    "nccl_allocation_failed",
    "nccl_failed",
    "pool_exhausted",
    "pool_statistics",
    "stunted_pool_sign",
    "torch_out_of_memory",
)
PLACES = (
    _reported.measure,
    _at_start.context,
    _in_pool.measure,
    _at_start.stunted,
    _in_cache.measure,
    _outside_pool.measure,
    _at_start.forecast,
)
# The first that claims a shortage has it.
CLAIMS = (
    memory_leak.claim,
    workload_too_large.exceeds_card,
    competing_pools.claim,
    gpu_busy.claim,
    pool_limit.claim,
    host_oom.claim,
    fragmentation.claim,
    no_headroom.claim,
    workload_too_large.claim,
)


def classify(case: Case) -> Shortage | None:
    """Its cause is empty if memory does not explain the failure."""
    measured = filter(None, (measure(case) for measure in PLACES))
    return min(
        (_claimed(case, each) for each in measured),
        key=lambda each: (each.severity != "error", each.grade != "specific"),
        default=None,
    )


def _claimed(case: Case, found: Shortage) -> Shortage:
    found = replace(found, holding=case.holding_of(competing_pools.victim_of(case)))
    if found.cause:
        return competing_pools.claim(case, found) or found
    return next(filter(None, (claim(case, found) for claim in CLAIMS)), found)
