"""Deciding whether a running job has really been left on the CPU.

A complaint about the GPU may come from a library that the job only imports, or from a helper
process from which the GPU was hidden. Only later lines would show that.

Whether the failure at the end of a growing log is final, or may be followed by more work.
"""

from __future__ import annotations

import math
from collections.abc import Sequence

from logdoctor import events as ev
from logdoctor.data.causes import CPU_FALLBACK_CAUSES
from logdoctor.data.profiles import FRAMEWORKS
from logdoctor.live.activity import JobState
from logdoctor.report import Finding, Report

CLEAR_WAIT_S = 1.0
UNCLEAR_WAIT_S = 30.0
HIDDEN_GPU_CAUSES = ("cpu-fallback", "no-device")  # what a process says when it can see no GPU


def is_fallback(finding: Finding, report: Report, events: Sequence[ev.Event]) -> bool:
    """Whether the log says that the job goes on without its GPU, for this reason."""
    complaints = _complaints(events)
    goes_on = report.outcome != "failed" or any(isinstance(e, ev.CpuFallback) for e in complaints)
    is_cause = finding.severity == "error" and finding.cause in CPU_FALLBACK_CAUSES
    return is_cause and bool(complaints) and goes_on


def is_helpers(finding: Finding, state: JobState) -> bool:
    return finding.cause in HIDDEN_GPU_CAUSES and state.helper_hid_gpu()


def seconds_to_wait(finding: Finding, events: Sequence[ev.Event], state: JobState) -> float:
    """Before acting on a job that shows no training steps. Infinite if only steps can tell."""
    if _may_be_side_library(events, state):
        return math.inf
    has_helpers = state.has_helpers()
    if finding.cause in HIDDEN_GPU_CAUSES:
        return UNCLEAR_WAIT_S if has_helpers is False or state.lacks_driver() else math.inf
    return UNCLEAR_WAIT_S if has_helpers else CLEAR_WAIT_S


def _may_be_side_library(events: Sequence[ev.Event], state: JobState) -> bool:
    speakers = FRAMEWORKS.keys() & {event.printed_by or "" for event in _complaints(events)}
    if not speakers:
        return len(state.loaded_frameworks()) > 1
    if state.loaded_frameworks() - speakers:
        return True
    is_often_side = all(FRAMEWORKS[printed_by].is_often_side for printed_by in speakers)
    return is_often_side and state.installed_frameworks() != speakers


def _complaints(events: Sequence[ev.Event]) -> list[ev.Event]:
    return [
        event
        for event in events
        if isinstance(event, ev.CpuFallback)
        or (isinstance(event, ev.CudaError) and event.form == "init")
    ]


def has_fatal_ending(report: Report, events: Sequence[ev.Event]) -> bool:
    """Whether it shows that a process has ended, and not only that it logged an error."""
    ending = report.ending
    if ending is None or ending.kind not in ("exception", "crash"):
        return ending is not None and ending.kind != "finished"
    later = (e for e in events if e.source != ending.source or e.last_line >= ending.line)
    return any(map(_ends_a_process, later))


def ends_at_caught_error(report: Report, events: Sequence[ev.Event]) -> bool:
    """Whether it ends at an exception that the program logged, and so may be handling."""
    ending = report.ending
    if ending is None or has_fatal_ending(report, events):
        return False
    return any(
        isinstance(event, ev.Traceback) and event.setting != "bare"
        for event in events
        if event.source == ending.source and ending.line in event.known_lines
    )


def _ends_a_process(event: ev.Event) -> bool:
    if isinstance(event, ev.Traceback):
        is_top_level = event.setting == "script" and event.handling != "retried"
        return is_top_level or event.handling == "uncaught"
    if isinstance(event, ev.FatalLine | ev.Crashed):
        return event.level not in ("I", "W", "E")
    return isinstance(event, ev.WorkerExited | ev.JobStopped)
