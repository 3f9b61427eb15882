"""Work out how far a job must shrink to fit its memory pool."""

from __future__ import annotations

import math

from logdoctor import events as ev
from logdoctor.analysis.case import Case
from logdoctor.analysis.shortage import Shortage
from logdoctor.data import gpus, pool

MAX_SHARE = 0.5  # the job stopped before its peak, so a smaller cut often fails again
USABLE_SHARE = 0.85  # of the room for the batch; the rest is a margin for fragmentation
ASSUMED_FIXED_SHARE = 0.5  # of the memory in use: weights and optimizer state, if not measured
NEARLY_FULL_SHARE = 0.85  # a pool that is fuller than this also holds arrays of the failing step
REMAT_TARGET_SHARE = 0.95  # of the pool, at most
# More requests of the same size usually follow the one that failed, for outputs and gradients.
# JAX compiles whole functions, and asks for all of their temporaries at once.
REQUESTS_IN_JAX = 2
REQUESTS_ELSEWHERE = 3


def pool_budget(case: Case, found: Shortage) -> int | None:
    """Return the bytes that the job's arrays can have with its present settings."""
    if found.is_exact:
        available = (found.pool or 0) + (found.free or 0)
        return min(available, found.limit or available)
    if case.has(ev.DeviceFull):
        return found.limit or found.total
    total = found.total or gpus.memory_of(case.stack.gpu)
    budgets = [found.limit] if found.limit else []
    if total:
        budgets.append(total - (found.others or 0) - pool.headroom(case.stack.capability))
    if total and not found.limit and case.stack.may_run("jax") and case.jax_pool.is_capped:
        # A pool that can grow adds separate regions, and no array can span two.
        budgets.append(int(case.jax_pool.fraction * total))
    if budgets:
        return max(0, min(budgets))
    targets = [event.limit for event in case.all(ev.Rematerialization) if event.limit > 0]
    return int(max(targets) / REMAT_TARGET_SHARE) if targets else None


def share_that_fits(case: Case, found: Shortage, batch: int | None = None) -> float:
    """Return the share of its present batch or input at which the job should fit."""
    budget = pool_budget(case, found)
    if not (budget and found.need):
        return MAX_SHARE
    if found.in_use is None:
        in_use = fixed = ASSUMED_FIXED_SHARE * budget
    else:
        in_use = min(found.in_use, budget)
        fixed = _fixed_bytes(case, found, in_use, budget, batch)
    scaling = in_use - fixed + max(_bytes_to_come(case, found), found.need - in_use, 1)
    return min(MAX_SHARE, USABLE_SHARE * (budget - fixed) / scaling)


def smaller_value(value: int, share: float) -> int:
    """Return a value of at most this share, or 0 if there is none.

    A divisor is preferred: it still splits evenly over devices, and accumulating gradients can
    then restore the effective batch size exactly.
    """
    largest = math.floor(value * share)
    if largest < 1:
        return 0
    fewest_parts = math.ceil(value / largest)
    for parts in range(fewest_parts, min(2 * fewest_parts, fewest_parts + 1000)):
        if value % parts == 0:
            return value // parts
    return largest


def _fixed_bytes(case: Case, found: Shortage, in_use: int, budget: int, batch: int | None) -> float:
    """Estimate the memory in use that a smaller batch would not free."""
    if not case.stack.runs("jax"):
        return ASSUMED_FIXED_SHARE * in_use
    # Between compiled calls JAX holds no activations, and the probe sees every live array.
    batched = sum(
        group.total
        for group in found.arrays
        if group.shape[:1] == (batch,) and batch not in group.shape[1:]
    )
    rest = max(0, in_use - batched)
    return rest if rest < NEARLY_FULL_SHARE * budget else ASSUMED_FIXED_SHARE * in_use


def _bytes_to_come(case: Case, found: Shortage) -> int:
    """Estimate what the failing step had yet to allocate, including the request that failed."""
    requested = found.requested or 0
    # With a smaller batch, XLA may recompute less, so use its estimate from before it did.
    estimates = [event.original or event.reduced for event in case.all(ev.Rematerialization)[-1:]]
    if estimates or case.has(ev.ProgramMemory):
        return max([requested, *estimates])
    return requested * (REQUESTS_IN_JAX if case.stack.runs("jax") else REQUESTS_ELSEWHERE)
