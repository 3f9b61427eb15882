"""Laying a report over the logs that it was made from.

A log's lines as a terminal would have left them.

Which stretches of a log are open, and which are folded.
"""

from __future__ import annotations

import itertools
import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence

from logdoctor import events as ev
from logdoctor.analysis.attribution import job_events
from logdoctor.analysis.case import Case
from logdoctor.engine.summary import VERBS
from logdoctor.environment.model import Machine
from logdoctor.input.encoding import decode_line
from logdoctor.output import view
from logdoctor.output.log_view import Log, LogView, Mark, Stretch
from logdoctor.parsing.digits import mask_digits
from logdoctor.parsing.scanner import Scan
from logdoctor.phrases import printable
from logdoctor.report import Line, Report
from logdoctor.runs.splitting import EarlierRun, last_attempt, last_runs

LINE_BREAK = " ↵ "
LONGEST_LINE = 20_000  # characters: room for one of the 8 KiB pieces that the reader cuts, each end
NO_LETTER = re.compile(r"[\W\d_]+")


def shown_lines(text: bytes) -> list[str]:
    text = text.rstrip()
    try:
        lines = text.decode().split("\n") if text else []
    except UnicodeDecodeError:
        lines = list(map(decode_line, text.split(b"\n")))
    return [line if line.isprintable() else _tidied(line) for line in lines]


def _tidied(line: str) -> str:
    """A lone CR redraws a progress bar, or stands for a break within one line of the file."""
    pieces = [piece for piece in line.split("\r") if piece.strip()]
    if len(pieces) > 1:
        redraws = itertools.groupby(pieces, key=lambda piece: NO_LETTER.sub("", piece))
        pieces = [list(alike)[-1] for _, alike in redraws]
    if sum(map(len, pieces)) > LONGEST_LINE:
        pieces = _both_ends(pieces)
    return printable(LINE_BREAK.join(piece.expandtabs(4) for piece in pieces))


