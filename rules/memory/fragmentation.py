from logdoctor.sdk import Case, Verdict, remedies, shortage


def diagnose(case: Case) -> Verdict | None:
    found = shortage(case, "fragmentation")
    if found is None:
        return None
    card, larger_pool = found.card, None
    if card and case.framework == "jax" and found.limit and found.requested:
        gained = card.safe_fraction() * card.total - found.limit
        larger_pool = remedies.fit_pool(case, card) if gained >= found.requested else None
    one_region, other_allocator = remedies.preallocate(case), remedies.defragment(case)
    if case.jax_pool.preallocates:  # or is not known not to
        return found.verdict(
            larger_pool, other_allocator, one_region, remedies.reduce_workload(case)
        )
    return found.verdict(one_region, other_allocator, remedies.reduce_workload(case))
