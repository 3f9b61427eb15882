"""The job's memory use grew with every step until it ran out. Only a watched job can show this."""

import itertools
from dataclasses import replace

from logdoctor.analysis.shortage import Shortage
from logdoctor.sdk import Advice, Case, Verdict, events, remedies, shortage

READS = ("_classifier",)
APPLIES_TO = ("cuda", "rocm")

# A healthy loop reaches its peak within its first few steps: optimiser state comes in the second.
MIN_STEPS = 6
MAX_REQUEST_SHARE = 0.25  # of the card: a larger request can fail without a leak
MIN_GROWTH_SHARE = 0.05  # of the card, in the later half of the steps; a cache drifts by less
MAX_JUMP_SHARE = 0.5  # of that growth: a larger jump is a new phase, such as evaluation
MIN_GROUP_SHARE = 0.4  # of the memory in use, for one group of equal arrays
# Without direct evidence, a leak takes a long run, a full pool and a small last request.
MIN_STEPS_INDIRECT = 10
FULL_POOL_SHARE = 0.93
SMALL_REQUEST_SHARE = 0.06  # of the pool


def claim(case: Case, found: Shortage) -> Shortage | None:
    """Claim a shortage in the pool if memory use grew over many steps."""
    if found.place != "pool" or case.stack.server or case.stack.work in ("loading", "compiling"):
        return None
    is_large_request = (found.requested or 0) > MAX_REQUEST_SHARE * (found.total or 0)
    if case.watch.steps < MIN_STEPS or is_large_request:
        return None
    if _arrays_accumulated(case, found) or _usage_grew(case, found):
        return found.with_cause("memory-leak", "likely", ["workload-too-large"])
    if _pool_filled_late(case, found):
        return found.with_cause("memory-leak", "possible", ["workload-too-large", "pool-limit"])
    return None


def diagnose(case: Case) -> Verdict | None:
    found = shortage(case, "memory-leak")
    if found is None:
        return None
    sign = None
    if _arrays_accumulated(case, found):
        sign = "arrays"
    elif _usage_grew(case, found):
        sign = "climb"
    return found.verdict(
        Advice("let_go", "fix-code"),
        None if sign else _larger_pool(case, found),
        wording=None if sign else "unseen",
        sign=sign,
        steps=case.watch.steps,
        first=next((sample for sample in case.watch.memory_samples if sample.steps), None),
        last=case.watch.memory_samples[-1] if case.watch.memory_samples else None,
    )


def _arrays_accumulated(case: Case, found: Shortage) -> bool:
    """Return True if the probe found about one equal array for every step.

    Equal layers make a large group too, but their number does not keep up with the steps.
    """
    if not (found.arrays and found.framework_memory):
        return False
    largest, peak = (
        found.arrays[0],
        found.framework_memory.peak or found.framework_memory.in_use or 0,
    )
    return largest.number >= case.watch.steps - 1 and largest.total >= MIN_GROUP_SHARE * peak


def _usage_grew(case: Case, found: Shortage) -> bool:
    """Return True if NVML saw steady growth. It cannot see inside a preallocated pool."""
    memory_samples, half = case.watch.memory_samples, case.watch.steps / 2
    levels = [sample.held for sample in memory_samples if sample.steps <= half][-1:]
    levels += [sample.held for sample in memory_samples if sample.steps > half]
    rises = [after - before for before, after in itertools.pairwise(levels)]
    is_steady = bool(rises) and max(rises) <= MAX_JUMP_SHARE * sum(rises)
    # Fragmentation also makes a cache grow, but leaves much of it unused.
    is_in_use = (found.in_use or 0) >= (1 - 3 * MIN_GROWTH_SHARE) * (found.pool or 0)
    return is_steady and is_in_use and sum(rises) >= MIN_GROWTH_SHARE * (found.total or 0)


def _pool_filled_late(case: Case, found: Shortage) -> bool:
    """Return True if a small request found XLA's pool full after many steps.

    Every step of a compiled program needs the same memory, so something must have accumulated.
    """
    maps = case.all(events.PoolMap)
    if not (maps and found.pool and found.requested) or case.watch.steps < MIN_STEPS_INDIRECT:
        return False
    is_small = found.requested <= SMALL_REQUEST_SHARE * found.pool
    is_spread = bool(found.arrays) and found.arrays[0].number < MIN_STEPS
    return is_small and maps[-1].used_share >= FULL_POOL_SHARE and not is_spread


def _larger_pool(case: Case, found: Shortage) -> Advice | None:
    card = found.card
    if (
        card is None
        or not case.jax_pool.is_capped
        or card.safe_fraction() <= case.jax_pool.fraction
    ):
        return None
    advice = remedies.set_fraction(case, "if_no_leak", card.safe_fraction())
    return replace(advice, keeps_results=False)