def _both_ends(pieces: list[str]) -> list[str]:
    def fitting(some: list[str]) -> int:
        sizes = itertools.accumulate(map(len, some))
        return max(1, sum(size <= LONGEST_LINE // 2 for size in sizes))

    first, last = fitting(pieces), len(pieces) - fitting(pieces[::-1])
    if left_out := sum(map(len, pieces[first:last])):
        return [*pieces[:first], f"[{left_out:,} characters are not shown]", *pieces[last:]]
    return pieces


SHORTEST_FOLD = 4  # lines; fewer take hardly more room than the fold would
NOISE = "of harmless noise"
REPEATS = "like the one above"
ORDINARY = ""


def stretches(
    lines: Sequence[str], reach: Mapping[int, int], marked: Collection[int], noise: Collection[int]
) -> list[Stretch]:
    """Open are the lines within `reach` of each of its keys, unless they are noise or repeats."""
    count = len(lines)
    near = sorted(
        {
            number
            for centre, distance in reach.items()
            for number in range(max(1, centre - distance), min(count, centre + distance) + 1)
        }
    )
    # The scan keeps only the first and last few lines of a message. The others look like those.
    noise_shapes = {mask_digits(lines[number - 1]) for number in noise if number <= count}

    def kind_of(number: int) -> str | None:
        shape = mask_digits(lines[number - 1])
        if number in marked:
            return None
        if shape in noise_shapes:
            return NOISE
        return REPEATS if 1 < number < count and shape == mask_digits(lines[number - 2]) else None

    pieces = []
    for before, number in itertools.pairwise([0, *near, count + 1]):
        if number > before + 1:
            pieces.append(Stretch(range(before + 1, number), ORDINARY))
        if number <= count:
            pieces.append(Stretch(range(number, number + 1), kind_of(number)))
    return list(_joined([_opened_if_short(each) for each in _joined(_without_stubs(pieces))]))


def cut_at(pieces: Sequence[Stretch], starts: Collection[int]) -> Iterator[Stretch]:
    """So that each of these lines is the first of a stretch."""
    for each in pieces:
        edges = {each.lines.start, *filter(each.lines.__contains__, starts), each.lines.stop}
        yield from (each._replace(lines=range(*pair)) for pair in itertools.pairwise(sorted(edges)))


def _without_stubs(pieces: Sequence[Stretch]) -> list[Stretch]:
    """Repeats that run into a fold of ordinary lines become part of it."""
    joined = list(_joined(pieces))
    kinds = [None, *(each.folded_as for each in joined), None]
    return [
        each._replace(folded_as=ORDINARY)
        if each.folded_as == REPEATS and ORDINARY in (before, after)
        else each
        for before, each, after in zip(kinds, joined, kinds[2:], strict=False)
    ]


def _opened_if_short(stretch: Stretch) -> Stretch:
    is_short = len(stretch.lines) < SHORTEST_FOLD and stretch.folded_as != NOISE
    return Stretch(stretch.lines) if is_short else stretch


def _joined(pieces: Sequence[Stretch]) -> Iterator[Stretch]:
    for kind, group in itertools.groupby(pieces, key=lambda each: each.folded_as):
        alike = list(group)
        yield Stretch(range(alike[0].lines.start, alike[-1].lines.stop), kind)


NEAR_A_FINDING = 25  # lines each way: most tracebacks fit
NEAR_A_LANDMARK = 3  # the start and end of a file or of a run, and another rank's ending
MOST_RUNS = 20  # a job that a loop restarts can have thousands
# Their evidence is the words of the ranks that were left waiting.
OF_BYSTANDERS = ("collective-timeout", "peer-died")


def log_view(report: Report, logs: Sequence[tuple[Scan, bytes]]) -> LogView:
    latest, _ = last_attempt([scan for scan, _ in logs])
    events: dict[str, list[ev.Event]] = defaultdict(list)
    for event in job_events(latest):
        events[event.source].append(event)
    marks: dict[str, dict[int, list[Mark]]] = defaultdict(lambda: defaultdict(list))
    for line, mark in _marks(report):
        marks[line.source][line.line].append(mark)
    ranks = {source: _rank(own) for source, own in events.items()}
    first = _failed_first(report, ranks) if len(logs) > 1 else None
    return LogView(
        [
            _log(position, scan, text, events.get(scan.source), marks[scan.source], first)
            for position, (scan, text) in enumerate(logs)
        ]
    )


def _marks(report: Report) -> Iterator[tuple[Line, Mark]]:
    for finding in view.problems(report):
        for evidence in finding.evidence:
            yield evidence, Mark(finding.severity, finding.cause)
    for failure in report.unexplained:
        yield failure, Mark("unexplained", "unexplained")
    if report.ending:
        yield report.ending, Mark("ending", f"the run {VERBS[report.ending.kind]}")


def _rank(events: Sequence[ev.Event]) -> int | None:
    ranks = {event.rank for event in events} - {None}
    return ranks.pop() if len(ranks) == 1 else None


def _failed_first(report: Report, ranks: dict[str, int | None]) -> str | None:
    """The file of the rank that the report blames, or else the one that it quotes first."""
    if view.leads_with_failure(report):
        return report.unexplained[0].source if report.unexplained else None
    root = next(each for each in report.findings if each.severity == "error")
    quoted = [] if root.cause in OF_BYSTANDERS else [each.source for each in root.evidence]
    own = [source for source, rank in ranks.items() if rank is not None and rank == root.rank]
    return next(iter([source for source in quoted if source in own] or own or quoted), None)


def _log(
    position: int,
    scan: Scan,
    text: bytes,
    events: list[ev.Event] | None,
    found: dict[int, list[Mark]],
    first: str | None,
) -> Log:
    """`events` is None for a file of an earlier attempt."""
    lines = shown_lines(text)
    last_run, earlier = last_runs(events or scan.events)
    last_line, how_it_ended = _own_ending(last_run)
    runs = _runs(earlier)
    endings = {
        run.ending.line: [Mark("other", f"this run {VERBS[run.ending.kind]}")]
        for run in earlier[-MOST_RUNS:]
        if run.ending
    }
    if last_line and not found:
        endings[last_line] = [Mark("other", f"this log {how_it_ended}")]
    marks = {n: each for n, each in sorted((endings | found).items()) if 1 <= n <= len(lines)}
    reach = dict.fromkeys([1, len(lines), *runs, *endings], NEAR_A_LANDMARK)
    reach |= dict.fromkeys(found or [len(lines)] * (position == 0), NEAR_A_FINDING)
    noise = [n for event in scan.events if isinstance(event, ev.Noise) for n in event.known_lines]
    return Log(
        position=position,
        name=scan.source,
        lines=lines,
        stretches=list(cut_at(stretches(lines, reach, marks, noise), runs)),
        marks=marks,
        runs=runs,
        rank=_rank(events or []),
        ending=how_it_ended if events is not None else "is of an earlier attempt",
        failed_first=scan.source == first,
    )


def _runs(earlier: Sequence[EarlierRun]) -> dict[int, str]:
    starts = [run.first for run in earlier] + [run.last + 1 for run in earlier[-1:]]
    headings = [f"Run {number} of {len(starts)}" for number in range(1, len(starts) + 1)]
    headings[-1:] = [f"{each}, the one that is diagnosed" for each in headings[-1:]]
    return dict(list(zip(starts, headings, strict=True))[-MOST_RUNS - 1 :])


def _own_ending(events: list[ev.Event]) -> tuple[int | None, str]:
    """Of one file, whatever became of the job."""
    story = Case(events, Machine()).story
    if ending := story.ending:
        is_echo = ending.role == "echo"
        return ending.line, "ended after another process" if is_echo else VERBS[ending.kind]
    errors = [each for each in events if each.is_problem and not each.is_info_or_warning]
    lines = [each.last_line for each in errors if not story.outlived(each)]
    return (max(lines), "stops after an error") if lines else (None, "shows no ending")
