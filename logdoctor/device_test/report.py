"""Run each framework's test, and merge the results with the static check into one report.

The static check is what `logdoctor env` reports without `--test`. It only predicts problems, from
variables, packages and GPU state.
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
from logdoctor.device_test.runner import (
    FrameworkResult,
    GpuSelection,
    run_test,
    select_gpus,
    variables_for,
)
from logdoctor.environment.model import Gpu, Machine, Watch
from logdoctor.environment.packages import variable_facts
from logdoctor.errors import LogdoctorError
from logdoctor.phrases import numbered, printable, size
from logdoctor.report import SEVERITIES, UNEXPLAINED, Fact, Failure, Finding, Report, Severity
from logdoctor.sources import scan_bytes

STEP_PHRASES = {
    program.IMPORT: "while it was being imported",
    program.START: "while it was starting its device",
    program.MATMUL: "in a matrix product",
    program.CONVOLUTION: "in a convolution",
    program.EXIT: "as it exited, after a matrix product and a convolution",
}
# A test runs with some variables changed, so a pass does not show that the job's values are valid.
NOT_CLEARED_BY_A_PASS = ("bad-config",)


def report_with_tests(diagnoser: Diagnoser, python: str, timeout_s: float) -> Report:
    """Test every framework that is installed for the interpreter `python`."""
    # Filter and redact last, or a failure whose cause is ignored would look unexplained.
    unfiltered = replace(diagnoser, redact=False, ignore=frozenset())
    machine = diagnoser.machine
    static = unfiltered.report([])
    frameworks = _installed_frameworks(machine, python)
    needs_gpu = not all(_wants_cpu(framework, machine) for framework in frameworks)
    selection = select_gpus(machine) if needs_gpu else GpuSelection([], {})
    if selection.env is None:
        report = _report_untested(static, selection.nearly_full)
    else:
        env = {**os.environ, **selection.env}
        results = [
            run_test(framework, python, variables_for(framework, env), timeout_s)
            for framework in frameworks
        ]
        report = report_on_results(static, results, selection.nearly_full, unfiltered)
    findings = [finding for finding in report.findings if finding.cause not in diagnoser.ignore]
    unexplained = [] if UNEXPLAINED in diagnoser.ignore else report.unexplained
    report = report.model_copy(update={"findings": findings, "unexplained": unexplained})
    return diagnoser.redactor(report).mask_report(report) if diagnoser.redact else report


def report_on_results(
    static: Report,
    results: Sequence[FrameworkResult],
    nearly_full: Sequence[Gpu],
    diagnoser: Diagnoser,
) -> Report:
    """Diagnose each test's output. `nearly_full` are the GPUs that were hidden from the tests."""
    has_any_passed = any(result.has_passed for result in results)
    story, reports = [], []
    for result in results:
        wants_cpu = _wants_cpu(result.framework, diagnoser.machine)
        story.append(_describe_result(result, wants_cpu=wants_cpu))
        if result.fell_back and wants_cpu:
            continue
        report = _diagnose(result, diagnoser)
        if result.fell_back and result.framework.is_often_secondary and has_any_passed:
            # This framework may be installed only to load data.
            update = {"findings": _errors_to_warnings(report.findings), "unexplained": []}
            report = report.model_copy(update=update)
        elif not result.has_passed:
            report = _ensure_failure(report, _source_name(result), story[-1])
        if report.findings or report.unexplained or report.error:
            reports.append(report)
    if nearly_full:
        story.append(_describe_nearly_full(nearly_full, has_run=True))
    return _merge(static, results, reports, story)


def _installed_frameworks(machine: Machine, python: str) -> list[FrameworkProfile]:
    installed = [
        framework
        for framework in FRAMEWORKS.values()
        if machine.packages.keys() & framework.packages
    ]
    if not installed:
        *names, last = (framework.name for framework in FRAMEWORKS.values())
        problem = f"{python} has no {', '.join(names)} or {last}"
        raise LogdoctorError(f"nothing to test: {problem}; choose an interpreter with --python")
    return installed


def _variables_read_by(framework: FrameworkProfile, env: Mapping[str, str]) -> dict[str, str]:
    others = {name for name, variable in VARIABLES.items() if framework.id not in variable.read_by}
    return {name: value for name, value in env.items() if name not in others}


def _wants_cpu(framework: FrameworkProfile, machine: Machine) -> bool:
    return Case([], Machine(env=_variables_read_by(framework, machine.env))).hid_gpu_on_purpose


def _report_untested(static: Report, nearly_full: Sequence[Gpu]) -> Report:
    findings = [
        _with_severity(finding, "error") if finding.cause == "gpu-busy" else finding
        for finding in static.findings
    ]
    story = [_describe_nearly_full(nearly_full, has_run=False)]
    report = static.model_copy(update={"findings": _by_severity(findings), "story": story})
    return _ensure_failure(report, "test", "No GPU has room for a test.")


