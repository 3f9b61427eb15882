"""Check whether a growing log already proves a CPU fallback, or that the job has failed.

A GPU warning may come from a library that the job only imports, or from a helper process from which
the GPU was hidden. An exception may have been caught. Only later lines would show that.
"""

from __future__ import annotations

import math
from collections.abc import Sequence

from logdoctor import events as ev
from logdoctor.data.causes import CPU_FALLBACK_CAUSES
from logdoctor.data.profiles import FRAMEWORKS
from logdoctor.live.job_state import JobState
from logdoctor.report import Finding, Report

SHORT_WAIT_S = 1.0
LONG_WAIT_S = 30.0
HIDDEN_GPU_CAUSES = ("cpu-fallback", "no-device")  # reported by a process that sees no GPU


def is_cpu_fallback(finding: Finding, report: Report, events: Sequence[ev.Event]) -> bool:
    """Return True if the log says that the job continues without its GPU, for this reason."""
    warnings = _gpu_warnings(events)
    continues = report.outcome != "failed" or any(isinstance(e, ev.CpuFallback) for e in warnings)
    is_cause = finding.severity == "error" and finding.cause in CPU_FALLBACK_CAUSES
    return is_cause and bool(warnings) and continues


def is_from_helper(finding: Finding, state: JobState) -> bool:
    """Return True if the finding may come from a child process from which the GPU was hidden."""
    return finding.cause in HIDDEN_GPU_CAUSES and state.helper_hid_gpu()


def seconds_to_wait(finding: Finding, events: Sequence[ev.Event], state: JobState) -> float:
    """Return how long to wait if no training steps appear. Infinite if only steps can confirm."""
    if _may_be_side_library(events, state):
        return math.inf
    has_helpers = state.has_helpers()
    if finding.cause in HIDDEN_GPU_CAUSES:
        return LONG_WAIT_S if has_helpers is False or state.lacks_driver() else math.inf
    return LONG_WAIT_S if has_helpers else SHORT_WAIT_S


def has_fatal_ending(report: Report, events: Sequence[ev.Event]) -> bool:
    """Return True if the log shows that a process has ended, not just that it logged an error."""
    ending = report.ending
    if ending is None or ending.kind == "finished":
        return False
    if ending.kind not in ("exception", "crash"):
        return True
    later = (e for e in events if e.source != ending.source or e.last_line >= ending.line)
    return any(map(_ends_a_process, later))


def ends_at_caught_error(report: Report, events: Sequence[ev.Event]) -> bool:
    """Return True if the log ends at an exception that the program logged, and may be handling."""
    ending = report.ending
    if ending is None or has_fatal_ending(report, events):
        return False
    return any(
        isinstance(event, ev.Traceback) and event.setting != "bare"
        for event in events
        if event.source == ending.source and ending.line in event.known_lines
    )


def _may_be_side_library(events: Sequence[ev.Event], state: JobState) -> bool:
    """Return True if the warnings may come from a framework that the job does not train with."""
    frameworks = FRAMEWORKS.keys() & {event.printed_by or "" for event in _gpu_warnings(events)}
    if not frameworks:
        return len(state.loaded_frameworks()) > 1
    if state.loaded_frameworks() - frameworks:
        return True
    is_often_secondary = all(FRAMEWORKS[name].is_often_secondary for name in frameworks)
    return is_often_secondary and state.installed_frameworks() != frameworks


def _gpu_warnings(events: Sequence[ev.Event]) -> list[ev.Event]:
    return [
        event
        for event in events
        if isinstance(event, ev.CpuFallback)
        or (isinstance(event, ev.CudaError) and event.form == "init")
    ]


def _ends_a_process(event: ev.Event) -> bool:
    if isinstance(event, ev.Traceback):
        is_top_level = event.setting == "script" and event.handling != "retried"
        return is_top_level or event.handling == "uncaught"
    if isinstance(event, ev.FatalLine | ev.Crashed):
        return event.level not in ("I", "W", "E")
    return isinstance(event, ev.WorkerExited | ev.JobStopped)
