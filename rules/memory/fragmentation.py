from logdoctor.analysis.shortage import Shortage
from logdoctor.sdk import Advice, Case, Verdict, events, remedies, shortage

from ._in_pool import has_bytes_to_spare

READS = ("_classifier",)

# Confirmed fragmentation is rare, so each share is well above what an ordinary full pool shows.
UNUSED_SHARE_OF_CARD = 0.12
FULLEST_WITHOUT_STATE = 0.8
SCATTERED_SHARE_OF_POOL = 0.25  # free, apart from its largest hole


def claim(case: Case, found: Shortage) -> Shortage | None:
    if found.place != "pool":
        return None
    if found.is_exact:
        unused = (found.pool or 0) - (found.in_use or 0)
        would_fit = unused + (found.free or 0) > (found.requested or 0)
        if would_fit and unused > UNUSED_SHARE_OF_CARD * (found.total or 0):
            return found.named("fragmentation", "likely", ["workload-too-large"])
    elif found.total:
        if has_bytes_to_spare(case, found):
            return found.named("fragmentation", "likely", ["pool-limit"])
    elif _log_shows_holes(case, found):
        return found.named("fragmentation", "possible", ["workload-too-large"])
    return None


def _log_shows_holes(case: Case, found: Shortage) -> bool:
    if found.limit and found.in_use is not None and found.requested:
        return (found.need or 0) <= FULLEST_WITHOUT_STATE * found.limit
    return any(
        1 - each.used_share - each.largest_hole_share > SCATTERED_SHARE_OF_POOL
        for each in case.all(events.PoolMap)[-1:]
    )


def diagnose(case: Case) -> Verdict | None:
    found = shortage(case, "fragmentation")
    if found is None:
        return None
    card, larger_pool = found.card, None
    if card and found.limit and found.requested:
        gained = card.safe_fraction() * card.total - found.limit
        larger_pool = remedies.fit_pool(case, card) if gained >= found.requested else None
    one_region, other_allocator = remedies.preallocate(case), remedies.defragment(case)
    fixes = [one_region, other_allocator]
    if case.jax_pool.preallocates:  # or is not known not to
        fixes = [larger_pool, other_allocator, one_region]
    if case.has(events.DeviceFull):
        return found.verdict(Advice("donate", "reduce-workload"), wording="free")
    size = found.limit or found.pool
    has_figures = size and found.in_use is not None
    return found.verdict(
        *fixes, remedies.reduce_workload(case), wording=None if has_figures else "map", size=size
    )
