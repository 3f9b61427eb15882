from logdoctor.analysis.shortage import Shortage
from logdoctor.data import gpus, pool
from logdoctor.sdk import Advice, Case, Verdict, events, remedies, shortage

from . import _closing_the_gap
from ._in_pool import may_grow

READS = ("_classifier",)

LARGEST_SHOWN = 3
BEYOND_SETTINGS = 1.25  # from the default pool to the largest is a fifth more


def exceeds_card(case: Case, found: Shortage) -> Shortage | None:
    """Then nothing else about the card matters."""
    if found.place != "pool" or not found.need:
        return None
    if not found.total:
        is_beyond_any = (found.requested or 0) > gpus.LARGEST
        return found.named("workload-too-large", "certain") if is_beyond_any else None
    if found.need > found.total:
        return found.named("workload-too-large", "certain")
    if not found.is_exact and found.need > found.total - pool.headroom(case.stack.capability):
        return found.named("workload-too-large")
    return None


def claim(case: Case, found: Shortage) -> Shortage | None:
    """Most shortages that no other cause explains are plain ones."""
    if found.place != "pool":
        return None
    if found.total:
        return found.named("workload-too-large", alternatives=["fragmentation"])
    may_be_capped = case.stack.may_run("jax") and case.stack.allows(remedies.POOLED_PLATFORMS)
    may_be_capped = may_be_capped and case.jax_pool.is_capped
    rivals = ["pool-limit"] * may_be_capped + ["gpu-busy"] * case.stack.allows(
        remedies.SHARED_PLATFORMS
    )
    return found.named("workload-too-large", alternatives=rivals)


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
    most = found.total or found.limit
    fixes = _closing_the_gap.fixes(case, found)
    changes = [each.env for each in fixes if each and each.env]
    return found.verdict(
        *fixes,
        *(each for each in _long_shots(case, found) if each and each.env not in changes),
        wording="unmeasured" if "gpu-busy" in found.alternatives and not found.total else None,
        failure="input" if is_input else None,
        figures=_figures(found, most),
        most=most,
        rests_on_pool=found.need != found.requested,
        buffers=_largest_buffers(case),
    )


def _figures(found: Shortage, most: int | None) -> str | None:
    """Which comparison the figures allow."""
    if most and found.in_use and not (found.requested and found.need):
        return "in_use"
    if most and found.need:
        return "gap" if found.need > most else "card" if found.total else "pool"
    return "need" if found.need and found.need != found.requested else None


def _long_shots(case: Case, found: Shortage) -> list[Advice | None]:
    """Fixes for the alternatives that the log cannot rule out."""
    fixes: list[Advice | None] = []
    may_suffice = (_closing_the_gap.overshoot(case, found) or 0) <= BEYOND_SETTINGS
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
    for dump in case.all(events.PeakBuffers)[-1:]:
        return list(zip(dump.sizes, dump.shapes, strict=True))[:LARGEST_SHOWN]
    last_dump = max((e.last_line for e in case.messages("pool_exhausted__allocator")), default=0)
    chunks = [each for each in case.all(events.LiveChunks) if each.last_line > last_dump]
    chunks.sort(key=lambda each: -each.total)
    return [
        (each.size, f"{round(each.total / each.size)} of them")
        for each in chunks[:LARGEST_SHOWN]
        if each.size >= pool.MIB
    ]
