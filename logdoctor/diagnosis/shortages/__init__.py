"""The analyses that tell shortages of GPU memory apart, one for each place where it ran out."""

from __future__ import annotations

from logdoctor.diagnosis.case import Case
from logdoctor.diagnosis.shortage import Shortage
from logdoctor.diagnosis.shortages.context import context_shortage
from logdoctor.diagnosis.shortages.forecast import forecast_shortage
from logdoctor.diagnosis.shortages.outside_pool import outside_shortage
from logdoctor.diagnosis.shortages.torch_cache import torch_shortage
from logdoctor.diagnosis.shortages.xla_pool import pool_shortage


def shortage(case: Case, cause: str) -> Shortage | None:
    """The job's shortage of GPU memory, if this is its cause."""
    found = case.derived(_first_shortage)
    return found if found and found.cause == cause else None


def _first_shortage(case: Case) -> Shortage | None:
    analyses = (
        context_shortage,
        pool_shortage,
        torch_shortage,
        outside_shortage,
        forecast_shortage,
    )
    return min(
        filter(None, (analysis(case) for analysis in analyses)),
        key=lambda each: (each.severity != "error", each.grade != "specific"),
        default=None,
    )
