"""Decide why a job ran out of GPU memory. The causes need opposite fixes, so only one may fire.

Terms used in this folder:

- A *card* is one GPU's memory at one moment, split between the job and other processes.
- A *pool* is the memory that a framework takes from the driver and divides among its arrays. The
  CUDA context and libraries such as cuBLAS need memory *outside* it, called *headroom*.
  `stack.pool_style` says how the pool is sized: JAX takes a fixed "share" of the card, and
  TensorFlow takes "everything" that is free.
- A *cache* is PyTorch's style of pool. It starts empty, grows on demand, and keeps freed blocks.
- A *shortage* (`Shortage`) is one failure to get memory, with whatever sizes are known. Its `place`
  is where memory ran out: "context" or "start" (before there was a pool), "pool" (which includes a
  cache), "outside", or "forecast" (no job has run, and `logdoctor env` predicts it).
- A rule's `claim(case, shortage)` returns the shortage labelled with that rule's cause if the sizes
  fit that cause, and otherwise None.

`classify` works in three steps:

1. Each function in `MEASUREMENTS` looks for one kind of message, and builds a shortage from it.
2. Each shortage is offered to `CLAIMS` in order, and the first claim wins.
3. If there are several shortages, the most severe and most specific one is kept.

A rule's `diagnose` then calls `sdk.shortage(case, CAUSE)`, which is None unless its cause won.
"""

from dataclasses import replace

from logdoctor.analysis.shortage import Shortage
from logdoctor.sdk import Case

from . import (
    _other_allocators,
    _outside_pool,
    _startup,
    _torch_cache,
    _xla_pool,
    competing_pools,
    fragmentation,
    gpu_busy,
    host_oom,
    memory_leak,
    no_headroom,
    pool_limit,
    workload_too_large,
)

# A rule that has "_classifier" in its own READS is loaded for any of these.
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
MEASUREMENTS = (
    _other_allocators.measure,
    _startup.measure_before_pool,
    _xla_pool.measure,
    _startup.measure_partial_pool,
    _torch_cache.measure,
    _outside_pool.measure,
    _startup.measure_forecast,
)
CLAIMS = (
    memory_leak.claim,
    workload_too_large.claim_if_exceeds_card,
    competing_pools.claim,
    gpu_busy.claim,
    pool_limit.claim,
    host_oom.claim,
    fragmentation.claim,
    no_headroom.claim,
    workload_too_large.claim,
)


def classify(case: Case) -> Shortage | None:
    """Return the job's shortage, if any. Its `cause` is empty if no rule claimed it."""
    measured = [measure(case) for measure in MEASUREMENTS]
    return min(
        (_assign_cause(case, found) for found in measured if found),
        key=lambda found: (found.severity != "error", found.grade != "specific"),
        default=None,
    )


def _assign_cause(case: Case, found: Shortage) -> Shortage:
    found = replace(
        found, framework_memory=case.framework_memory_of(competing_pools.failed_framework(case))
    )
    # `_other_allocators` sets the cause itself. Only a competing framework can override that.
    claims = (competing_pools.claim,) if found.cause else CLAIMS
    for claim in claims:
        if claimed := claim(case, found):
            return claimed
    return found
