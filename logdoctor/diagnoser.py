"""The choices that hold for every log of one call: the machine, the rules, and what to hide."""

from __future__ import annotations

import difflib
import os
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass

from logdoctor.diagnosis.engine import report_on
from logdoctor.diagnosis.loader import Rule, load_rules
from logdoctor.errors import LogdoctorError
from logdoctor.machine.model import Machine, Watch
from logdoctor.machine.sources import GpuSource, machine_from
from logdoctor.parsing.scanner import Scan
from logdoctor.report import UNEXPLAINED, Report
from logdoctor.sources import as_paths


@dataclass(frozen=True)
class Diagnoser:
    machine: Machine
    rules: Mapping[str, Rule]
    ignore: frozenset[str]
    redact: bool

    @classmethod
    def create(
        cls,
        gpu: GpuSource = None,
        rule_folders: Iterable[str | os.PathLike[str]] = (),
        ignore: Collection[str] = (),
        redact: bool = False,
    ) -> Diagnoser:
        rules = load_rules(as_paths(rule_folders))
        ignored = frozenset([ignore] if isinstance(ignore, str) else ignore)
        for cause in ignored:
            require_cause(cause, [*rules, UNEXPLAINED])
        return cls(machine_from(gpu), rules, ignored, redact)

    def report(self, scans: Sequence[Scan], watch: Watch | None = None) -> Report:
        report = report_on(scans, self.machine, self.rules, self.ignore, watch)
        if not self.redact:
            return report
        from logdoctor.rendering.redaction import redactor_for

        return redactor_for(report, self.machine.host).report(report)


def require_cause(cause: str, known: Collection[str], place: str = "") -> None:
    if cause not in known:
        close = difflib.get_close_matches(cause, known, n=1)
        hint = f"did you mean {close[0]}?" if close else "`logdoctor explain` lists them"
        raise LogdoctorError(f"{place}there is no cause {cause!r}; {hint}")
