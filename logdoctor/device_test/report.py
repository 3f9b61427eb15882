"""One report: the check of the machine, and the test of each framework that it has.

What a test did, in plain words.
"""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from logdoctor.analysis.case import Case
from logdoctor.api import Diagnoser
from logdoctor.data.profiles import FRAMEWORKS, FrameworkProfile
from logdoctor.data.signals import signal_name
from logdoctor.data.variables import VARIABLES
from logdoctor.device_test import program
from logdoctor.device_test.runner import Attempt, Room, attempt, find_room, variables_for
from logdoctor.environment.model import Gpu, Machine, Watch
from logdoctor.environment.packages import variable_facts
from logdoctor.errors import LogdoctorError
from logdoctor.phrases import numbered, printable, size
from logdoctor.report import SEVERITIES, UNEXPLAINED, Fact, Failure, Finding, Report, Severity
from logdoctor.sources import scan_bytes

WHEN = {
    program.IMPORT: "while it was being imported",
    program.START: "while it was starting its device",
    program.PRODUCT: "in a matrix product",
    program.CONVOLUTION: "in a convolution",
    program.EXIT: "as it exited, after a matrix product and a convolution",
}


def outcome(attempt: Attempt, *, wants_cpu: bool) -> str:
    name = attempt.framework.name
    if attempt.fell_back:
        why = ", as its variables ask" if wants_cpu else ""
        return f"{name} reached no GPU, and computed on the CPU{why}."
    device = "only the CPU" if attempt.device == program.CPU else attempt.device
    if attempt.has_passed:
        others = f" It sees {attempt.count} devices; that is the first." * (attempt.count > 1)
        return printable(f"{name} ran a matrix product and a convolution on {device}.{others}")
    reached = f"reached {device}, and " if device else ""
    return printable(f"{name} {reached}{_mishap(attempt)} {WHEN[attempt.step]}.")


def _mishap(attempt: Attempt) -> str:
    if attempt.exit_status is None:
        return f"was stopped after {attempt.time_limit:g} s"
    if attempt.exit_status < 0:
        return f"died of {signal_name(-attempt.exit_status)}"
    return "failed"


def kept_off(crowded: Sequence[Gpu], *, has_run: bool) -> str:
    gpus = numbered("GPU", [gpu.index for gpu in crowded])
    most = size(max(gpu.free or 0 for gpu in crowded))
    what = "Not every GPU was opened" if has_run else "Nothing was tested"
    return (
        f"{what}: other processes leave no more than {most} of {gpus}, and a test could take "
        "memory that they need. `--gpu none` tests regardless."
    )


def without_pool(frameworks: Sequence[FrameworkProfile]) -> list[str]:
    settings = " and ".join("=".join(each.on_demand) for each in frameworks if each.on_demand)
    sentence = (
        f"To spare other jobs, the test ran with {settings}, so it does not show that a pool fits."
    )
    return [sentence] if settings else []


# A test runs with some variables changed, so its passing does not clear them.
NOT_CLEARED_BY_A_PASS = ("bad-config",)


def report_with_tests(diagnoser: Diagnoser, python: str, seconds: float) -> Report:
    # Hiding comes last, or a failure whose cause is ignored would look as if it had none.
    plain = replace(diagnoser, redact=False, ignore=frozenset())
    machine, check = diagnoser.machine, plain.report([])
    frameworks = _installed(machine, python)
    needs_gpu = not all(_wants_cpu(each, machine) for each in frameworks)
    room = find_room(machine) if needs_gpu else Room([], {})
    if room.pinning is None:
        report = _untested(check, room)
    else:
        env = {**os.environ, **room.pinning}
        attempts = [attempt(each, python, variables_for(each, env), seconds) for each in frameworks]
        report = report_on_attempts(check, attempts, room, plain)
    report = report.model_copy(
        update={
            "findings": [each for each in report.findings if each.cause not in diagnoser.ignore],
            "unexplained": [] if UNEXPLAINED in diagnoser.ignore else report.unexplained,
        }
    )
    return diagnoser.redactor(report).report(report) if diagnoser.redact else report


def _installed(machine: Machine, python: str) -> list[FrameworkProfile]:
    found = [each for each in FRAMEWORKS.values() if machine.packages.keys() & each.packages]
    if not found:
        *names, last = (each.name for each in FRAMEWORKS.values())
        lack = f"{python} has no {', '.join(names)} or {last}"
        raise LogdoctorError(f"nothing to test: {lack}; --python names another interpreter")
    return found


def _read_by(framework: FrameworkProfile, env: Mapping[str, str]) -> dict[str, str]:
    others = {name for name, variable in VARIABLES.items() if framework.id not in variable.read_by}
    return {name: value for name, value in env.items() if name not in others}


