"""What a site's Python rule may import. See docs/writing-rules.md."""

from __future__ import annotations

from logdoctor import events
from logdoctor.analysis.case import Case
from logdoctor.analysis.shortage import Shortage
from logdoctor.analysis.verdict import Advice, Verdict
from logdoctor.engine.registry import built_in_module
from logdoctor.fixes import planner, remedies

__all__ = ["Advice", "Case", "Verdict", "events", "planner", "remedies", "shortage"]


def shortage(case: Case, cause: str) -> Shortage | None:
    """Return the figures of the job's GPU memory shortage, if it is classified as this cause."""
    found: Shortage | None = case.cached(built_in_module("memory/_classifier").classify)
    return found if found and found.cause == cause else None
