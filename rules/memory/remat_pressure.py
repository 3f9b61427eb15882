"""XLA warned that recomputing (rematerialization) could not bring a program under its target."""

from logdoctor.analysis.gpu_memory import Card, PoolSize
from logdoctor.data import pool, versions
from logdoctor.sdk import Advice, Case, Verdict, events, remedies

READS = ("rematerialization",)

FIXED_LIMIT_SHARE = 0.75  # of the card: the target until mid-2023
TARGET_SHARE_OF_POOL = 0.95  # the target since then, less the program's inputs and outputs


def diagnose(case: Case) -> Verdict | None:
    warnings = case.all(events.Rematerialization)
    if not warnings:
        return None
    worst = max(warnings, key=lambda event: event.reduced)
    card = case.card(worst)
    total = card.total if card else None
    is_fixed = _has_fixed_limit(case, worst, total)
    if is_fixed:
        total = int(worst.limit / FIXED_LIMIT_SHARE)  # this gives the card's exact size
    pool_size, assumed = _pool_size(case, card, total) or (None, None)
    # Where the pool's size is unknown, what the job already holds shows whether there is room.
    room = pool_size or (card.job - pool.CUDA_CONTEXT_BYTES if card and card.is_estimate else None)
    fits = room is not None and worst.limit > 0 and worst.reduced < room
    fixes: list[Advice | None] = [Advice("carry_on", "ignore")] if fits else []
    if card and is_fixed is False and worst.limit > 0 and pool_size:
        wanted = (pool_size + (worst.reduced - worst.limit) / TARGET_SHARE_OF_POOL) / card.total
        if case.jax_pool.fraction < wanted <= card.safe_fraction() and not case.jax_pool.grows:
            fixes.append(remedies.fit_pool(case, card))
    if not fits:
        fixes.append(remedies.reduce_workload(case))
    if total is None and is_fixed is False and worst.limit > 0 and case.jax_pool.is_default:
        is_fixed_size = case.jax_pool.exists and not case.jax_pool.grows
        larger = remedies.set_fraction(case, "raise_fraction", pool.FRACTION_FOR_ANY_CARD)
        fixes.append(larger if is_fixed_size else None)
    return Verdict(
        "info" if fits or case.watch.exit_status == 0 else "warning",
        "certain",
        warnings,
        fixes,
        card=card,
        facts={
            "remat": worst,
            "target": _target_wording(worst, is_fixed=is_fixed),
            "outlook": _outlook_wording(pool_size, fits=fits),
            "total": total,
            "pool": pool_size,
            "assumed": assumed,
            "card": card,
            "fits": fits,
        },
    )


def _pool_size(case: Case, card: Card | None, total: int | None) -> PoolSize | None:
    if total is None or case.stack.runs("tensorflow"):
        return None
    found = case.jax_pool_size(total, card)
    # If other processes leave no room for the default pool, the job cannot have had it.
    has_no_room = found and card and found.size > card.total - card.others
    is_default = found and found.assumed_fraction
    return None if is_default and (has_no_room or case.jax_pool.grows) else found


def _outlook_wording(pool_size: int | None, *, fits: bool) -> str | None:
    if pool_size is None:
        return "held" if fits else None
    return "fits" if fits else "too_small"


def _target_wording(warning: events.Rematerialization, *, is_fixed: bool | None) -> str | None:
    if is_fixed is None:
        return None
    if is_fixed:
        return "fixed"
    return "exceeded" if warning.limit <= 0 else "pool"


def _has_fixed_limit(
    case: Case, warning: events.Rematerialization, total: int | None
) -> bool | None:
    """Return True if the target is the old fixed share of the card, or None if that is unknown."""
    if warning.limit <= 0 or warning.original or versions.at_least(case.jaxlib, "0.4.18"):
        return False
    if total:  # nvidia-smi's total is a few percent above CUDA's
        return 0.96 <= warning.limit / FIXED_LIMIT_SHARE / total <= 1.001
    return True if versions.below(case.jaxlib, "0.4.14") else None
