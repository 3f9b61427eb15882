"""Fixes that make a job need less memory, by the kind of work that it does."""

from __future__ import annotations

from logdoctor.diagnosis.case import Case
from logdoctor.diagnosis.verdict import Advice

WORTH_SAYING = 1.15  # below this, the figures are too rough for "by how much"
LOWER_SHARE = "0.8"  # the servers take about 0.9 by default


def reduce_workload(
    case: Case, overshoot: float | None = None, *, is_assumed: bool = False
) -> Advice:
    """`overshoot` is how many times the job needs what it can have. It may rest on a default."""
    stack = case.stack
    wording = stack.work if stack.work != "compiling" else None
    if stack.server and wording != "training":
        wording = "server_loading" if wording == "loading" else "serving"
    elif stack.runtime and stack.runtime.ways_to_shrink and not stack.framework:
        wording = "runtime"
    elif wording == "serving":
        wording = "inference"
    share = 1 / overshoot if overshoot and overshoot >= WORTH_SAYING else None
    facts = {
        "framework": case.framework,
        "share": share,
        "is_assumed": is_assumed,
        "lower": LOWER_SHARE,
    }
    return Advice("reduce_workload", "reduce-workload", facts=facts, wording=wording)


def lower_share(case: Case) -> Advice | None:
    if case.stack.server is None:
        return None
    return Advice("lower_share", "reduce-workload", facts={"lower": LOWER_SHARE})
