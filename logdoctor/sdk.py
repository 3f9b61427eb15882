"""All that a site's rule may import. `docs/writing-rules.md` shows it in use."""

from __future__ import annotations

from typing import Any

from logdoctor import events
from logdoctor.analysis import attribution as culprits
from logdoctor.analysis.attribution import silent_ranks
from logdoctor.analysis.case import Case
from logdoctor.analysis.gpu_memory import Card
from logdoctor.analysis.shortage import Shortage
from logdoctor.analysis.verdict import Advice, Verdict
from logdoctor.data import flags, pool, variables, versions
from logdoctor.data import versions as architectures
from logdoctor.engine.registry import built_in_module
from logdoctor.fixes import planner, remedies
from logdoctor.report import Confidence, Severity

__all__ = [
    "Advice",
    "Card",
    "Case",
    "Confidence",
    "Severity",
    "Shortage",
    "Verdict",
    "architectures",
    "audit",
    "culprits",
    "events",
    "final_failures",
    "flags",
    "logged_mistakes",
    "planner",
    "pool",
    "remedies",
    "shortage",
    "silent_ranks",
    "variables",
    "versions",
]


def final_failures(case: Case) -> list[events.Event]:
    """For each process that the log shows failing, the line that says most about why."""
    raised = {(each.source, each.last_line): each for each in case.all(events.ExceptionRaised)}
    closings = (each for each in case.story.failures if each.event.text)
    return [raised.get((each.source, each.line), each.event) for each in closings]


# The names below belong to built-in rules, and so are loaded only when they are used.

audit: Any


def __getattr__(name: str) -> object:
    if name == "audit":
        return built_in_module("settings/_audit")
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def logged_mistakes(case: Case) -> list[tuple[events.Event, Any]]:
    """Each setting that the log shows being rejected, as an event and an `audit.Mistake`."""
    return list(built_in_module("settings/_rejections").logged_mistakes(case))


def shortage(case: Case, cause: str) -> Shortage | None:
    """The job's shortage of GPU memory, if this is its cause.

    For `cudnn-mismatch` and `library-mismatch`, it is a failure that only looked like one.
    """
    found: Shortage | None
    if cause in ("cudnn-mismatch", "library-mismatch"):
        found = built_in_module(f"toolchain/{cause.replace('-', '_')}").suspect(case)
    else:
        found = case.derived(built_in_module("memory/_classifier").classify)
    return found if found and found.cause == cause else None