def _diagnose(result: FrameworkResult, diagnoser: Diagnoser) -> Report:
    # Use the test's own variables, or the rules would blame a pool that it never allocated.
    machine = diagnoser.machine.model_copy(
        update=variable_facts(_variables_read_by(result.framework, result.env))
    )
    scan = scan_bytes(result.output, _source_name(result), diagnoser.rules.grammars)
    if scan.error:  # the output is not text
        scan = scan_bytes(b"", scan.source)
    watch = Watch(exit_status=result.exit_status)
    report = replace(diagnoser, machine=machine).report([scan], watch)
    # Leave warnings without log evidence to the static check, which has the job's real variables.
    findings = [
        finding
        for finding in report.findings
        if finding.severity == "error" or (finding.severity == "warning" and finding.evidence)
    ]
    # The frames are in the test program, not in the user's code.
    failures = [failure.model_copy(update={"frame": None}) for failure in report.unexplained]
    if result.fell_back and findings:
        findings[0] = _with_severity(findings[0], "error")
        failures = []  # the exception from the REQUIRE_GPU step is not a second failure
    return report.model_copy(update={"findings": findings, "unexplained": failures})


def _ensure_failure(report: Report, source: str, text: str) -> Report:
    """Add an unexplained failure if the report has no error, as after a silent crash."""
    if report.fails("error"):
        return report
    failure = Failure(source=source, line=1, text=text, cell=None, frame=None)
    return report.model_copy(update={"unexplained": [failure]})


def _merge(
    static: Report, results: Sequence[FrameworkResult], reports: Sequence[Report], story: list[str]
) -> Report:
    observed = [finding for report in reports for finding in report.findings]
    observed_causes = {finding.cause for finding in observed}
    predicted = [finding for finding in static.findings if finding.cause not in observed_causes]
    if all(result.has_passed for result in results):
        # A passing test is stronger evidence than a prediction from package metadata.
        predicted = _errors_to_warnings(predicted, keep=NOT_CLEARED_BY_A_PASS)
    else:  # the note that predicts the pool's size assumes that the framework starts
        predicted = [finding for finding in predicted if finding.severity != "info"]
    devices = [
        Fact(
            name=f"device of {result.framework.name}",
            value=printable(result.device),
            source="a test",
        )
        for result in results
        if result.device
    ]
    pool_notes = _pool_notes([result.framework for result in results if result.has_passed])
    return Report(
        sources=[source for report in reports for source in report.sources],
        outcome="failed" if any(report.fails("error") for report in reports) else "continued",
        story=story,
        error=next((report.error for report in (static, *reports) if report.error), None),
        notes=[*static.notes, *pool_notes],
        findings=_by_severity([*observed, *predicted]),
        unexplained=[failure for report in reports for failure in report.unexplained],
        stack=[*devices, *static.stack],
        events=[event for report in reports for event in report.events],
    )


def _with_severity(finding: Finding, severity: Severity) -> Finding:
    return finding.model_copy(update={"severity": severity})


def _errors_to_warnings(findings: Iterable[Finding], keep: Sequence[str] = ()) -> list[Finding]:
    return [
        _with_severity(finding, "warning")
        if finding.severity == "error" and finding.cause not in keep
        else finding
        for finding in findings
    ]


def _by_severity(findings: Iterable[Finding]) -> list[Finding]:
    return sorted(findings, key=lambda finding: SEVERITIES.index(finding.severity))


def _source_name(result: FrameworkResult) -> str:
    return f"{result.framework.name} test"


def _describe_result(result: FrameworkResult, *, wants_cpu: bool) -> str:
    name = result.framework.name
    if result.fell_back:
        why = ", as its variables ask" if wants_cpu else ""
        return f"{name} reached no GPU, and computed on the CPU{why}."
    device = "only the CPU" if result.device == program.CPU else result.device
    if result.has_passed:
        text = f"{name} ran a matrix product and a convolution on {device}."
        if result.device_count > 1:
            text += f" It sees {result.device_count} devices; that is the first."
        return printable(text)
    reached = f"reached {device}, and " if device else ""
    return printable(f"{name} {reached}{_describe_failure(result)} {STEP_PHRASES[result.step]}.")


def _describe_failure(result: FrameworkResult) -> str:
    if result.exit_status is None:
        return f"was stopped after {result.timeout_s:g} s"
    if result.exit_status < 0:
        return f"died of {signal_name(-result.exit_status)}"
    return "failed"


def _describe_nearly_full(nearly_full: Sequence[Gpu], *, has_run: bool) -> str:
    gpus = numbered("GPU", [gpu.index for gpu in nearly_full])
    max_free = size(max(gpu.free or 0 for gpu in nearly_full))
    lead = "Not every GPU was opened" if has_run else "Nothing was tested"
    return (
        f"{lead}: other processes leave no more than {max_free} of {gpus}, and a test could take "
        "memory that they need. `--gpu none` tests regardless."
    )


def _pool_notes(frameworks: Sequence[FrameworkProfile]) -> list[str]:
    settings = " and ".join(
        "=".join(framework.on_demand) for framework in frameworks if framework.on_demand
    )
    note = (
        f"To spare other jobs, the test ran with {settings}, so it does not show that a pool fits."
    )
    return [note] if settings else []
