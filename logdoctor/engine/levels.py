"""A line that was logged at INFO level is not an error, whatever message it quotes."""

from __future__ import annotations

import re
from dataclasses import replace

from logdoctor import events as ev
from logdoctor.analysis.case import Case
from logdoctor.analysis.verdict import Verdict

# A logger's header that the prefix grammar did not remove, such as one after an unknown prefix.
NATIVE_HEADER = re.compile(r"(?:^|\s)([IWEF])(?:\d{4} [\d:.]+ +\d+)? \S+\.(?:cc|cpp|h):\d+\]")
PYTHON_HEADER = re.compile(
    r"\W*(?:[\w.,:/-]+\W+){0,4}?(?<![=\w])(?<!NCCL )(?:INFO|DEBUG)\b"
    r"|.{0,60}?\bI\d{4} [\d:.]+ +\d+ \S+\.py:\d+\]"
)
FAILURE_WORDS = re.compile(r"error|exception|fail|fatal|abort|warning", re.IGNORECASE)
# The frameworks report these at INFO level, and often nowhere else.
REPORTED_AT_INFO = (
    "allocation-refused",
    "amd-code-missing",
    "architecture-unsupported",
    "backend-failed",
    "backend-unknown",
    "cpu-fallback",
    "driver-versions-differ",
    "gpu-build-missing",
    "library-missing",
    "no-gpu",
    "optional-allocation-failed",
)


def limit_by_log_level(case: Case, verdict: Verdict) -> Verdict | None:
    """Drop a verdict that rests only on INFO lines, or downgrade it if they suggest a failure."""
    evidence = [event for event in verdict.evidence if event.is_problem]
    is_all_info = bool(evidence) and all(_is_info(case, event) for event in evidence)
    if verdict.severity == "info" or not is_all_info:
        return verdict
    names_failure = any(FAILURE_WORDS.search(event.text) for event in evidence)
    # A Python program may log its fatal exception at any level. Native code does not.
    has_failed = any(
        _native_level(event) is None and case.story.failed_after(event) for event in evidence
    )
    if has_failed and names_failure:
        return verdict
    return replace(verdict, severity="warning") if has_failed or names_failure else None


def _is_info(case: Case, event: ev.Event) -> bool:
    if event.kind in REPORTED_AT_INFO:
        return False
    if level := _native_level(event):
        return level == "I"
    # A wrapper that relays the job's tracebacks at INFO level does the same with its other errors.
    return _has_info_header(event) and not case.cached(_relays_at_info)


def _relays_at_info(case: Case) -> bool:
    failures = (ev.ExceptionRaised, ev.TracebackStarted, ev.Crashed, ev.FatalLine)
    return any(isinstance(event, failures) and _has_info_header(event) for event in case.events)


def _native_level(event: ev.Event) -> str | None:
    header = NATIVE_HEADER.search(event.text)
    return header[1] if header else event.level


def _has_info_header(event: ev.Event) -> bool:
    return bool(event.outer or PYTHON_HEADER.match(event.text))
