"""Deciding when a finding in a growing log calls for an alert, or for `--stop-on`.

Later lines can withdraw a finding: the error may be caught and retried, or may be a helper's. So
each finding has to be confirmed by what the job does next.
"""

from __future__ import annotations

import time
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from logdoctor import events as ev
from logdoctor.live import confirmation
from logdoctor.live.activity import JobState
from logdoctor.live.allocation_retries import RetryDetector, describe_neighbour
from logdoctor.live.confirmation import ends_at_caught_error, has_fatal_ending
from logdoctor.parsing.scanner import Scan
from logdoctor.phrases import duration
from logdoctor.report import Finding, Report

LOOK_EVERY = 0.4
SHARE_OF_TIME = 0.1  # the most that looking may take from reading
LONGEST_PAUSE = 2.0  # the first look is slow, since it loads the rules
SETTLE_S = 1.0  # for the rest of a message, and for NVML to list the job
IDLE_AFTER_FATAL_S = 20.0  # a caught exception can look the same as an uncaught one
IDLE_AFTER_ERROR_S = 600.0  # longer than a program waits before it tries again
MIN_STEPS = 3
# A job is not expected to recover from these, and may keep its GPUs busy while it waits.
LINGERING_CAUSES = ("collective-timeout", "hardware-fault")
# These never end a job, so `--stop-on` can only mean the warning.
ADVISORY_CAUSES = ("allocator-retry", "bad-config", "remat-pressure", "slow-compile")
NO_REPORT = Report(sources=[], error=None)


class Policy(NamedTuple):
    stop_on: Collection[str] = ()
    site_causes: Collection[str] = ()
    stall: float | None = None  # the user's own limit for an idle job
    only_if_wasteful: bool = False  # a program may be reading the alerts' stream
    suggests_retry: bool = False
    redact: bool = False


@dataclass
class Suspect:
    """A finding, since it appeared or its messages were last repeated."""

    finding: Finding
    since: float
    steps: int  # that the job had printed by then
    training_lines: list[int]
    gpu_progress: object
    is_fallback: bool
    is_helpers: bool


class Decision(NamedTuple):
    alert: str | None = None
    may_stop: bool = False


