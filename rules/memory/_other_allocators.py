"""Measure a shortage on a TPU, on Metal, or in a library with its own allocator, such as CuPy.

These messages hold all the sizes there are, so this module also chooses the cause.
"""

from logdoctor.analysis.shortage import Shortage
from logdoctor.sdk import Case, events

TOO_LARGE = "workload-too-large"


def measure(case: Case) -> Shortage | None:
    failures = case.all(events.DeviceFull)
    if not failures:
        return _in_standalone_library(case)
    failure = max(
        failures, key=lambda event: (bool(event.total or event.limit), bool(event.requested))
    )
    is_survived = all(event.is_info_or_warning for event in failures)
    card = case.card(failure) if case.watch.gpu_samples and failure.form == "library" else None
    found = Shortage(
        "",
        "likely",
        "pool",
        failures,
        severity=case.severity_of(failures) if is_survived else "error",
        card=card,
        others=card.others if card else None,
        total=failure.total or (card.total if card else None),
        requested=failure.requested,
        in_use=failure.in_use,
        need=failure.need or (failure.requested if failure.total else None),
        limit=failure.limit,
        free=failure.free,
    )
    if case.stack.server and any(event.form == "beside_share" for event in failures):
        return found.with_cause("no-headroom", alternatives=[TOO_LARGE])
    if (
        card
        and card.others > max(card.job, card.total / 2)
        and (failure.requested or 0) < card.total
    ):
        return found.with_cause("gpu-busy", alternatives=[TOO_LARGE])
    if failure.form == "capped":
        return found.with_cause("pool-limit", alternatives=[TOO_LARGE])
    if failure.free and failure.requested and failure.free > failure.requested:
        return found.with_cause("fragmentation", alternatives=[TOO_LARGE])
    if failure.form in ("program", "single"):
        return found.with_cause(TOO_LARGE, "certain")
    alternative = "fragmentation" if failure.form == "buffer" else "gpu-busy"
    return found.with_cause(TOO_LARGE, alternatives=[alternative])


def _in_standalone_library(case: Case) -> Shortage | None:
    """Without a framework there is no pool, so CUDA's own error means that the job is too large."""
    errors = [event for event in case.cuda("OUT_OF_MEMORY") if event.form == "other"]
    if case.stack.candidates or not errors:
        return None
    return Shortage(TOO_LARGE, "likely", "pool", errors, alternatives=["gpu-busy"])
