"""Describe how the run ended, the runs before it, and the failures that no rule explains."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence

from logdoctor import events as ev
from logdoctor.analysis.case import Case
from logdoctor.data.signals import SIGTERM, signal_name
from logdoctor.parsing.digits import mask_digits
from logdoctor.phrases import printable, shortened
from logdoctor.report import Ending, Failure, Frame
from logdoctor.runs.exits import Exit
from logdoctor.runs.splitting import EarlierRun

MAX_FAILURES = 5
MAX_EARLIER_RUNS = 5
MAX_QUOTE_LENGTH = 160
# From a program's last error message to its exit status. LSF's summary comes between the two.
MAX_LINES_TO_STATUS = 60
VERBS = {
    "finished": "finished",
    "exception": "ended with an exception",
    "crash": "crashed",
    "killed": "was killed",
    "time-limit": "was stopped at its time limit",
    "preempted": "was preempted",
    "cancelled": "was cancelled",
    "interrupted": "was interrupted with Ctrl-C",
}


def ending(case: Case) -> Ending | None:
    exit = case.story.ending
    if exit is None:
        return None
    event, line = _line_to_quote(case, exit)
    text = " ".join([event.text_at(line), *getattr(event, "more", ())])
    return Ending(
        kind=exit.kind,
        source=printable(exit.source),
        line=line,
        text=printable(" ".join(text.split()) or _what_happened(exit)),
    )


def story(
    case: Case, caught: Sequence[Exit], earlier: Sequence[EarlierRun], *, name_sources: bool
) -> list[str]:
    """Return the sentences with which a report begins."""
    sentences = [
        _describe_ending(case),
        _describe_conflicting_evidence(case),
        _describe_time_limit(case),
        _describe_caught(case, caught),
        *_describe_earlier_runs(earlier, name_sources=name_sources),
    ]
    return [printable(sentence) for sentence in sentences if sentence]


def unexplained_failures(
    case: Case, exits: Sequence[Exit], consequences: list[str]
) -> list[Failure]:
    """Return one failure for each distinct error. `consequences` belong to the first."""
    groups: dict[str, list[Exit]] = defaultdict(list)
    for exit in exits:
        groups[mask_digits(exit.event.text)].append(exit)
    return [
        _failure(case, group, consequences if position == 0 else [])
        for position, group in enumerate(list(groups.values())[:MAX_FAILURES])
    ]


def _describe_ending(case: Case) -> str | None:
    exit, ends = case.story.ending, case.all(ev.LogEnd)
    if cause := case.watch.stopped_for:
        return f"logdoctor ended the run, as `--stop-on {cause}` asks."
    if exit is None:
        if len(ends) > 1:
            return "The logs stop without showing how the run ended."
        if ends and ends[0].line:
            return f"The log stops at line {ends[0].line:,}, without showing how the run ended."
        return None
    where = []
    if exit.rank is not None and exit.role != "stop":
        where.append(f"rank {exit.rank}")
    if not isinstance(exit.event, ev.LogEnd):
        where.append(_where(case, exit))
    place = f" ({', '.join(where)})" if where else ""
    if not any(end.cells for end in ends):
        return f"The run {_what_happened(exit)}{place}."
    if exit.kind == "finished":
        return "The notebook's last cell ran to its end."
    what = "was interrupted" if exit.kind == "interrupted" else _what_happened(exit)
    return f"The notebook {what}{place}."


def _describe_conflicting_evidence(case: Case) -> str | None:
    """Point out what seems to contradict the ending."""
    if case.story.has_failed and case.watch.exit_status == 0 and not case.watch.stopped_for:
        return "The command went on after that, and exited with status 0."
    if case.story.is_ending_in_doubt:
        return (
            "The program caught it, and may have gone on. The few progress lines below it may also "
            "be earlier output that stdout had buffered. `logdoctor run` can tell which."
        )
    return None


def _describe_time_limit(case: Case) -> str | None:
    """If the log has both a failure and a time limit, mention the one that is not the ending."""
    exits = case.story.exits
    limit = next((exit for exit in exits if exit.kind == "time-limit"), None)
    if case.story.ending is None or limit is None:
        return None
    if not case.story.was_stopped:
        return f"It then hung until its time limit ({_where(case, limit)})."
    for exit in exits:
        if exit.is_top_level_exception and exit.line < limit.line:
            where = _where(case, exit)
            return f"Stopping it may have caused its last error ({where}): {_quote(exit)}"
    return None


def _describe_caught(case: Case, caught: Sequence[Exit]) -> str | None:
    fatal_texts = {exit.event.text for exit in case.story.failures}
    caught = [exit for exit in caught if exit.event.text not in fatal_texts]
    if not caught:
        return None
    last = caught[-1]
    count = sum({id(exit.event): exit.event.count for exit in caught}.values())
    which = "an exception" if count == 1 else f"{count:,} exceptions, of which this is the last"
    verb = "went on after" if case.story.outlived(last.event) else "logged"
    return f"It {verb} {which} ({_where(case, last)}): {_quote(last)}"


def _describe_earlier_runs(runs: Sequence[EarlierRun], *, name_sources: bool) -> list[str]:
    sentences = []
    if len(runs) > MAX_EARLIER_RUNS:
        sentences.append(f"At least {len(runs)} runs came before it. These are the latest.")
    for run in runs[-MAX_EARLIER_RUNS:]:
        place = run.source
        if run.last:
            lines = f"lines {run.first:,}-{run.last:,}"
            place = f"{lines} of {run.source}" if name_sources else lines
        sentences.append(f"An earlier run ({place}) {_how_earlier_run_ended(run.ending)}")
    return sentences


def _how_earlier_run_ended(exit: Exit | None) -> str:
    if exit is None:
        return "does not show how it ended."
    if exit.role in ("own", "maybe_caught", "secondary"):
        return f"ended with: {_quote(exit)}"
    return f"{_what_happened(exit)}."


def _failure(case: Case, group: list[Exit], consequences: list[str]) -> Failure:
    first = group[0]
    event, line = _line_to_quote(case, first)
    lines = [printable(text) for text in (event.text, *getattr(event, "more", ()))]
    return Failure(
        source=printable(first.source),
        line=line,
        text=" ".join(" ".join(lines).split()) or _what_happened(first),
        cell=case.cell_of(first.source, line),
        lines=lines if event.text else [],
        frame=_user_frame(case, first),
        ranks=sorted({exit.rank for exit in group if exit.rank is not None}),
        consequences=[*_hints(first, quoted=event), *consequences],
    )


def _hints(exit: Exit, quoted: ev.Event) -> list[str]:
    if isinstance(exit.event, ev.TracebackStarted):
        return ["The log ends before the traceback names its exception."]
    if exit.signal == SIGTERM:
        return ["That signal comes from outside the job: a user, a scheduler or a shutdown."]
    if exit.status and quoted is exit.event:
        return ["This log does not say why. If stderr went to another file, look there."]
    return []


def _user_frame(case: Case, exit: Exit) -> Frame | None:
    """Return the last frame in the program's own code. It may be in a chained exception."""
    chain = [e.event for e in case.story.exits if e.traceback_start and e.lines == exit.lines]
    crash_stacks = case.all(ev.CrashStack) if exit.kind == "crash" else []
    for event in (exit.event, *reversed(chain), *crash_stacks):
        if isinstance(event, ev.Traceback | ev.CrashStack) and event.file:
            return Frame(
                path=printable(event.file),
                line=event.file_line,
                function=event.function and printable(event.function),
                code=event.code and printable(event.code),
            )
    return None


