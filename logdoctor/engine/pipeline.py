"""From scanned logs and a machine to a report."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from logdoctor import events as ev
from logdoctor.analysis.attribution import job_events
from logdoctor.analysis.case import Case
from logdoctor.engine import metadata, summary
from logdoctor.engine.findings import fallout_sentences, finding
from logdoctor.engine.ranking import Reckoning, reckon
from logdoctor.engine.registry import Registry
from logdoctor.engine.runner import Hearing
from logdoctor.engine.suppression import with_side_libraries_quiet
from logdoctor.environment.model import Machine, Watch
from logdoctor.environment.pasted import apply_pasted_state
from logdoctor.parsing.scanner import Scan
from logdoctor.phrases import printable
from logdoctor.report import UNEXPLAINED, Failure, Outcome, Report
from logdoctor.runs.splitting import EarlierRun, last_attempt, last_runs


def report_on(
    scans: Sequence[Scan],
    machine: Machine,
    rules: Registry,
    ignore: Collection[str] = (),
    watch: Watch | None = None,
) -> Report:
    """One report for all the scans. With none, it judges the machine before a run."""
    readable = [scan for scan in scans if not scan.error]
    faults = [scan.error for scan in scans if scan.error]
    sources = [printable(scan.source) for scan in scans]
    if scans and not readable:
        return Report(sources=sources, error=printable("; ".join(faults)))

    latest, attempts = last_attempt(readable)
    every_event = job_events(latest)
    events, earlier = last_runs(every_event)
    earlier = [*(_as_run(folder, logs) for folder, logs in attempts.items()), *earlier]
    machine, events = apply_pasted_state(machine, events)
    case = Case(events, machine, watch, is_preflight=not scans)
    case = case.narrowed_to(with_side_libraries_quiet(case))

    hearing = Hearing(rules, faults)
    reckoning = reckon(case, hearing.verdicts(case))
    findings = []
    for cause in reckoning.causes:
        with hearing.blaming(cause.rule):
            if cause.cause not in ignore and cause.rule.issue not in ignore:
                findings.append(finding(case, cause))
    story = [
        *filter(None, [summary.how_it_ended(case)]),
        *summary.doubts(case),
        *summary.lingering(case),
        *summary.caught_exceptions(case, reckoning.caught),
        *summary.earlier_runs(earlier, name_sources=len(latest) > 1),
    ]
    return Report(
        sources=sources,
        outcome=_outcome(case),
        ending=summary.ending_of(case),
        story=story,
        error=printable("; ".join(dict.fromkeys(faults))) or None,
        notes=metadata.notes(case, readable),
        findings=findings,
        unexplained=[] if UNEXPLAINED in ignore else _unexplained(case, reckoning),
        stack=metadata.stack_facts(case),
        events=list(map(metadata.record, every_event)),
    )


def _as_run(folder: str, logs: list[Scan]) -> EarlierRun:
    events, _ = last_runs(job_events(logs))
    return EarlierRun(folder, 0, 0, Case(events, Machine()).story.ending)


def _unexplained(case: Case, reckoning: Reckoning) -> list[Failure]:
    culprits = {each.rank for each in reckoning.unexplained}
    sentences = fallout_sentences(reckoning.fallout, culprits)
    return summary.failures(case, reckoning.unexplained, sentences)


def _outcome(case: Case) -> Outcome:
    story = case.story
    if story.ending:
        is_finished = story.ending.kind == "finished"
        return "failed" if story.has_failed else "continued" if is_finished else "unknown"
    if case.messages("backend_failed__plugin"):
        return "continued"  # JAX logs a plugin's exception and goes on
    ends, problems = case.all(ev.LogEnd), [event for event in case.events if event.is_problem]
    went_on = all(end.progress_line for end in ends) and all(map(story.outlived, problems))
    return "continued" if ends and went_on else "unknown"
