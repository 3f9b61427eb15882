from logdoctor.sdk import Advice, Case, Shortage, Verdict, remedies, shortage


def diagnose(case: Case) -> Verdict | None:
    found = shortage(case, "gpu-busy")
    if found is None:
        return None
    if found.siblings:
        return found.verdict(*_share_between_siblings(case, found))
    card, is_jax = found.card, case.framework == "jax"
    fits = card and found.need and found.need <= card.safe_fraction() * card.total
    return found.verdict(
        remedies.use_idle_gpus(case, next(iter(found.evidence), None), card),
        remedies.fit_pool(case, card) if card and fits and is_jax else None,
        remedies.free_gpu(card),
        remedies.reduce_workload(case) if found.place == "pool" else None,
    )


def _share_between_siblings(case: Case, found: Shortage) -> list[Advice | None]:
    card = found.card if case.framework == "jax" else None
    return [
        remedies.take_memory_on_demand(case),
        remedies.fit_pool(case, card, found.siblings)
        if card and case.jax_pool.preallocates
        else None,
        Advice("one_gpu_per_rank", "one-gpu-per-rank"),
    ]
