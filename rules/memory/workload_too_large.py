from logdoctor.sdk import Advice, Case, Shortage, Verdict, events, pool, remedies, shortage

LARGEST_SHOWN = 3


def diagnose(case: Case) -> Verdict | None:
    if found := shortage(case, "workload-too-large"):
        is_input = any(getattr(event, "form", None) == "copy" for event in found.evidence)
        return found.verdict(
            Advice("stream_input", "reduce-workload")
            if is_input
            else remedies.reduce_workload(case),
            *_long_shots(case, found),
            buffers=_largest_buffers(case),
            is_input=is_input,
        )
    if no_room := [e for e in case.all(events.AutotuneFailed) if e.form == "no_workspace"]:
        fixes = [remedies.reduce_workload(case), remedies.free_gpu(), remedies.align_versions(case)]
        facts = {"shortage": None}
        return Verdict(
            "error", "possible", no_room, fixes, ["cudnn-mismatch"], "generic", facts=facts
        )
    return None


def _long_shots(case: Case, found: Shortage) -> list[Advice | None]:
    """Fixes for the alternatives that the log cannot rule out."""
    fixes: list[Advice | None] = []
    # A pool that already grows to the whole card would only be capped by a fraction.
    may_grow = case.jax_pool.grows or any(
        event.allocator and event.form == "status" for event in case.all(events.PoolExhausted)
    )
    has_room = case.jax_pool.fraction < pool.FRACTION_FOR_ANY_CARD and not may_grow
    if "pool-limit" in found.alternatives and has_room:
        change = remedies.fraction_change(case, pool.FRACTION_FOR_ANY_CARD)
        fixes.append(Advice("raise_fraction", env=change))
    elif found.confidence != "certain" and found.alternatives:
        fixes.append(remedies.defragment(case))
    if "gpu-busy" in found.alternatives:
        fixes.append(remedies.free_gpu())
    return fixes


def _largest_buffers(case: Case) -> list[tuple[int, str]]:
    for dump in case.all(events.PeakBuffers)[-1:]:
        return list(zip(dump.sizes, dump.shapes, strict=True))[:LARGEST_SHOWN]
    last_dump = max(
        (e.last_line for e in case.all(events.PoolExhausted) if e.form == "allocator"), default=0
    )
    chunks = [each for each in case.all(events.LiveChunks) if each.last_line > last_dump]
    chunks.sort(key=lambda each: -each.total)
    return [
        (each.size, f"{round(each.total / each.size)} of them")
        for each in chunks[:LARGEST_SHOWN]
        if each.size >= pool.MIB
    ]
