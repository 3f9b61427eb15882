"""Measuring a shortage whose message says all that there is: a TPU's, Metal's or a library's."""

from logdoctor.analysis.shortage import Shortage
from logdoctor.sdk import Case, events

TOO_LARGE = "workload-too-large"


def measure(case: Case) -> Shortage | None:
    failures = case.all(events.DeviceFull)
    if not failures:
        return _in_standalone_library(case)
    line = max(failures, key=lambda each: (bool(each.total or each.limit), bool(each.requested)))
    is_survived = all(each.is_info_or_warning for each in failures)
    card = case.card(line) if case.watch.gpu_samples and line.form == "library" else None
    found = Shortage(
        "",
        "likely",
        "pool",
        failures,
        severity=case.severity_of(failures) if is_survived else "error",
        card=card,
        others=card.others if card else None,
        total=line.total or (card.total if card else None),
        requested=line.requested,
        in_use=line.in_use,
        need=line.need or (line.requested if line.total else None),
        limit=line.limit,
        free=line.free,
    )
    if case.stack.server and any(each.form == "beside_share" for each in failures):
        return found.named("no-headroom", alternatives=[TOO_LARGE])
    if card and card.others > max(card.job, card.total / 2) and (line.requested or 0) < card.total:
        return found.named("gpu-busy", alternatives=[TOO_LARGE])
    if line.form == "capped":
        return found.named("pool-limit", alternatives=[TOO_LARGE])
    if line.free and line.requested and line.free > line.requested:
        return found.named("fragmentation", alternatives=[TOO_LARGE])
    if line.form in ("program", "single"):
        return found.named(TOO_LARGE, "certain")
    return found.named(
        TOO_LARGE, alternatives=["gpu-busy" if line.form != "buffer" else "fragmentation"]
    )


def _in_standalone_library(case: Case) -> Shortage | None:
    """With no framework, there is no pool for CUDA's own error to be outside of."""
    errors = [each for each in case.cuda("OUT_OF_MEMORY") if each.form == "other"]
    if case.stack.candidates or not errors:
        return None
    return Shortage(TOO_LARGE, "likely", "pool", errors, alternatives=["gpu-busy"])
