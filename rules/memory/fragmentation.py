"""The pool has enough free bytes, but no single block is large enough for the request."""

from logdoctor.analysis.shortage import Shortage
from logdoctor.sdk import Advice, Case, Verdict, events, remedies, shortage

from ._xla_pool import fits_within_limit

READS = ("_classifier",)

# Confirmed fragmentation is rare, so each share is well above what an ordinary full pool shows.
MIN_UNUSED_SHARE = 0.12  # of the card, cached by PyTorch but not in use
MAX_NEEDED_SHARE = 0.8  # of the pool's limit, if the card's size is unknown
MIN_SCATTERED_SHARE = 0.25  # of the pool, free but outside its largest hole
MAX_FIXES = 2


def claim(case: Case, found: Shortage) -> Shortage | None:
    """Claim a shortage in the pool if the request would have fitted with plenty to spare."""
    if found.place != "pool":
        return None
    if found.is_exact:
        unused = (found.pool or 0) - (found.in_use or 0)
        would_fit = unused + (found.free or 0) > (found.requested or 0)
        if would_fit and unused > MIN_UNUSED_SHARE * (found.total or 0):
            return found.with_cause("fragmentation", "likely", ["workload-too-large"])
    elif found.total:
        if fits_within_limit(case, found):
            return found.with_cause("fragmentation", "likely", ["pool-limit"])
    elif _log_shows_holes(case, found):
        return found.with_cause("fragmentation", "possible", ["workload-too-large"])
    return None


def diagnose(case: Case) -> Verdict | None:
    found = shortage(case, "fragmentation")
    if found is None:
        return None
    if case.has(events.DeviceFull):
        return found.verdict(Advice("donate", "reduce-workload"), wording="free")
    card, larger_pool = found.card, None
    if card and found.limit and found.requested:
        gained = card.safe_fraction() * card.total - found.limit
        larger_pool = remedies.fit_pool(case, card) if gained >= found.requested else None
    one_region, other_allocator = remedies.preallocate(case), remedies.defragment(case)
    fixes = [one_region, other_allocator]
    if case.jax_pool.preallocates:  # also true if the setting is unknown
        fixes = [larger_pool, other_allocator, one_region]
    size = found.limit or found.pool
    has_figures = size and found.in_use is not None
    fixes = [fix for fix in (*fixes, remedies.reduce_workload(case)) if fix]
    # Put a setting that the release may lack last. JAX's is in nearly every release still in use.
    if not case.stack.runs("jax"):
        fixes.sort(key=lambda fix: bool(fix and fix.assumption))
    wording = None if has_figures else "map"
    unused = (found.pool or 0) - (found.in_use or 0)
    if found.is_exact and unused < (found.requested or 0):
        wording = "split"  # it would fit only together with what is free outside the cache
    return found.verdict(*fixes[:MAX_FIXES], wording=wording, size=size, unused=unused)


def _log_shows_holes(case: Case, found: Shortage) -> bool:
    if found.limit and found.in_use is not None and found.requested:
        return (found.need or 0) <= MAX_NEEDED_SHARE * found.limit
    maps = case.all(events.PoolMap)
    if not maps:
        return False
    return 1 - maps[-1].used_share - maps[-1].largest_hole_share > MIN_SCATTERED_SHARE
