"""Run the job once, under `logdoctor run`, and judge whether it works."""

from __future__ import annotations

import contextlib
import math
import os
import selectors
import signal
import stat
import subprocess
import sys
import threading
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple

from logdoctor.data.causes import CPU_FALLBACK_CAUSES, PACKAGE_CAUSES
from logdoctor.errors import LogdoctorError
from logdoctor.history.findings import CAUSE as ENVIRONMENT_CHANGED
from logdoctor.history.record import RunRecord, TrialRecord
from logdoctor.live.process_tree import terminate, with_descendants
from logdoctor.live.signals import INTERRUPT_SIGNALS, STOP_SIGNALS
from logdoctor.live.stdin_replay import JobInputs
from logdoctor.parsing.digits import mask_digits
from logdoctor.parsing.loops import StepCounter
from logdoctor.repair.change import Change
from logdoctor.repair.cleanup import Workspace, signals_forwarded
from logdoctor.report import Document, Finding, Report

# The path is set first, so that a module in the job's folder cannot shadow one of ours.
RUN_SOURCE = "import sys; sys.path[:] = {!a}; from logdoctor.cli.entry import main; main()"
POLL_INTERVAL_S = 0.1
READ_BYTES = 1 << 20
DRAIN_S = 1.0
# A job is past a failure at twice its steps and twice its time, and then these margins.
MARGIN_STEPS, MARGIN_S = 20, 15.0
MIN_SPOILED_STEPS = 5  # a job may catch a few errors while it looks for a batch size
ON_CPU_CAUSES = ("cpu-fallback", "cpu-only-build", "no-device")

Stop = Literal["progress", "time"]


class Goal(NamedTuple):
    """How far a job must get before it may be stopped."""

    steps: float = math.inf
    seconds: float = math.inf

    @classmethod
    def beyond(cls, steps: float, seconds: float) -> Goal:
        return cls(2 * steps + MARGIN_STEPS, 2 * seconds + MARGIN_S)


@dataclass(frozen=True)
class Trial:
    change: Change
    report: Report
    run: RunRecord
    held_gpu: bool
    status: int
    seconds: float
    steps: int
    stopped_for: Stop | None

    @property
    def error(self) -> Finding | None:
        return next((f for f in self.report.findings if f.severity == "error"), None)

    @property
    def is_unexplained(self) -> bool:
        return self.error is None or self.error.cause == ENVIRONMENT_CHANGED

    @property
    def has_succeeded(self) -> bool:
        return self.status == 0 and self.report.outcome != "failed" and self.error is None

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
        line = lines[0] if lines else self.report.ending
        return line.text if line else f"exit status {self.status}"

    @property
    def signature(self) -> tuple[str, str]:
        """Equal for two trials that failed in the same way."""
        ending = self.report.ending.text if self.report.ending else ""
        cause = self.error.cause if self.error and not self.is_unexplained else ""
        # An import error ends with the module's path, which differs in a throwaway environment.
        return cause, mask_digits(ending.partition("/")[0] or self.failure)

    def objection(self, original: Trial) -> str | None:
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
            if finding.cause == "nan-loss" or self._spoils_most_steps(finding):
                return f"fails: {finding.title}"
        if self.stopped_for:
            # Stopping a job causes errors too. These show that its steps were no real progress.
            cause = original.error.cause if original.error else None
            for finding in problems:
                is_fallback = finding.severity == "error" and finding.cause in CPU_FALLBACK_CAUSES
                if is_fallback or finding.cause == cause:
                    return f"fails: {finding.title}"
        return None

    def _spoils_most_steps(self, finding: Finding) -> bool:
        """Return True for an error that the job catches in step after step, skipping the work."""
        raised = {event.line for event in self.report.events if event.kind == "exception-raised"}
        is_memory = any(fix.action == "reduce-workload" for fix in finding.fixes)
        counts = [line.count for line in finding.evidence if is_memory or line.line in raised]
        return self.steps > 0 and sum(counts) >= max(MIN_SPOILED_STEPS, self.steps / 2)

    def _is_on_cpu(self, original: Trial, problems: Sequence[Finding]) -> bool:
        if self.held_gpu:
            return False
        if original.held_gpu and self.seconds > original.seconds + MARGIN_S:
            return True  # a shorter run may have used the GPU between two samples
        is_about_gpu = not (original.is_unexplained or _is_import_problem(original))
        needs_gpu = is_about_gpu or bool(original.run.gpus)
        return needs_gpu and any(finding.cause in ON_CPU_CAUSES for finding in problems)


def _is_import_problem(trial: Trial) -> bool:
    cause = trial.error.cause if trial.error else None
    return cause in PACKAGE_CAUSES and cause not in ON_CPU_CAUSES


