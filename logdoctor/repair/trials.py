"""Run trials within the limits, and never the same one twice."""

from __future__ import annotations

import functools
import itertools
import os
import shutil
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from logdoctor.data.variables import VISIBLE_DEVICES
from logdoctor.errors import LogdoctorError
from logdoctor.live.log_writers import REMOTE_PROGRAMS
from logdoctor.live.signals import signals_ignored
from logdoctor.phrases import duration, shortened
from logdoctor.probe.injection import PROJECT_RUNNERS, takes_probe
from logdoctor.repair.change import CannotTry, Change, short_path
from logdoctor.repair.cleanup import Workspace
from logdoctor.repair.console import Console
from logdoctor.repair.environment import Environment
from logdoctor.repair.hidden_status import HiddenStatus
from logdoctor.repair.installer import Installer
from logdoctor.repair.resolver import Resolver
from logdoctor.repair.runner import Goal, Runner
from logdoctor.repair.sandbox import Sandbox
from logdoctor.repair.trial_result import Trial
from logdoctor.repair.variables import without_assignments

MAX_PARTS_SHOWN = 3
MAX_RESULT_LENGTH = 140
MAX_EXPECTED_STEPS = 20  # above this, the count of a fast job's steps is not exact


class LimitReached(Exception):
    """No more trials may run. The message names the limit."""


@dataclass(frozen=True)
class PackageTools:
    environment: Environment
    installer: Installer
    resolver: Resolver
    sandbox: Sandbox


