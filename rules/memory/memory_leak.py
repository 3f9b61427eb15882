import itertools
from dataclasses import replace

from logdoctor.analysis.shortage import Shortage
from logdoctor.sdk import Advice, Case, Verdict, events, remedies, shortage

READS = ("_classifier",)
APPLIES_TO = ("cuda", "rocm")

# A healthy loop reaches its peak within its first few steps: optimiser state comes in the second.
FEWEST_STEPS = 6
LARGEST_REQUEST = 0.25  # of the card: a larger one is trouble by itself
LATE_GROWTH = 0.05  # of the card, in the later half of the steps. A cache's own drift is less
LARGEST_JUMP = 0.5  # of that growth: more at once is a new phase, such as evaluation
DOMINANT_SHARE = 0.4  # of the memory in use, for one group of equal arrays
# With no sight of the arrays, it takes more: a long run, a full pool and a small last request.
STEPS_UNSEEN, FULL_POOL, SMALL_REQUEST = 10, 0.93, 0.06
OTHERWISE = ("workload-too-large", "pool-limit")


def claim(case: Case, found: Shortage) -> Shortage | None:
    if found.place != "pool" or case.stack.server or case.stack.work in ("loading", "compiling"):
        return None
    if case.watch.steps < FEWEST_STEPS or (found.requested or 0) > LARGEST_REQUEST * (
        found.total or 0
    ):
        return None
    if _has_piled_up(case, found) or _has_climbed(case, found):
        return found.named("memory-leak", "likely", OTHERWISE[:1])
    if _filled_up_unseen(case, found):
        return found.named("memory-leak", "possible", OTHERWISE)
    return None


def _has_piled_up(case: Case, found: Shortage) -> bool:
    """Equal layers make a large group too, but not one that keeps pace with the steps."""
    if not (found.arrays and found.holding):
        return False
    largest, peak = found.arrays[0], found.holding.peak or found.holding.in_use or 0
    return largest.number >= case.watch.steps - 1 and largest.total >= DOMINANT_SHARE * peak


def _has_climbed(case: Case, found: Shortage) -> bool:
    """By NVML, which sees nothing inside a pool that is taken at the start."""
    memory_samples, half = case.watch.memory_samples, case.watch.steps / 2
    levels = [each.held for each in memory_samples if each.steps <= half][-1:]
    levels += [each.held for each in memory_samples if each.steps > half]
    rises = [after - before for before, after in itertools.pairwise(levels)]
    is_steady = bool(rises) and max(rises) <= LARGEST_JUMP * sum(rises)
    # Holes that no request fits make a cache climb too.
    is_in_use = (found.in_use or 0) >= (1 - 3 * LATE_GROWTH) * (found.pool or 0)
    return is_steady and is_in_use and sum(rises) >= LATE_GROWTH * (found.total or 0)


def _filled_up_unseen(case: Case, found: Shortage) -> bool:
    """XLA's steps all need the same, so after many of them something else has taken the room."""
    maps = case.all(events.PoolMap)
    if not (maps and found.pool and found.requested) or case.watch.steps < STEPS_UNSEEN:
        return False
    is_small = found.requested <= SMALL_REQUEST * found.pool
    is_spread = bool(found.arrays) and found.arrays[0].number < FEWEST_STEPS
    return is_small and maps[-1].used_share >= FULL_POOL and not is_spread


def diagnose(case: Case) -> Verdict | None:
    found = shortage(case, "memory-leak")
    if found is None:
        return None
    sign = (
        "arrays" if _has_piled_up(case, found) else "climb" if _has_climbed(case, found) else None
    )
    return found.verdict(
        Advice("let_go", "fix-code"),
        None if sign else _larger_pool(case, found),
        wording=None if sign else "unseen",
        sign=sign,
        steps=case.watch.steps,
        first=next((each for each in case.watch.memory_samples if each.steps), None),
        last=case.watch.memory_samples[-1] if case.watch.memory_samples else None,
    )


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