def _line_to_quote(case: Case, exit: Exit) -> tuple[ev.Event, int]:
    """For a bare exit status, prefer an error message above it."""
    if exit.role == "status" and exit.status:
        for event in case.all(ev.LastWords):
            if event.source == exit.source and 0 <= exit.line - event.line <= MAX_LINES_TO_STATUS:
                return event, event.line
    return exit.event, exit.line


def _quote(exit: Exit) -> str:
    return shortened(exit.event.text_at(exit.line), MAX_QUOTE_LENGTH)


def _where(case: Case, exit: Exit) -> str:
    if cell := case.cell_of(exit.source, exit.line):
        return f"cell {cell}"
    is_one_file = len(case.all(ev.LogEnd)) == 1
    return f"line {exit.line:,}" if is_one_file else f"{exit.source}:{exit.line}"


def _what_happened(exit: Exit) -> str:
    """Return the rest of a sentence that begins with "The run"."""
    if exit.status:
        return f"failed with exit status {exit.status}"
    if exit.kind == "exception" and exit.event.kind == "run-failed":
        return "ended with an error"
    if isinstance(exit.event, ev.HostOomKill):
        return "was killed for using too much RAM"
    if exit.signal and exit.kind in ("crash", "killed", "cancelled"):
        return f"{VERBS[exit.kind]} with {signal_name(exit.signal)}"
    return VERBS[exit.kind]
