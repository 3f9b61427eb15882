"""Deciding whether a running job has really been left on the CPU.

A complaint about the GPU may come from a library that the job only imports, or from a helper
process from which the GPU was hidden. Only later lines would show that.
"""

from __future__ import annotations

import math
from collections.abc import Sequence

from logdoctor import events as ev
from logdoctor.knowledge.causes import LOSE_THE_GPU
from logdoctor.knowledge.frameworks import FRAMEWORKS
from logdoctor.live.job_state import JobState
from logdoctor.report import Finding, Report

CLEAR_WAIT_S = 1.0
UNCLEAR_WAIT_S = 30.0
HIDDEN_GPU_CAUSES = ("cpu-fallback", "no-device")  # what a process says when it can see no GPU


def is_fallback(finding: Finding, report: Report, events: Sequence[ev.Event]) -> bool:
    """Whether the log says that the job goes on without its GPU, for this reason."""
    complaints = _complaints(events)
    goes_on = report.outcome != "failed" or any(isinstance(e, ev.CpuFallback) for e in complaints)
    is_cause = finding.severity == "error" and finding.cause in LOSE_THE_GPU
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
    speakers = FRAMEWORKS.keys() & {event.speaker or "" for event in _complaints(events)}
    if not speakers:
        return len(state.loaded_frameworks()) > 1
    if state.loaded_frameworks() - speakers:
        return True
    is_often_side = all(FRAMEWORKS[speaker].is_often_side for speaker in speakers)
    return is_often_side and state.installed_frameworks() != speakers


def _complaints(events: Sequence[ev.Event]) -> list[ev.Event]:
    return [
        event
        for event in events
        if isinstance(event, ev.CpuFallback)
        or (isinstance(event, ev.CudaError) and event.form == "init")
    ]
