"""The job needs more memory than the device has."""

from logdoctor.analysis.shortage import Shortage
from logdoctor.data import gpus, pool
from logdoctor.sdk import Advice, Case, Verdict, events, remedies, shortage

from . import _workload_fixes
from ._xla_pool import may_grow

READS = ("_classifier",)

MAX_BUFFERS_SHOWN = 3
MAX_OVERSHOOT_FOR_SETTINGS = 1.25  # the largest pool is only about a fifth above the default


def claim_if_exceeds_card(case: Case, found: Shortage) -> Shortage | None:
    """Claim a shortage that even an empty card could not meet. No setting can cure it."""
    if found.place != "pool" or not found.need:
        return None
    if not found.total:
        is_beyond_any = (found.requested or 0) > gpus.MAX_MEMORY_BYTES
        return found.with_cause("workload-too-large", "certain") if is_beyond_any else None
    if found.need > found.total:
        return found.with_cause("workload-too-large", "certain")
    if not found.is_exact and found.need > found.total - pool.headroom(case.stack.capability):
        return found.with_cause("workload-too-large")
    return None


def claim(case: Case, found: Shortage) -> Shortage | None:
    """Claim any shortage in the pool that no other rule has. Most of those are simply too large."""
    if found.place != "pool":
        return None
    if found.total:
        return found.with_cause("workload-too-large", alternatives=["fragmentation"])
    alternatives = []
    may_have_jax_pool = case.stack.may_run("jax") and case.stack.allows(remedies.POOLED_PLATFORMS)
    if may_have_jax_pool and case.jax_pool.is_capped:
        alternatives.append("pool-limit")
    if case.stack.allows(remedies.SHARED_PLATFORMS):
        alternatives.append("gpu-busy")
    return found.with_cause("workload-too-large", alternatives=alternatives)


def diagnose(case: Case) -> Verdict | None:
    if found := shortage(case, "workload-too-large"):
        return _verdict(case, found)
    if no_room := case.messages("autotune_failed__no_workspace"):
        fixes = [
            remedies.reduce_workload(case),
            remedies.free_gpu(case=case),
            remedies.align_versions(case),
        ]
        return Verdict(
            "error", "possible", no_room, fixes, ["cudnn-mismatch"], "generic", wording="workspace"
        )
    return None


def _verdict(case: Case, found: Shortage) -> Verdict:
    is_input = any(getattr(event, "form", None) == "copy" for event in found.evidence)
    capacity = found.total or found.limit
    fixes = _workload_fixes.choose_fixes(case, found)
    changes = [fix.env for fix in fixes if fix and fix.env]
    return found.verdict(
        *fixes,
        *(fix for fix in _fixes_for_alternatives(case, found) if fix and fix.env not in changes),
        wording="unmeasured" if "gpu-busy" in found.alternatives and not found.total else None,
        failure="input" if is_input else None,
        figures=_figures_wording(found, capacity),
        capacity=capacity,
        depends_on_pool=found.need != found.requested,
        buffers=_largest_buffers(case),
    )


def _figures_wording(found: Shortage, capacity: int | None) -> str | None:
    """Choose the template's `figures` block, by which sizes are known."""
    if capacity and found.in_use and not (found.requested and found.need):
        return "in_use"
    if capacity and found.need:
        if found.need > capacity:
            return "gap"
        return "card" if found.total else "pool"
    return "need" if found.need and found.need != found.requested else None


def _fixes_for_alternatives(case: Case, found: Shortage) -> list[Advice | None]:
    """Return fixes for the other causes that the log cannot rule out."""
    fixes: list[Advice | None] = []
    may_suffice = (_workload_fixes.overshoot(case, found) or 0) <= MAX_OVERSHOOT_FOR_SETTINGS
    # Once the driver has refused the pool, its cap is not what stopped it.
    is_at_cap = not (may_grow(case) or case.has(events.AllocationRefused))
    has_room = is_at_cap and case.jax_pool.fraction < pool.FRACTION_FOR_ANY_CARD
    if may_suffice and "pool-limit" in found.alternatives and has_room:
        fixes.append(remedies.set_fraction(case, "raise_fraction", pool.FRACTION_FOR_ANY_CARD))
    elif (
        may_suffice
        and found.alternatives
        and case.jax_pool.exists
        and not case.has(events.DeviceFull)
    ):
        fixes.append(remedies.defragment(case))
    if "gpu-busy" in found.alternatives:
        fixes.append(remedies.free_gpu(case=case))
    return fixes


def _largest_buffers(case: Case) -> list[tuple[int, str]]:
    """Return the size and a description of the largest buffers in the last memory dump."""
    if dumps := case.all(events.PeakBuffers):
        return list(zip(dumps[-1].sizes, dumps[-1].shapes, strict=True))[:MAX_BUFFERS_SHOWN]
    last_dump = max(
        (event.last_line for event in case.messages("pool_exhausted__allocator")), default=0
    )
    chunks = [chunk for chunk in case.all(events.LiveChunks) if chunk.last_line > last_dump]
    chunks.sort(key=lambda chunk: -chunk.total)
    return [
        (chunk.size, f"{round(chunk.total / chunk.size)} of them")
        for chunk in chunks[:MAX_BUFFERS_SHOWN]
        if chunk.size >= pool.MIB
    ]