class Herald:
    """`report_on` takes the scans, and the cause for which the job would be ended, if any."""

    def __init__(
        self,
        preview: Callable[[], Sequence[Scan]],
        report_on: Callable[[Sequence[Scan], str | None], Report],
        announce: Callable[[str], None],
        state: JobState,
        policy: Policy,
    ) -> None:
        self.stop_cause: str | None = None
        self._preview = preview
        self._report_on = report_on
        self._announce = announce
        self._state = state
        self._policy = policy
        self._retries = RetryDetector()
        self._suspects: dict[str, Suspect] = {}
        self._told: set[str] = set()
        self._cleared: set[str] = set()  # causes that a report at a stop would not accept
        self._scans: Sequence[Scan] = ()
        self._events: list[ev.Event] = []
        self._report = NO_REPORT
        self._summary: object = None  # of the events that the report rests on
        self._size = self._scanned_size = self._steps = 0
        self._is_stale = False
        self._next_look = 0.0

    def look(self, size: int, steps: int, *, is_behind: bool = False) -> None:
        """`size` and `steps` are those of the logs so far. `is_behind` if more is waiting."""
        began = time.monotonic()
        if self._suspects or self._policy.stop_on:
            self._state.update(has_output=size != self._size)
        self._size, self._steps = size, steps
        if began < self._next_look or self.stop_cause:
            return
        if size != self._scanned_size:
            self._scans, self._scanned_size, self._is_stale = self._preview(), size, True
            self._events = [event for scan in self._scans for event in scan.events]
            if (summary := _summary(self._events)) != self._summary:
                self._summary = summary
                self._refresh()
        if self._retries.is_stuck(self._events, (steps, self._state.gpu_progress())):
            # However far behind the log is, NVML would show that the job has got its memory.
            self._act_on_retries(may_stop=not is_behind or self._state.holds_gpu())
        if not is_behind:
            self._act_on_suspects()
        took = time.monotonic() - began
        self._next_look = began + max(LOOK_EVERY, min(took / SHARE_OF_TIME, LONGEST_PAUSE))

    def _refresh(self) -> None:
        has_trouble = any(map(_is_trouble, self._events))
        self._report = self._report_on(self._scans, None) if has_trouble else NO_REPORT
        self._is_stale = False
        self._cleared.clear()
        if not self._suspects:
            self._state.update(has_output=True)
        findings = filter(self._is_of_interest, self._report.findings)
        self._suspects = {finding.cause: self._suspect(finding) for finding in findings}

    def _is_of_interest(self, finding: Finding) -> bool:
        is_news = finding is self._report.root_cause and finding.cause not in self._told
        is_error = finding.severity == "error"
        if finding.cause in self._policy.stop_on:
            return finding.severity != "info" and finding.cause != "stalled"
        return is_error and (is_news or "cpu-fallback" in self._policy.stop_on)

    def _suspect(self, finding: Finding) -> Suspect:
        is_fallback = confirmation.is_fallback(finding, self._report, self._events)
        known = self._suspects.get(finding.cause)
        is_same = known and known.is_fallback == is_fallback
        if known and is_same and (is_fallback or known.finding.evidence == finding.evidence):
            known.finding = finding
            return known
        is_helpers = is_fallback and confirmation.is_helpers(finding, self._state)
        progress = self._steps, _training_lines(self._events), self._state.gpu_progress()
        return Suspect(finding, time.monotonic(), *progress, is_fallback, is_helpers)

    def _act_on_suspects(self) -> None:
        if self._is_stale and any(any(self._decide(s)) for s in self._suspects.values()):
            self._refresh()  # ordinary lines can change a verdict too
        for cause, suspect in list(self._suspects.items()):
            alert, may_stop = self._decide(suspect)
            if alert:
                self._tell(cause, alert)
            if may_stop:
                self._stop_for(suspect)
            is_done = cause in self._told and not self._stop_name(suspect)
            if is_done or (not suspect.is_fallback and self._has_gone_on(suspect)):
                del self._suspects[cause]

    def _decide(self, suspect: Suspect) -> Decision:
        """What is due now, and has not been done."""
        finding = suspect.finding
        can_alert = finding is self._report.root_cause and finding.severity == "error"
        can_alert = can_alert and finding.cause not in self._told
        can_stop = bool(self._stop_name(suspect)) and finding.cause not in self._cleared
        if not (can_alert or can_stop) or time.monotonic() < suspect.since + SETTLE_S:
            return Decision()
        alert, may_stop = (self._on_fallback if suspect.is_fallback else self._on_error)(suspect)
        return Decision(alert if can_alert else None, may_stop and can_stop)

    def _on_fallback(self, suspect: Suspect) -> Decision:
        if suspect.is_helpers or self._state.holds_gpu():
            return Decision()
        # Any other progress may be the preparation of data, before the job goes to the GPU.
        if (
            not self._has_gone_on(suspect)
            or _training_lines(self._events) == suspect.training_lines
        ):
            wait = confirmation.seconds_to_wait(suspect.finding, self._events, self._state)
            if time.monotonic() < suspect.since + wait:
                return Decision()
        return Decision(f"the job is not using the GPU: {suspect.finding.title}", True)

    def _on_error(self, suspect: Suspect) -> Decision:
        finding, state, policy = suspect.finding, self._state, self._policy
        is_error = finding.severity == "error"
        if finding.cause in ADVISORY_CAUSES and not is_error:
            return Decision(may_stop=True)
        if self._has_gone_on(suspect):
            return Decision()
        limit = policy.stall or IDLE_AFTER_ERROR_S
        is_hung = state.is_idle_for(limit)
        is_caught = ends_at_caught_error(self._report, self._events)
        if is_error and finding.cause in LINGERING_CAUSES and not is_caught:
            has_waited = time.monotonic() >= suspect.since + IDLE_AFTER_FATAL_S
            is_stuck = has_waited and state.gpu_progress() == suspect.gpu_progress
            return Decision(finding.title, is_hung or is_stuck)
        is_fatal = has_fatal_ending(self._report, self._events)
        is_sites = finding.cause in policy.site_causes and not is_caught
        if is_error and (is_fatal or is_sites) and state.is_idle_for(IDLE_AFTER_FATAL_S):
            limit = IDLE_AFTER_FATAL_S
            may_stop = is_hung or is_sites or state.outlasts_dead_process(suspect.since)
        elif is_hung:
            may_stop = True
        else:
            return Decision()
        alert = f"no sign of work for {duration(limit)} after this error: {finding.title}"
        return Decision(None if policy.only_if_wasteful else alert, may_stop)

    def _has_gone_on(self, suspect: Suspect) -> bool:
        return self._steps >= suspect.steps + MIN_STEPS

    def _stop_name(self, suspect: Suspect) -> str | None:
        """`cpu-fallback` stands for any cause that has left the job on the CPU."""
        names = [suspect.finding.cause, *["cpu-fallback"] * suspect.is_fallback]
        return next((name for name in names if name in self._policy.stop_on), None)

    def _stop_for(self, suspect: Suspect) -> None:
        cause = suspect.finding.cause
        self._stop_if_accepted(cause, self._stop_name(suspect) or cause)

    def _stop_if_accepted(self, cause: str, name: str) -> None:
        """Only if the report that would follow gives this cause as an error."""
        accepted = ("error", "warning") if cause in ADVISORY_CAUSES else ("error",)
        findings = self._report_on(self._scans, name).findings
        if any(finding.cause == cause and finding.severity in accepted for finding in findings):
            self.stop_cause = self.stop_cause or name
        else:
            self._cleared.add(cause)

    def _act_on_retries(self, *, may_stop: bool) -> None:
        policy, cause = self._policy, "gpu-busy"
        is_named = any(finding.cause == cause for finding in self._report.findings)
        neighbour = describe_neighbour(self._state.gpus(), redact=policy.redact)
        if cause not in self._told and (neighbour or is_named):
            text = "the job keeps failing to get GPU memory: "
            text += neighbour or "other processes hold it"
            if is_named and policy.suggests_retry and cause not in policy.stop_on:
                text += f". It is left running; with `--stop-on {cause}`, `--retry` could move it"
            # Until a request fails for good, the report has only the retries.
            self._told.add(cause)
            self._tell(cause if is_named else "allocator-retry", text)
        if may_stop and cause in policy.stop_on and cause not in self._cleared:
            self._stop_if_accepted(cause, cause)

    def _tell(self, cause: str, text: str) -> None:
        self._told.add(cause)
        self._announce(f"{text} [{cause}]")


def _training_lines(events: Sequence[ev.Event]) -> list[int]:
    """The last line of each training loop."""
    loops = (loop for event in events if isinstance(event, ev.LogEnd) for loop in event.loops)
    return [loop.last_line for loop in loops if loop.kind == "training"]


def _is_trouble(event: ev.Event) -> bool:
    return event.is_problem or isinstance(event, ev.Traceback | ev.FatalLine)


def _summary(events: Sequence[ev.Event]) -> object:
    """It changes when a new report is worth making."""
    kinds = {(event.kind, getattr(event, "form", None)) for event in events}
    has_progress = [bool(event.progress_line) for event in events if isinstance(event, ev.LogEnd)]
    return [event.count for event in events if _is_trouble(event)], kinds, has_progress
