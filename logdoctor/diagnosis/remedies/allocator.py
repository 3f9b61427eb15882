"""Fixes for a shortage of GPU memory."""

from __future__ import annotations

from dataclasses import replace

from logdoctor import events as ev
from logdoctor.diagnosis.card import Card
from logdoctor.diagnosis.case import Case
from logdoctor.diagnosis.verdict import Advice
from logdoctor.knowledge import pool, versions
from logdoctor.knowledge.variables import (
    ALLOW_GROWTH,
    NEW_FRACTION,
    OLD_FRACTION,
    PREALLOCATE,
    torch_allocator_name,
)

SMALLEST_FRACTION = 0.02
POOLED_PLATFORMS = ("cuda", "rocm")  # where the allocator's variables are read
JAX_POOL = ("jax", *POOLED_PLATFORMS)


def fraction_change(case: Case, fraction: float) -> dict[str, str | None]:
    """With both names set, JAX drops to the CPU. The old name works in every version."""
    value = f"{fraction:.2f}"
    if case.env.get(NEW_FRACTION) and pool.reads_new_fraction(case.jaxlib):
        return ({OLD_FRACTION: None} if OLD_FRACTION in case.env else {}) | {NEW_FRACTION: value}
    is_known = case.machine.env_is_complete or OLD_FRACTION in case.env
    is_clear = is_known and NEW_FRACTION not in case.env
    return ({} if is_clear else {NEW_FRACTION: None}) | {OLD_FRACTION: value}


def set_fraction(case: Case, name: str, fraction: float) -> Advice:
    return Advice(name, env=fraction_change(case, fraction), applies_to=JAX_POOL)


def fit_pool(case: Case, card: Card, processes: int | None = None) -> Advice | None:
    """JAX's largest pool that leaves headroom on this card."""
    fraction, sharing = card.safe_fraction(processes), processes or max(1, card.job_processes)
    if fraction < SMALLEST_FRACTION or not case.jax_pool.exists:
        return None
    facts = {"card": card, "fraction": fraction, "sharing": sharing}
    advice = set_fraction(case, "fit_pool", fraction)
    return replace(advice, facts=facts, wording="shared" if sharing > 1 else None)


def take_memory_on_demand(case: Case) -> Advice | None:
    """One variable for each framework that it may be: none of them harms another."""
    ignores_it = str(case.jaxlib) in ("0.4.22", "0.4.23")
    if ignores_it or not case.reserves_at_start:
        return None
    env = dict(each.on_demand for each in case.stack.candidates if each.on_demand)
    if list(env) == [ALLOW_GROWTH]:
        return Advice("allow_growth", "memory-growth", env, applies_to=POOLED_PLATFORMS)
    facts = {"is_jax": case.stack.runs("jax")}
    return Advice("no_preallocation", env=env, facts=facts, applies_to=POOLED_PLATFORMS)


def preallocate(case: Case) -> Advice | None:
    is_on = case.knows(PREALLOCATE) and case.jax_pool.preallocates
    if is_on or not (case.stack.may_run("jax") and case.jax_pool.exists):
        return None
    return Advice("preallocate", env={PREALLOCATE: "true"}, applies_to=JAX_POOL)


def defragment(case: Case) -> Advice | None:
    """An allocator that maps pages, and so needs no contiguous hole."""
    framework = case.stack.framework
    if framework is None:
        return None
    is_too_old = versions.below(case.stack.release, framework.paged_allocator_since)
    name, value = framework.paged_allocator
    if framework.pool_style == "cache":
        name = torch_allocator_name(case.env)
        return _cache_option(case, name, value, is_too_old=is_too_old)
    if is_too_old or versions.below(case.machine.cuda, "11.2") or case.env.get(name) == value:
        return None
    return Advice("async_allocator", env={name: value}, applies_to=["cuda"])


def _cache_option(case: Case, name: str, option: str, *, is_too_old: bool) -> Advice | None:
    # The last release that is too old for it was also the last to report reserved memory.
    is_too_old |= any(event.reserved is not None for event in case.all(ev.TorchOutOfMemory))
    if is_too_old or case.stack.system == "windows":  # which has no expandable segments
        option = "max_split_size_mb:128"
    key = option.partition(":")[0]
    current = list(filter(None, case.env.get(name, "").split(",")))
    if option in current:
        return None
    value = ",".join([*(each for each in current if not each.startswith(key)), option])
    return Advice(
        "torch_segments",
        env={name: value},
        facts={"option": key},
        wording=key,
        applies_to=POOLED_PLATFORMS,
    )
