from dataclasses import replace

from logdoctor.sdk import (
    Advice,
    Case,
    Shortage,
    Verdict,
    events,
    pool,
    remedies,
    shortage,
    variables,
)


def diagnose(case: Case) -> Verdict | None:
    if found := shortage(case, "pool-limit"):
        if case.framework != "jax":
            return found.verdict(Advice("lift_cap", "fix-code"), remedies.reduce_workload(case))
        return found.verdict(_raise_fraction(case, found), remedies.reduce_workload(case))
    settings = case.jax_pool
    is_bfc = case.env.get(variables.ALLOCATOR, "bfc").lower() in ("bfc", "default")
    has_trouble = case.has_failed or any(event.is_problem for event in case.events)
    if settings.preallocates or not settings.is_default or not is_bfc or has_trouble:
        return None
    return Verdict(
        "info",
        "certain",
        [each for each in case.all(events.Assignment) if variables.PREALLOCATE in each.names],
        [_raise_fraction(case, None)],
        facts={"shortage": None},
    )


def _raise_fraction(case: Case, found: Shortage | None) -> Advice:
    card = found.card if found else None
    fitted = remedies.fit_pool(case, card) if card else None
    advice = fitted or Advice(
        "raise_fraction", env=remedies.fraction_change(case, pool.FRACTION_FOR_ANY_CARD)
    )
    if found and card and card.job_processes <= 1 and not case.jax_pool.preallocates:
        # So close to the limit, a pool of separate regions would fail again.
        return replace(advice, env={**advice.env, variables.PREALLOCATE: "true"})
    return advice
