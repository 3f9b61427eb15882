"""The job would fit on the card, but hit the limit on its pool."""

from dataclasses import replace

from logdoctor.analysis.shortage import Shortage
from logdoctor.data import gpus, pool, variables
from logdoctor.sdk import Advice, Case, Verdict, events, remedies, shortage

from ._xla_pool import fits_within_limit, max_pool_size

READS = ("_classifier", "assignment", "machine.env", "pool_created")
APPLIES_TO = ("cuda", "rocm")

# By pool style: a limit below this share of the largest possible pool can be raised. TensorFlow's
# share is lower because it leaves a margin even when it takes everything.
CAPPED_BELOW = {"share": 0.98, "everything": 0.85}
USUAL_FRACTION = 0.75
TOO_LARGE = ("workload-too-large",)


def claim(case: Case, found: Shortage) -> Shortage | None:
    """Claim a shortage in the pool if a higher limit is possible, and would be enough."""
    if found.place != "pool":
        return None
    if found.is_exact:
        is_capped = found.limit and found.limit < 0.99 * (found.total or 0)
        has_room = (found.free or 0) > (found.requested or 0)
        return found.with_cause("pool-limit", "certain") if is_capped and has_room else None
    if case.stack.pool_style == "share" and not case.jax_pool.is_capped:
        return None
    if not found.total:
        return _claim_without_card_size(case, found)
    room = max_pool_size(case, found)
    share = CAPPED_BELOW.get(case.stack.pool_style or "", min(CAPPED_BELOW.values()))
    is_capped = (found.limit or room) < share * room and (found.need or 0) <= room
    if is_capped and not fits_within_limit(case, found):
        return found.with_cause("pool-limit", alternatives=TOO_LARGE)
    return None


def diagnose(case: Case) -> Verdict | None:
    found = shortage(case, "pool-limit")
    if found is None:
        return _default_limit_note(case)
    is_guess = found.confidence == "possible"
    is_library_limit = case.has(events.DeviceFull)
    takes_share = case.stack.pool_style == "share" and not is_library_limit
    limiters = [case.stack.runtime] if is_library_limit else case.stack.candidates
    return found.verdict(
        _raise_fraction(case, found) if takes_share else Advice("lift_cap", "fix-code"),
        remedies.free_gpu(case=case) if is_guess else None,
        wording="guess" if is_guess else None,
        fraction=case.jax_pool.fraction,
        is_on_demand=takes_share and not case.reserves_at_start,
        caps=[profile.cap_in_program for profile in limiters if profile and profile.cap_in_program],
        is_library_limit=is_library_limit,
    )


def _claim_without_card_size(case: Case, found: Shortage) -> Shortage | None:
    if case.stack.pool_style == "share" and case.jax_pool.fraction < USUAL_FRACTION:
        return found.with_cause("pool-limit", alternatives=TOO_LARGE)
    size = None if case.machine.gpus else gpus.memory_of(case.stack.gpu)
    if size and found.limit and max(found.limit, found.need or 0) < size / 2:
        return found.with_cause("pool-limit", "possible", ["gpu-busy"])
    return None


def _default_limit_note(case: Case) -> Verdict | None:
    """Point out that JAX's limit still holds. People turn preallocation off to lift it."""
    settings = case.jax_pool
    has_problem = case.story.has_failed or any(event.is_problem for event in case.events)
    assignments = [
        event for event in case.all(events.Assignment) if variables.PREALLOCATE in event.names
    ]
    is_mentioned = any(
        event.form == "mention" and event.values[0].strip("\"'") in variables.PREALLOCATION_OFF
        for event in assignments
    )
    is_off = is_mentioned or not settings.preallocates
    if not (is_off and settings.is_default and settings.is_capped) or has_problem:
        return None
    if not case.stack.may_run("jax"):
        return None
    return Verdict(
        "info",
        "certain",
        assignments,
        [replace(_raise_fraction(case, None), wording="hidden")],
        facts={"fraction": settings.fraction},
        wording="hidden",
    )


def _raise_fraction(case: Case, found: Shortage | None) -> Advice:
    card = found.card if found else None
    fitted = remedies.fit_pool(case, card) if card else None
    advice = fitted or remedies.set_fraction(case, "raise_fraction", pool.FRACTION_FOR_ANY_CARD)
    if card and card.job_processes <= 1 and not case.jax_pool.preallocates:
        # This close to the limit, a pool that grows in separate regions would fail again.
        return replace(advice, env={**advice.env, variables.PREALLOCATE: "true"})
    return advice
