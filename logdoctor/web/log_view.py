"""Build the log view: each log's lines, with findings marked and the rest folded."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence

from logdoctor import events as ev
from logdoctor.analysis.case import Case
from logdoctor.analysis.ranks import job_events
from logdoctor.engine.summary import VERBS
from logdoctor.environment.model import Machine
from logdoctor.output import view
from logdoctor.output.log_view import LINE_BREAK, LineLabel, Log, LogView, Section
from logdoctor.parsing.scanner import Scan
from logdoctor.report import Line, Report
from logdoctor.runs.splitting import EarlierRun, last_attempt, last_runs
from logdoctor.web.display import display_lines
from logdoctor.web.folds import fold_lines, split_at
from logdoctor.web.frames import frame_kinds

FINDING_CONTEXT_LINES = 25  # before and after; most tracebacks fit
BOUNDARY_CONTEXT_LINES = 3  # around the start and end of a file or run, and another rank's ending
MAX_EARLIER_RUNS = 20  # a job that a loop restarts can have thousands
MAX_OTHER_ERRORS = 20
MAX_TRACEBACK_LINES = 400
# The evidence for these causes comes from the ranks that waited, not from the rank that failed.
SECONDARY_CAUSES = ("collective-timeout", "peer-died")


def build_log_view(report: Report, logs: Sequence[tuple[Scan, bytes]]) -> LogView:
    """`logs` holds the scan and the text of each file that the report was made from."""
    latest_scans, _ = last_attempt([scan for scan, _ in logs])
    events: dict[str, list[ev.Event]] = defaultdict(list)
    for event in job_events(latest_scans):
        events[event.source].append(event)
    marks: dict[str, dict[int, list[LineLabel]]] = defaultdict(lambda: defaultdict(list))
    for line, mark in _report_marks(report):
        marks[line.source][line.line].append(mark)
    ranks = {source: _single_rank(file_events) for source, file_events in events.items()}
    first_to_fail = _first_to_fail(report, ranks) if len(logs) > 1 else None
    return LogView(
        [
            _build_log(
                index, scan, text, events.get(scan.source), marks[scan.source], first_to_fail
            )
            for index, (scan, text) in enumerate(logs)
        ]
    )


def _report_marks(report: Report) -> Iterator[tuple[Line, LineLabel]]:
    for finding in view.problems(report):
        is_cause = finding is report.root_cause and finding.severity == "error"
        label = LineLabel(finding.severity, f"{finding.severity}: {finding.cause}")
        for evidence in finding.evidence:
            yield evidence, LineLabel("cause", f"cause: {finding.cause}") if is_cause else label
    for failure in report.unexplained:
        yield failure, LineLabel("unexplained", "unexplained")
    if report.ending:
        yield report.ending, LineLabel("ending", f"the run {VERBS[report.ending.kind]}")


def _single_rank(events: Sequence[ev.Event]) -> int | None:
    ranks = {event.rank for event in events} - {None}
    return ranks.pop() if len(ranks) == 1 else None


def _first_to_fail(report: Report, ranks: dict[str, int | None]) -> str | None:
    """Return the file of the rank that the report blames, or else the file that it quotes first."""
    if view.unexplained_comes_first(report):
        return report.unexplained[0].source if report.unexplained else None
    root = next(finding for finding in report.findings if finding.severity == "error")
    quoted = [] if root.cause in SECONDARY_CAUSES else [line.source for line in root.evidence]
    blamed = [source for source, rank in ranks.items() if rank is not None and rank == root.rank]
    candidates = [source for source in quoted if source in blamed] or blamed or quoted
    return candidates[0] if candidates else None


def _build_log(
    index: int,
    scan: Scan,
    text: bytes,
    events: list[ev.Event] | None,
    report_marks: dict[int, list[LineLabel]],
    first_to_fail: str | None,
) -> Log:
    """`events` is None for a file from an earlier attempt at the job."""
    lines = display_lines(text)
    last_run, earlier_runs = last_runs(events or scan.events)
    run_headings = _run_headings(earlier_runs)
    ending_line, ending = _file_ending(last_run)
    ending_marks = {
        run.ending.line: [LineLabel("other", f"this run {VERBS[run.ending.kind]}")]
        for run in earlier_runs[-MAX_EARLIER_RUNS:]
        if run.ending
    }
    if ending_line and not report_marks:
        ending_marks[ending_line] = [LineLabel("other", f"this log {ending}")]
    error_marks = {line: [LineLabel("other-error", "another error")] for line in _error_lines(scan)}
    # Where a line has several, the later mapping wins.
    all_marks = error_marks | ending_marks | report_marks
    marks = {number: all_marks[number] for number in sorted(all_marks) if 1 <= number <= len(lines)}

    # For each line that is always shown: how many lines around it are shown too.
    context = dict.fromkeys([1, len(lines), *run_headings, *marks], BOUNDARY_CONTEXT_LINES)
    context |= dict.fromkeys(report_marks, FINDING_CONTEXT_LINES)
    # Every line of a traceback that the report quotes is shown.
    for event in scan.events:
        if isinstance(event, ev.Traceback) and event.line in report_marks:
            above = min(event.lines_above, MAX_TRACEBACK_LINES)
            context = dict.fromkeys(range(event.line - above, event.line), 0) | context
    if index == 0 and not report_marks:
        context[len(lines)] = FINDING_CONTEXT_LINES
    noise = [n for event in scan.events if isinstance(event, ev.Noise) for n in event.known_lines]
    sections = split_at(fold_lines(lines, context, marks, noise), run_headings)
    return Log(
        index=index,
        name=scan.source,
        lines=lines,
        sections=sections,
        marks=marks,
        run_headings=run_headings,
        rank=_single_rank(events or []),
        ending=ending if events is not None else "is from an earlier attempt",
        failed_first=scan.source == first_to_fail,
        frames=_frames(lines, sections),
        is_notebook=any(isinstance(event, ev.LogEnd) and event.cells for event in scan.events),
    )


def _error_lines(scan: Scan) -> list[int]:
    """Return the lines of the last few exceptions, and of messages that were logged as errors."""
    lines = {
        event.line
        for event in scan.events
        if isinstance(event, ev.Traceback) or (event.is_problem and event.level in ("E", "F"))
    }
    return sorted(lines)[-MAX_OTHER_ERRORS:]


def _frames(lines: Sequence[str], sections: Sequence[Section]) -> dict[int, list[str]]:
    """Return the frame kinds of the lines that are not folded."""
    shown = [n for section in sections if section.fold_label is None for n in section.lines]
    pieces = [(number, piece) for number in shown for piece in lines[number - 1].split(LINE_BREAK)]
    frames = defaultdict(list)
    for (number, _), kind in zip(pieces, frame_kinds(text for _, text in pieces), strict=True):
        frames[number].append(kind)
    return {number: kinds for number, kinds in frames.items() if any(kinds)}


def _run_headings(earlier_runs: Sequence[EarlierRun]) -> dict[int, str]:
    """Return a heading for the first line of each run, if a file holds several."""
    if not earlier_runs:
        return {}
    count = len(earlier_runs) + 1
    numbered_runs = list(enumerate(earlier_runs, 1))[-MAX_EARLIER_RUNS:]
    headings = {run.first: f"Run {number} of {count}" for number, run in numbered_runs}
    headings[earlier_runs[-1].last + 1] = f"Run {count} of {count}, the one that is diagnosed"
    return headings


def _file_ending(events: list[ev.Event]) -> tuple[int | None, str]:
    """Return the line that shows how one file ended, and a description, ignoring other files."""
    story = Case(events, Machine()).story
    if ending := story.ending:
        is_secondary = ending.role == "secondary"
        return ending.line, "ended after another process" if is_secondary else VERBS[ending.kind]
    errors = [event for event in events if event.is_problem and not event.is_info_or_warning]
    lines = [error.last_line for error in errors if not story.outlived(error)]
    return (max(lines), "stops after an error") if lines else (None, "shows no ending")
