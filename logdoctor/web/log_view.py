"""Build the log view: each log's lines, with findings marked and the rest folded."""

from __future__ import annotations

import itertools
import re
import string
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence

from logdoctor import events as ev
from logdoctor.analysis.case import Case
from logdoctor.analysis.ranks import job_events
from logdoctor.engine.summary import VERBS
from logdoctor.environment.model import Machine
from logdoctor.input.cleaning import MAX_LINE_BYTES
from logdoctor.output import view
from logdoctor.output.log_view import LINE_BREAK, LineLabel, Log, LogView, Section
from logdoctor.parsing.digits import mask_digits
from logdoctor.parsing.scanner import Scan
from logdoctor.phrases import printable
from logdoctor.report import Line, Report
from logdoctor.runs.splitting import EarlierRun, last_attempt, last_runs
from logdoctor.web.frames import frame_kind, frame_kinds

FINDING_CONTEXT_LINES = 25  # before and after; most tracebacks fit
BOUNDARY_CONTEXT_LINES = 3  # around the start and end of a file or run, and another rank's ending
MAX_EARLIER_RUNS = 20  # a job that a loop restarts can have thousands
MAX_LINE_CHARS = 20_000
MAX_OTHER_ERRORS = 20
MAX_PIECES_ABOVE_FRAME = 4
MAX_TRACEBACK_LINES = 400
WORD_CHARS = f"{string.ascii_letters}{string.digits}_-+/."
NON_LETTERS = re.compile(r"[\W\d_]+")
# The evidence for these causes comes from the ranks that waited, not from the rank that failed.
SECONDARY_CAUSES = ("collective-timeout", "peer-died")

MIN_FOLD_LINES = 4  # fewer lines take hardly more room than the fold's heading would
# The labels of folds. The page shows each after a count, as in "12 lines of harmless noise".
NOISE = "of harmless noise"
REPEATS = "like the one above"
ORDINARY = ""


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


def display_lines(text: bytes) -> list[str]:
    """Split a log into printable lines, with each progress bar as it was last drawn."""
    text = text.rstrip()
    lines = text.decode(errors="replace").split("\n") if text else []
    return [line if line.isprintable() else _clean_line(line) for line in lines]


def _clean_line(line: str) -> str:
    # A carriage return either redraws a progress bar or starts a new message in the same line.
    pieces = [piece for piece in _split_at_carriage_returns(line) if piece.strip()]
    # A notebook's traceback is one line too, and its similar source lines are not redraws.
    if len(pieces) > 1 and not any(map(frame_kind, pieces[:MAX_PIECES_ABOVE_FRAME])):
        redraws = itertools.groupby(pieces, key=lambda piece: NON_LETTERS.sub("", piece))
        pieces = [list(group)[-1] for _, group in redraws]
    return printable(_omit_middle(LINE_BREAK.join(piece.expandtabs(4) for piece in pieces)))


def _split_at_carriage_returns(line: str) -> list[str]:
    """Rejoin a long line where the reader cut it, so that masking sees each secret whole."""
    pieces, parts = [], []
    for part in line.split("\r"):
        parts.append(part)
        if len(part.encode()) < MAX_LINE_BYTES:
            pieces.append("".join(parts))
            parts = []
    return [*pieces, "".join(parts)]


def _omit_middle(line: str) -> str:
    if len(line) <= MAX_LINE_CHARS:
        return line
    # Cut between words, because masking would not recognise half of a secret.
    start = line[: MAX_LINE_CHARS // 2].rstrip(WORD_CHARS)
    end = line[-MAX_LINE_CHARS // 2 :].lstrip(WORD_CHARS)
    omitted = len(line) - len(start) - len(end)
    return LINE_BREAK.join([start, f"[{omitted:,} characters are not shown]", end])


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
    error_marks = {line: [LineLabel("other-error", "another error")] for line in _errors(scan)}
    all_marks = error_marks | ending_marks | report_marks
    marks = {number: all_marks[number] for number in sorted(all_marks) if 1 <= number <= len(lines)}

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


def _errors(scan: Scan) -> list[int]:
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


# Choosing which lines are shown, and which are folded


def fold_lines(
    lines: Sequence[str],
    context: Mapping[int, int],
    marked: Collection[int],
    noise: Collection[int],
) -> list[Section]:
    """Divide a log into shown and folded sections.

    `context` maps a line number to the number of lines to show before and after it. Noise and
    repeats are folded even there, unless they are `marked`.
    """
    count = len(lines)
    in_context = {
        number
        for centre, distance in context.items()
        for number in range(max(1, centre - distance), min(count, centre + distance) + 1)
    }
    # A scan records only a message's first and last few lines. The others differ only in digits.
    noise_templates = {mask_digits(lines[number - 1]) for number in noise if number <= count}

    def fold_label(number: int) -> str | None:
        if number in marked or not lines[number - 1]:
            return None
        template = mask_digits(lines[number - 1])
        if template in noise_templates:
            return NOISE
        is_repeat = 1 < number < count and template == mask_digits(lines[number - 2])
        return REPEATS if is_repeat else None

    sections = []
    for previous, number in itertools.pairwise([0, *sorted(in_context), count + 1]):
        if number > previous + 1:
            sections.append(Section(range(previous + 1, number), ORDINARY))
        if number <= count:
            sections.append(Section(range(number, number + 1), fold_label(number)))
    sections = _absorb_repeats(_merge(sections))
    return _merge(map(_unfold_if_short, sections))


def split_at(sections: Sequence[Section], starts: Collection[int]) -> list[Section]:
    """Split the sections so that each line number in `starts` begins one."""
    result = []
    for section in sections:
        lines = section.lines
        edges = sorted({lines.start, lines.stop, *(start for start in starts if start in lines)})
        result += [Section(range(*pair), section.fold_label) for pair in itertools.pairwise(edges)]
    return result


def _absorb_repeats(sections: Sequence[Section]) -> list[Section]:
    """Merge each fold of repeats into a neighbouring fold of ordinary lines, if it has one."""
    result = list(sections)
    for index, section in enumerate(sections):
        nearby_labels = [other.fold_label for other in sections[max(0, index - 1) : index + 2]]
        if section.fold_label == REPEATS and ORDINARY in nearby_labels:
            result[index] = Section(section.lines, ORDINARY)
    return _merge(result)


def _unfold_if_short(section: Section) -> Section:
    is_short = len(section.lines) < MIN_FOLD_LINES and section.fold_label != NOISE
    return Section(section.lines) if is_short else section


def _merge(sections: Iterable[Section]) -> list[Section]:
    """Merge neighbouring sections that have the same label."""
    merged = []
    for label, group in itertools.groupby(sections, key=lambda section: section.fold_label):
        members = list(group)
        merged.append(Section(range(members[0].lines.start, members[-1].lines.stop), label))
    return merged