class Runner:
    """`run_options` are options of `logdoctor run`."""

    def __init__(
        self, workspace: Workspace, command: Sequence[str], run_options: Sequence[str]
    ) -> None:
        self._workspace = workspace
        self._report_file = workspace.scratch / "report.json"
        self._record_file = workspace.scratch / "trial.json"
        self._run_command = [
            *(sys.executable, "-c", RUN_SOURCE.format(sys.path)),
            *("run", *run_options, "--stop-on=cpu-fallback"),
            *(f"--report={self._report_file}", f"--trial-file={self._record_file}", "--"),
        ]
        _detach_interactive_input()
        self._inputs = JobInputs(command)

    def rewind_input(self) -> None:
        """Raise `LogdoctorError` unless the next run will get the same input as the first."""
        if problem := self._inputs.rewind():
            raise LogdoctorError(f"the job cannot be run again: {problem}")

    def run(
        self,
        change: Change,
        command: Sequence[str],
        env: Mapping[str, str],
        goal: Goal,
        deadline: float = math.inf,
        *,
        is_first_run: bool = False,
    ) -> Trial:
        """The first run is the user's real one: it shows its output, and gets their signals."""
        self._report_file.unlink(missing_ok=True)
        self._record_file.unlink(missing_ok=True)
        started = time.monotonic()
        start = self._workspace.process(
            [*self._run_command, *command],
            env={"PYTHONUNBUFFERED": "1", **env},  # or steps would show too late
            close_fds=False,  # the job may have been given some, as with `<(...)`
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
        )
        forwarded = STOP_SIGNALS if is_first_run else ()
        with start as process, signals_forwarded(process.pid, forwarded) as received:
            steps, stopped_for = _follow(process, goal, deadline, shows_output=is_first_run)
        # A job may outlive a signal such as SIGUSR1, and go on to succeed.
        if received and (process.returncode != 0 or not received.isdisjoint(INTERRUPT_SIGNALS)):
            raise KeyboardInterrupt
        if process.returncode != 0 or not is_first_run:
            with contextlib.suppress(OSError):  # its leftover workers would hold the GPU
                os.killpg(process.pid, signal.SIGTERM)
        seconds = time.monotonic() - started
        try:
            report = Document.model_validate_json(self._report_file.read_bytes()).reports[0]
            record = TrialRecord.model_validate_json(self._record_file.read_bytes())
        except (OSError, ValueError) as error:
            raise LogdoctorError(
                f"the job ended with status {process.returncode}, and left no report. "
                "It may not have started, or the disk may be full"
            ) from error
        status = process.returncode
        return Trial(
            change, report, record.run, record.held_gpu, status, seconds, steps, stopped_for
        )


def _follow(
    process: subprocess.Popen[bytes], goal: Goal, deadline: float, *, shows_output: bool
) -> tuple[int, Stop | None]:
    """Read the output until the job ends. Return its steps, and why it was stopped, if it was."""
    assert process.stdout and process.stderr
    counters = {1: StepCounter(), 2: StepCounter()}
    far_enough_at = time.monotonic() + goal.seconds
    steps = 0
    stopped_for: Stop | None = None
    stopper = threading.Thread(target=_stop, args=(process,), daemon=True)
    read_until = math.inf
    with selectors.DefaultSelector() as selector:
        selector.register(process.stdout, selectors.EVENT_READ, 1)
        selector.register(process.stderr, selectors.EVENT_READ, 2)
        while time.monotonic() < read_until:
            has_ended, ready = process.poll() is not None, selector.select(POLL_INTERVAL_S)
            if has_ended:  # a process that the job left behind may go on writing
                read_until = min(read_until, time.monotonic() + DRAIN_S) if ready else 0
            for key, _ in ready:
                data = os.read(key.fd, READ_BYTES)
                if not data:
                    selector.unregister(key.fileobj)
                counters[key.data].feed(data)
                if shows_output:
                    _copy(data, key.data)
            before, steps = steps, max(counter.count() for counter in counters.values())
            if stopped_for is None and process.poll() is None:
                now = time.monotonic()
                if steps > max(before, goal.steps) and now > far_enough_at:
                    stopped_for = "progress"
                elif now > deadline:
                    stopped_for = "time"
                if stopped_for:
                    stopper.start()
    if stopped_for:
        stopper.join()
    return steps, stopped_for


def _stop(process: subprocess.Popen[bytes]) -> None:
    """End the job. `logdoctor run` is only told, since it has yet to write the report."""
    job = with_descendants(process.pid)[1:]
    process.terminate()
    terminate(job)


def _copy(data: bytes, descriptor: int) -> None:
    with contextlib.suppress(OSError):
        while data:
            data = data[os.write(descriptor, data) :]


def _detach_interactive_input() -> None:
    """A trial's output is hidden, so it must not wait for an answer."""
    with contextlib.suppress(OSError), Path(os.devnull).open("rb") as empty:
        if os.isatty(0) or stat.S_ISSOCK(os.fstat(0).st_mode):
            os.dup2(empty.fileno(), 0)
