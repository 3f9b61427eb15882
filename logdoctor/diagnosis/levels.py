"""A line that was logged at INFO level is not an error, whatever message it quotes."""

from __future__ import annotations

import re
from dataclasses import replace

from logdoctor import events as ev
from logdoctor.diagnosis.case import Case
from logdoctor.diagnosis.verdict import Verdict

# A logger's header that the prefix grammar did not remove, such as one after an unknown prefix.
NATIVE_HEADER = re.compile(r"(?:^|\s)([IWEF])(?:\d{4} [\d:.]+ +\d+)? \S+\.(?:cc|cpp|h):\d+\]")
PYTHON_HEADER = re.compile(
    r"\W*(?:[\w.,:/-]+\W+){0,4}?(?<![=\w])(?<!NCCL )(?:INFO|DEBUG)\b"
    r"|.{0,60}?\bI\d{4} [\d:.]+ +\d+ \S+\.py:\d+\]"
)
NAMES_FAILURE = re.compile(r"error|exception|fail|fatal|abort|warning", re.IGNORECASE)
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


def limited_by_level(case: Case, verdict: Verdict) -> Verdict | None:
    """Drops a verdict that rests only on INFO lines, or lowers it if they name a failure."""
    evidence = [event for event in verdict.evidence if event.is_problem]
    if verdict.severity == "info" or not evidence or not all(_is_info(case, e) for e in evidence):
        return verdict
    names_failure = any(NAMES_FAILURE.search(event.text) for event in evidence)
    # A program may log its fatal exception at any level. Native code does not.
    has_failed = any(_native_level(e) is None and case.story.failed_after(e) for e in evidence)
    if has_failed and names_failure:
        return verdict
    return replace(verdict, severity="warning") if has_failed or names_failure else None


def _is_info(case: Case, event: ev.Event) -> bool:
    if event.kind in REPORTED_AT_INFO:
        return False
    if level := _native_level(event):
        return level == "I"
    # A wrapper that relays a job's tracebacks at INFO level relays its other errors so too.
    return _has_info_header(event) and not any(map(_has_info_header, case.endings))


def _native_level(event: ev.Event) -> str | None:
    header = NATIVE_HEADER.search(event.text)
    return header[1] if header else event.level


def _has_info_header(event: ev.Event) -> bool:
    return bool(event.outer or PYTHON_HEADER.match(event.text))
