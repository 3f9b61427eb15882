"""Add to a failed job's report what has changed since it last worked."""

from __future__ import annotations

import contextlib
import re
from collections.abc import Collection
from dataclasses import dataclass, replace
from pathlib import Path

from logdoctor.analysis.case import Case
from logdoctor.data.causes import PACKAGE_CAUSES
from logdoctor.data.releases import is_stack_package
from logdoctor.environment.model import Machine
from logdoctor.history.changes import Changes, compare, is_public_package
from logdoctor.history.code import CONFIG_SUFFIXES, MAX_FILE_BYTES, path_digest
from logdoctor.history.record import RunRecord
from logdoctor.history.restore import restoring_fix
from logdoctor.history.store import LastGoodRun
from logdoctor.output.changes import script_lines
from logdoctor.phrases import duration
from logdoctor.report import Evidence, Finding, Fix, Report

CAUSE = "environment-changed"
MAX_IN_NOTE, MAX_IN_FINDING = 6, 20
DAY_S = 86400
OWN_ENDINGS = ("exception", "crash")  # any other ending comes from outside the job
QUOTED_PATH = re.compile(r"""["']([\w./-]{1,200})["']""")


@dataclass(frozen=True)
class Comparison:
    """A run beside the last good one. `machine` is this run's."""

    last_good: LastGoodRun
    now: RunRecord
    machine: Machine
    ignore: Collection[str] = ()
    redact: bool = False

    def add_to(self, report: Report) -> Report:
        root = next((finding for finding in report.findings if finding.severity == "error"), None)
        if not (root or report.outcome == "failed") or CAUSE in self.ignore:
            return report
        good, changes = self.last_good.record, self._changes()
        if not changes.all:
            return report
        fix = restoring_fix(changes, good, self.now, Case([], self.machine).stack)
        is_edited = changes.is_code_edited or self._fails_in_edited_file(report)
        if root is None and not is_edited and self._may_blame(report, changes):
            findings = [self._finding(report, changes, fix), *report.findings]
            return report.model_copy(update={"findings": findings, "unexplained": []})
        if root and fix and not is_edited and _prefers_going_back(root, fix, changes):
            amended = root.model_copy(update={"fixes": [fix, *root.fixes]})
            findings = [amended if finding is root else finding for finding in report.findings]
            report, fix = report.model_copy(update={"findings": findings}), None
        return report.model_copy(update={"notes": [*report.notes, self._note(changes, fix)]})

    def _changes(self) -> Changes:
        changes = compare(self.last_good.record, self.now)
        if self.redact:  # any other name may be a private project's
            public = [package for package in changes.packages if is_public_package(package.name)]
            return replace(changes, packages=public)
        return changes

    def _fails_in_edited_file(self, report: Report) -> bool:
        """A file that has no digest, such as one outside the project, is judged by its time."""
        good = self.last_good.record
        for failure in report.unexplained:
            with contextlib.suppress(OSError, ValueError):
                path = Path(failure.frame.path) if failure.frame else None
                is_unknown = path and good.code and path_digest(path) not in good.code.files
                if path and is_unknown and path.stat().st_mtime > good.started:
                    return True
        return False

    def _may_blame(self, report: Report, changes: Changes) -> bool:
        """Return True if the changes could be the cause of a failure that no rule knows."""
        if report.ending and report.ending.kind not in OWN_ENDINGS:
            return False
        if not (changes.packages or changes.variables or changes.has_system_change("driver")):
            return False
        is_exception = report.ending is not None and report.ending.kind == "exception"
        is_in_own_code = is_exception and not _fails_in_package(report)
        if is_in_own_code and (_only_adds_packages(changes) or self._names_edited_config(report)):
            return False
        # With other arguments, a failure in the job's own code is more likely theirs.
        return self.last_good.has_same_arguments or _fails_in_package(report)

    def _names_edited_config(self, report: Report) -> bool:
        """Return True if the failing file names a configuration file saved between the runs."""
        ended = self.last_good.ended or self.last_good.record.started
        paths = [Path(failure.frame.path) for failure in report.unexplained if failure.frame]
        for config in (config for path in paths for config in _configs_named_in(path)):
            with contextlib.suppress(OSError):
                if ended < config.stat().st_mtime < self.now.started:  # or it is an output
                    return True
        return False

    def _finding(self, report: Report, changes: Changes, fix: Fix | None) -> Finding:
        fixes = [fix] if fix else []
        if changes.has_system_change("driver"):
            text = f"Run the job on a machine with driver {self.last_good.record.driver}."
            fixes.append(Fix(action="restore-driver", text=text, safety="review"))
        is_likely = self.last_good.has_same_arguments and _fails_in_package(report)
        how = "the same code" if self.last_good.has_same_arguments else "other arguments"
        explanation = f"No rule knows this error. The job last worked {self._age()} ago, with {how}"
        frames = [failure.frame for failure in report.unexplained if failure.frame]
        place = f" It now fails at {frames[0].path}:{frames[0].line}." if frames else ""
        return Finding(
            cause=CAUSE,
            severity="error",
            confidence="likely" if is_likely else "possible",
            title="The environment has changed since this job last worked",
            explanation=f"{explanation}.{place} These have changed:",
            details=_listed(changes, MAX_IN_FINDING),
            evidence=[
                Evidence(source=line.source, line=line.line, text=line.text, ranks=line.ranks)
                for line in report.unexplained
            ],
            fixes=fixes,
            check="`logdoctor fix` tests whether going back cures the job.",
        )

    def _note(self, changes: Changes, fix: Fix | None) -> str:
        listed = "; ".join(_listed(changes, MAX_IN_NOTE))
        note = f"Changed since this job last worked, {self._age()} ago: {listed}."
        if changes.is_code_edited and self.now.code:
            note += " Its code has been edited too."
        if fix and (lines := [*script_lines(fix, "sh"), *fix.commands]):
            note += f" To go back: `{' && '.join(lines)}`"
        return note

    def _age(self) -> str:
        seconds = max(1, round(self.now.started - self.last_good.record.started))
        return f"{seconds // DAY_S} days" if seconds >= 2 * DAY_S else duration(seconds)


def _prefers_going_back(finding: Finding, fix: Fix, changes: Changes) -> bool:
    """Return True if going back is surer than the rule's own fix. On another machine it is not."""
    return finding.cause in PACKAGE_CAUSES and bool(fix.commands) and not changes.system


def _only_adds_packages(changes: Changes) -> bool:
    """Unlike a framework or its plugin, an ordinary package does nothing by being installed."""
    if changes.variables or changes.has_system_change("driver"):
        return False
    return all(new.old is None and not is_stack_package(new.name) for new in changes.packages)


def _configs_named_in(source: Path) -> list[Path]:
    with contextlib.suppress(OSError, ValueError):
        if source.is_file() and source.stat().st_size <= MAX_FILE_BYTES:
            names = QUOTED_PATH.findall(source.read_text(encoding="utf-8", errors="replace"))
            configs = [name for name in names if name.endswith(CONFIG_SUFFIXES)]
            return [folder / name for name in configs for folder in (Path(), source.parent)]
    return []


def _fails_in_package(report: Report) -> bool:
    tracebacks = [event.model_dump() for event in report.events if event.kind == "traceback"]
    return any(
        traceback.get("packages") or traceback["name"] in ("ImportError", "ModuleNotFoundError")
        for traceback in tracebacks
    )


def _listed(changes: Changes, limit: int) -> list[str]:
    hidden = len(changes.all) - limit
    return [*map(str, changes.all[:limit]), *([f"and {hidden} more"] if hidden > 0 else [])]