def _wants_cpu(framework: FrameworkProfile, machine: Machine) -> bool:
    return Case([], Machine(env=_read_by(framework, machine.env))).hid_gpu_on_purpose


def _untested(check: Report, room: Room) -> Report:
    findings = [_at(each, "error") if each.cause == "gpu-busy" else each for each in check.findings]
    story = [kept_off(room.crowded, has_run=False)]
    report = check.model_copy(update={"findings": _in_order(findings), "story": story})
    return _failing(report, "test", "No GPU has room for a test.")


def report_on_attempts(
    check: Report, attempts: Sequence[Attempt], room: Room, diagnoser: Diagnoser
) -> Report:
    has_any_passed = any(each.has_passed for each in attempts)
    story, reports = [], []
    for each in attempts:
        wants_cpu = _wants_cpu(each.framework, diagnoser.machine)
        story.append(outcome(each, wants_cpu=wants_cpu))
        if each.fell_back and wants_cpu:
            continue
        report = _diagnosed(each, diagnoser)
        if each.fell_back and each.framework.is_often_side and has_any_passed:
            # It may be there only to load data.
            update = {"findings": _no_errors(report.findings), "unexplained": []}
            report = report.model_copy(update=update)
        elif not each.has_passed:
            report = _failing(report, _source(each), story[-1])
        reports.append(report)
    story += [kept_off(room.crowded, has_run=True)] if room.crowded else []
    troubles = [each for each in reports if each.findings or each.unexplained or each.error]
    return _merged(check, attempts, troubles, story)


def _source(tried: Attempt) -> str:
    return f"{tried.framework.name} test"


def _diagnosed(tried: Attempt, diagnoser: Diagnoser) -> Report:
    """With the variables that the test had, or a pool that it never took would be blamed."""
    machine = diagnoser.machine.model_copy(
        update=variable_facts(_read_by(tried.framework, tried.env))
    )
    scan = scan_bytes(tried.output, _source(tried), diagnoser.rules.grammars)
    scans = [scan_bytes(b"", scan.source) if scan.error else scan]
    report = replace(diagnoser, machine=machine).report(scans, Watch(exit_status=tried.exit_status))
    # What rests on the machine alone is for the check to say, which knows the job's own variables.
    findings = [
        each
        for each in report.findings
        if each.severity == "error" or (each.severity == "warning" and each.evidence)
    ]
    # The frames are not the user's code, and the test's demand for a GPU is no further failure.
    failures = [each.model_copy(update={"frame": None}) for each in report.unexplained]
    if tried.fell_back and findings:
        findings[0], failures = _at(findings[0], "error"), []
    return report.model_copy(update={"findings": findings, "unexplained": failures})


def _failing(report: Report, source: str, text: str) -> Report:
    """What was not seen to work fails the report, even if nothing was printed that says so."""
    if report.fails("error"):
        return report
    failure = Failure(source=source, line=1, text=text, cell=None, frame=None)
    return report.model_copy(update={"unexplained": [failure]})


def _merged(
    check: Report, attempts: Sequence[Attempt], troubles: Sequence[Report], story: list[str]
) -> Report:
    seen = [finding for each in troubles for finding in each.findings]
    foreseen = [each for each in check.findings if each.cause not in {one.cause for one in seen}]
    if all(each.has_passed for each in attempts):
        # What was seen to work outranks what the packages' metadata foretells.
        foreseen = _no_errors(foreseen, but=NOT_CLEARED_BY_A_PASS)
    else:  # the forecast of a pool takes for granted that the framework starts
        foreseen = [each for each in foreseen if each.severity != "info"]
    reached = [
        Fact(name=f"device of {each.framework.name}", value=printable(each.device), source="a test")
        for each in attempts
        if each.device
    ]
    pool_notes = without_pool([each.framework for each in attempts if each.has_passed])
    return Report(
        sources=[source for each in troubles for source in each.sources],
        outcome="failed" if any(each.fails("error") for each in troubles) else "continued",
        story=story,
        error=next(filter(None, (each.error for each in (check, *troubles))), None),
        notes=[*check.notes, *pool_notes],
        findings=_in_order([*seen, *foreseen]),
        unexplained=[failure for each in troubles for failure in each.unexplained],
        stack=[*reached, *check.stack],
        events=[event for each in troubles for event in each.events],
    )


def _at(finding: Finding, severity: Severity) -> Finding:
    return finding.model_copy(update={"severity": severity})


def _no_errors(findings: Iterable[Finding], but: Sequence[str] = ()) -> list[Finding]:
    return [
        _at(each, "warning") if each.severity == "error" and each.cause not in but else each
        for each in findings
    ]


def _in_order(findings: Iterable[Finding]) -> list[Finding]:
    return sorted(findings, key=lambda each: SEVERITIES.index(each.severity))