@dataclass
class Trials:
    """The trials of one job. `original` is its run as it was given, which failed."""

    command: Sequence[str]
    original: Trial
    runner: Runner
    workspace: Workspace
    console: Console
    max_trials: int
    max_time_s: float

    def __post_init__(self) -> None:
        self.count = 0
        self.done = [self.original]
        self._deadline = time.monotonic() + self.max_time_s
        self._answers: dict[str, bool] = {}
        self._no_packages_reason: str | None = None
        self._hidden_status = None
        if self.original.status == 0:
            self._hidden_status = HiddenStatus(self.original, self.workspace.scratch)

    @property
    def installed(self) -> Mapping[str, str]:
        has_tools = "_tools" in vars(self)  # making them only for this would be slow, or fail
        return self._tools.environment.versions if has_tools else self.original.run.packages or {}

    def tools(self) -> PackageTools:
        """Raise `CannotTry` if this job's packages cannot be changed for a trial."""
        if self._no_packages_reason:
            raise CannotTry(self._no_packages_reason)
        return self._tools

    def passes(self, trial: Trial) -> bool:
        return self._why_not_a_cure(trial) is None

    def _why_not_a_cure(self, trial: Trial) -> str | None:
        if reason := trial.why_not_a_cure(self.original):
            return reason
        # Far fewer steps than an earlier passing trial suggest a resume from its checkpoint.
        earlier = itertools.takewhile(lambda other: other is not trial, self.done)
        passed = [other for other in earlier if other.why_not_a_cure(self.original) is None]
        work = max((other.steps * _size_ratio(other.change) for other in passed), default=0)
        expected_steps = min(work / _size_ratio(trial.change), MAX_EXPECTED_STEPS)
        if trial.steps < expected_steps // 4:
            return f"unproven: it ended after {trial.steps} steps, so it may have resumed"
        return None

    def earlier(self, change: Change) -> Trial | None:
        return next((trial for trial in self.done if trial.change == change), None)

    def check_limits(self) -> None:
        if self.count >= self.max_trials:
            raise LimitReached(f"--max-trials {self.max_trials}")
        if time.monotonic() > self._deadline:
            raise LimitReached(f"--max-time {duration(self.max_time_s)}")

    def run(self, change: Change, label: str | None = None, since: Change | None = None) -> Trial:
        """Try a change, or return its earlier trial. With `since`, show only what it adds."""
        return self.earlier(change) or self.run_again(change, label, since)

    def run_again(self, change: Change, label: str | None, since: Change | None = None) -> Trial:
        self.check_limits()
        if change.packages:
            self.tools().sandbox.check_paths_can_move(change)
        self._ask_permission(change)
        self.runner.rewind_input()
        self.count += 1
        self.console.begin(f"trial {self.count}  {label or self._label(change, since)}  ")
        try:
            trial = self._run(change)
        except CannotTry as error:
            self.console.end(f"not tested: {error}")
            raise
        self.done.append(trial)
        passed = f"passes, stopped after {trial.steps} steps" if trial.stopped_for else "passes"
        result = shortened(self._why_not_a_cure(trial) or passed, MAX_RESULT_LENGTH)
        self.console.end(f"{result} ({duration(max(1, round(trial.seconds)))})")
        return trial

    def _run(self, change: Change) -> Trial:
        command = change.size.put_into(self.command) if change.size else self.command
        command = without_assignments(command, change.env)
        env = {name: new for name, new in {**os.environ, **change.env}.items() if new is not None}
        sandbox = self.tools().sandbox if change.packages else None
        if sandbox:
            sandbox.build(change)
            command, env = sandbox.command(command), sandbox.variables(env)
        journal = self.workspace.journal
        try:
            if change.sources:
                journal.record_and_edit(change.sources, [])
            trial = self._run_job(change, command, env)
        finally:
            with signals_ignored():
                if conflicts := journal.roll_back():
                    raise LogdoctorError(" ".join(conflicts))
        if sandbox and not sandbox.was_used(trial.run.interpreter):
            self._no_packages_reason = "the command chooses its own Python; name Python directly"
            raise CannotTry(self._no_packages_reason)
        return trial

    def _run_job(self, change: Change, command: Sequence[str], env: Mapping[str, str]) -> Trial:
        def run_with(variables: Mapping[str, str]) -> Trial:
            return self.runner.run(change, command, variables, self.goal(change), self._deadline)

        hidden_status = self._hidden_status
        if hidden_status is None:
            return run_with(env)
        env = hidden_status.with_crash_reporting(env)
        if takes_probe(command, env.get("PATH", os.defpath)):  # so the status is Python's own
            return run_with(env)
        trial = run_with(hidden_status.with_exit_recording(env))
        trial = replace(trial, hidden_failure=hidden_status.take_failure())
        # Recording sets PYTHONPATH, which misleads a script that has `${PYTHONPATH:-src}`.
        lacks_module = any(event["name"] == "ModuleNotFoundError" for event in trial.tracebacks)
        if lacks_module and trial.has_failed and trial.signature != self.original.signature:
            self.runner.rewind_input()
            return run_with(env)
        return trial

    def goal(self, change: Change) -> Goal:
        """Go past every failure so far. A smaller batch takes more steps to get as far."""
        failures = [trial for trial in self.done if trial.has_failed]
        steps = max(trial.steps * _size_ratio(trial.change) for trial in failures)
        return Goal.beyond(steps / _size_ratio(change), max(trial.seconds for trial in failures))

    def _ask_permission(self, change: Change) -> None:
        questions = [
            f"Edit {short_path(path)} for a trial? It is restored after each one."
            for path in change.sources
        ]
        if change.reasons and VISIBLE_DEVICES in change.env:  # the GPU may be someone else's
            value = change.env[VISIBLE_DEVICES]
            questions.append(f"Try the job on {f'GPU {value}' if value else 'all GPUs'}?")
        for question in questions:
            if question not in self._answers:
                if self.console.will_ask and change.reasons:
                    self.console.say(f"A fix: {change.reasons[-1]}")
                self._answers[question] = self.console.confirm(question)
            if not self._answers[question]:
                raise CannotTry("you declined it" if self.console.will_ask else "it needs --yes")

    def _label(self, change: Change, since: Change | None) -> str:
        parts = change.describe(self.installed, since)
        hidden = len(parts) - MAX_PARTS_SHOWN
        label = ", ".join(parts[:MAX_PARTS_SHOWN]) + (f" and {hidden} more" if hidden > 0 else "")
        return f"also {label}" if since and since != Change() else label

    @functools.cached_property
    def _tools(self) -> PackageTools:
        program = Path(self.command[0]).name
        if program in (*PROJECT_RUNNERS, *REMOTE_PROGRAMS, "conda", "mamba", "micromamba"):
            raise CannotTry(f"{program} chooses the job's environment; name its Python directly")
        # A script may end before its interpreter is seen. A trial then shows whether this is it.
        python = self.original.run.interpreter or shutil.which("python") or shutil.which("python3")
        if python is None:
            raise CannotTry("the job's Python was not found")
        environment, folder = Environment(python), self.workspace.scratch
        installer = Installer(self.workspace, environment, self._deadline)
        resolver = Resolver(environment, installer, folder)
        return PackageTools(
            environment, installer, resolver, Sandbox(environment, installer, folder)
        )


def _size_ratio(change: Change) -> float:
    """Return the trial's batch or other size, as a fraction of the original."""
    return change.size.value / change.size.original if change.size else 1.0
