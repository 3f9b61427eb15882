"""The result of one run of the job, and whether it shows that a change works."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from logdoctor.data.causes import CPU_FALLBACK_CAUSES, PACKAGE_CAUSES
from logdoctor.events import Traceback
from logdoctor.history.findings import CAUSE as ENVIRONMENT_CHANGED
from logdoctor.history.record import RunRecord
from logdoctor.parsing.digits import mask_digits
from logdoctor.repair.change import Change
from logdoctor.repair.sizes import REDUCE_ACTION
from logdoctor.report import Finding, Report

GPU_SAMPLING_MARGIN_S = 15.0
MIN_CAUGHT_ERRORS = 5  # a job may catch a few errors while it looks for a batch size
ON_CPU_CAUSES = ("cpu-fallback", "cpu-only-build", "no-device")

Stop = Literal["progress", "time"]


@dataclass(frozen=True)
class Trial:
    """`stopped_for` says why logdoctor stopped the job, and is None if it ended by itself."""

    change: Change
    report: Report
    run: RunRecord
    held_gpu: bool
    status: int
    seconds: float
    steps: int
    stopped_for: Stop | None
    last_traceback: Traceback | None = None  # with the frames that `tracebacks` lacks
    hidden_failure: str | None = None  # how the job's Python ended, if its command hid that

    @property
    def error(self) -> Finding | None:
        return next((f for f in self.report.findings if f.severity == "error"), None)

    @property
    def cause(self) -> str | None:
        return self.error.cause if self.error else None

    @property
    def tracebacks(self) -> list[dict[str, Any]]:
        return [event.model_dump() for event in self.report.events if event.kind == "traceback"]

    @property
    def is_unexplained(self) -> bool:
        return self.error is None or self.error.cause == ENVIRONMENT_CHANGED

    @property
    def has_succeeded(self) -> bool:
        has_exited_0 = self.status == 0 and self.hidden_failure is None
        return has_exited_0 and self.report.outcome != "failed" and self.error is None

    @property
    def has_failed(self) -> bool:
        """A trial that logdoctor stopped has not failed, whatever its exit status."""
        return not (self.has_succeeded or self.stopped_for)

    @property
    def failure(self) -> str:
        """What went wrong, in one line."""
        if self.error and not self.is_unexplained:
            return self.error.title
        lines = [*self.report.unexplained, *(self.error.evidence if self.error else [])]
        if self.hidden_failure and not lines:
            return self.hidden_failure
        line = lines[0] if lines else self.report.ending
        return line.text if line else f"exit status {self.status}"

    @property
    def signature(self) -> tuple[str, str]:
        """Equal for two trials that failed in the same way."""
        has_finished = self.hidden_failure and self.report.outcome != "failed"
        ending = self.report.ending.text if self.report.ending and not has_finished else ""
        cause = self.error.cause if self.error and not self.is_unexplained else ""
        # An import error ends with the module's path, which differs in a throwaway environment.
        return cause, mask_digits(ending.partition("/")[0] or self.failure)

    def why_not_a_cure(self, original: Trial) -> str | None:
        """Return why this trial does not show a cure of the original failure, if it does not."""
        if self.stopped_for == "time":
            return "unproven: it was still running at the time limit"
        if self.stopped_for is None and not self.has_succeeded:
            is_same = self.signature == original.signature
            return "fails in the same way" if is_same else f"fails: {self.failure}"
        problems = [finding for finding in self.report.findings if finding.severity != "info"]
        if self._is_on_cpu(original, problems):
            return "fails: it runs on the CPU"
        for finding in problems:
            if finding.cause == "nan-loss" or self._is_caught_in_most_steps(finding):
                return f"fails: {finding.title}"
        if self.stopped_for:
            # Stopping a job causes errors too. These show that its steps were no real progress.
            for finding in problems:
                is_fallback = finding.severity == "error" and finding.cause in CPU_FALLBACK_CAUSES
                if is_fallback or finding.cause == original.cause:
                    return f"fails: {finding.title}"
        return None

    def _is_caught_in_most_steps(self, finding: Finding) -> bool:
        """Return True for an error that the job catches in step after step, skipping the work."""
        raised = {event.line for event in self.report.events if event.kind == "exception-raised"}
        is_memory = any(fix.action == REDUCE_ACTION for fix in finding.fixes)
        counts = [line.count for line in finding.evidence if is_memory or line.line in raised]
        return self.steps > 0 and sum(counts) >= max(MIN_CAUGHT_ERRORS, self.steps / 2)

    def _is_on_cpu(self, original: Trial, problems: Sequence[Finding]) -> bool:
        if self.held_gpu:
            return False
        if original.held_gpu and self.seconds > original.seconds + GPU_SAMPLING_MARGIN_S:
            return True  # a shorter run may have used the GPU between two samples
        is_about_gpu = not (original.is_unexplained or _is_import_problem(original))
        needs_gpu = is_about_gpu or bool(original.run.gpus)
        return needs_gpu and any(finding.cause in ON_CPU_CAUSES for finding in problems)


def _is_import_problem(trial: Trial) -> bool:
    return trial.cause in PACKAGE_CAUSES and trial.cause not in ON_CPU_CAUSES
