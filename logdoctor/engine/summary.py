"""The story in words: how the run ended, the runs before it, and what no rule accounts for."""

from __future__ import annotations

import itertools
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

MOST_FAILURES = 5
MOST_EARLIER_RUNS = 5
LONGEST_QUOTE = 160
LINES_TO_LAST_WORDS = 60  # LSF's summary stands between them and its exit status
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


def ending_of(case: Case) -> Ending | None:
    closing = case.story.ending
    if closing is None:
        return None
    event, line = _telling_line(case, closing)
    text = " ".join([event.text_at(line), *getattr(event, "more", ())])
    return Ending(
        kind=closing.kind,
        source=printable(closing.source),
        line=line,
        text=printable(" ".join(text.split()) or _what_happened(closing)),
    )


def how_it_ended(case: Case) -> str | None:
    closing, ends = case.story.ending, case.all(ev.LogEnd)
    if cause := case.watch.stopped_for:
        return f"logdoctor ended the run, as `--stop-on {cause}` asks."
    if closing is None:
        last = max((end.line for end in ends), default=0)
        if len(ends) > 1:
            return "The logs stop without showing how the run ended."
        return (
            f"The log stops at line {last:,}, without showing how the run ended." if last else None
        )
    is_notebook = any(end.cells for end in ends)
    if is_notebook and closing.kind == "finished":
        return "The notebook's last cell ran to its end."
    where = [] if isinstance(closing.event, ev.LogEnd) else [_where(case, closing)]
    if closing.rank is not None and closing.role != "stop":
        where.insert(0, f"rank {closing.rank}")
    place = f" ({', '.join(where)})" if where else ""
    if is_notebook:
        what = "was interrupted" if closing.kind == "interrupted" else _what_happened(closing)
        return printable(f"The notebook {what}{place}.")
    return printable(f"The run {_what_happened(closing)}{place}.")


def doubts(case: Case) -> list[str]:
    """What seems to contradict the ending."""
    story = case.story
    if story.has_failed and case.watch.exit_status == 0 and not case.watch.stopped_for:
        return ["The command went on after that, and exited with status 0."]
    if story.is_ending_in_doubt:
        return [
            "The program caught it, and may have gone on: the progress lines below it are few "
            "enough to be earlier output from stdout's buffer. `logdoctor run` can tell which."
        ]
    return []


def lingering(case: Case) -> list[str]:
    """Where a failure and a time limit stand together, the one that is not the ending."""
    ending, exits = case.story.ending, case.story.exits
    limit = next((each for each in exits if each.kind == "time-limit"), None)
    if ending is None or limit is None:
        return []
    if ending.role != "stop":
        return [printable(f"It then hung until its time limit ({_where(case, limit)}).")]
    above = (each for each in exits if each.is_uncaught and each.line < limit.line)
    return [
        printable(
            f"Its last words ({_where(case, each)}) may come of being stopped: {_quote(each)}"
        )
        for each in itertools.islice(above, 1)
    ]


def earlier_runs(runs: Sequence[EarlierRun], *, name_sources: bool) -> list[str]:
    sentences = []
    for run in runs[-MOST_EARLIER_RUNS:]:
        place = f"lines {run.first:,}-{run.last:,}" + f" of {run.source}" * name_sources
        sentences.append(
            f"An earlier run ({place if run.last else run.source}) {_in_brief(run.ending)}"
        )
    if len(runs) > len(sentences):
        sentences.insert(0, f"At least {len(runs)} runs came before it. The last of them follow.")
    return list(map(printable, sentences))


def caught_exceptions(case: Case, caught: Sequence[Exit]) -> list[str]:
    """For those that no finding tells of."""
    fatal = {each.event.text for each in case.story.failures}
    caught = [each for each in caught if each.event.text not in fatal]
    if not caught:
        return []
    last = caught[-1]
    count = sum({id(each.event): each.event.count for each in caught}.values())
    which = "an exception" if count == 1 else f"{count:,} exceptions, of which this is the last"
    verb = "went on after" if case.story.outlived(last.event) else "logged"
    return [printable(f"It {verb} {which} ({_where(case, last)}): {_quote(last)}")]


def failures(case: Case, exits: Sequence[Exit], consequences: list[str]) -> list[Failure]:
    """One for each different error, with the ranks that had it."""
    alike: dict[str, list[Exit]] = defaultdict(list)
    for each in exits:
        alike[mask_digits(each.event.text)].append(each)
    return [
        _failure(case, group, consequences if position == 0 else [])
        for position, group in enumerate(list(alike.values())[:MOST_FAILURES])
    ]


def _failure(case: Case, group: list[Exit], consequences: list[str]) -> Failure:
    closing = group[0]
    event, line = _telling_line(case, closing)
    lines = [printable(each) for each in (event.text, *getattr(event, "more", ()))]
    return Failure(
        source=printable(closing.source),
        line=line,
        text=" ".join(" ".join(lines).split()) or _what_happened(closing),
        cell=case.cell_of(closing.source, line),
        lines=lines if event.text else [],
        frame=_frame(case, closing),
        ranks=sorted({each.rank for each in group if each.rank is not None}),
        consequences=[*_remarks(event, closing), *consequences],
    )


def _remarks(shown: ev.Event, closing: Exit) -> list[str]:
    if isinstance(closing.event, ev.TracebackStarted):
        return ["The log ends before the traceback names its exception."]
    if closing.signal == SIGTERM:
        return ["That signal comes from outside: a person, a scheduler or a shutdown."]
    if closing.status and shown is closing.event:
        return ["This log does not say why. If stderr went to another file, look there."]
    return []


def _frame(case: Case, closing: Exit) -> Frame | None:
    """In a chain, the exception that counts may have only a library's frames."""
    chain = [e.event for e in case.story.exits if e.first and e.lines == closing.lines]
    stacks = [each for each in case.all(ev.CrashStack) if closing.kind == "crash"]
    for event in (closing.event, *reversed(chain), *stacks):
        if isinstance(event, ev.Traceback | ev.CrashStack) and event.file:
            return Frame(
                path=printable(event.file),
                line=event.file_line,
                function=event.function and printable(event.function),
                code=event.code and printable(event.code),
            )
    return None


def _telling_line(case: Case, closing: Exit) -> tuple[ev.Event, int]:
    """An exit status says less than the complaint above it."""
    if closing.role == "status" and closing.status:
        near = range(closing.line - LINES_TO_LAST_WORDS, closing.line + 1)
        words = [e for e in case.all(ev.LastWords) if e.source == closing.source and e.line in near]
        if words:
            return words[0], words[0].line
    return closing.event, closing.line


def _quote(closing: Exit) -> str:
    return shortened(closing.event.text_at(closing.line), LONGEST_QUOTE)


def _where(case: Case, closing: Exit) -> str:
    if cell := case.cell_of(closing.source, closing.line):
        return f"cell {cell}"
    is_one_file = len(case.all(ev.LogEnd)) == 1
    return f"line {closing.line:,}" if is_one_file else f"{closing.source}:{closing.line}"


def _what_happened(closing: Exit) -> str:
    if closing.status:
        return f"failed with exit status {closing.status}"
    if closing.kind == "exception" and closing.event.kind == "run-failed":
        return "ended with an error"
    if isinstance(closing.event, ev.HostOomKill):
        return "was killed for using too much RAM"
    if closing.signal and closing.kind in ("crash", "killed", "cancelled"):
        return f"{VERBS[closing.kind]} with {signal_name(closing.signal)}"
    return VERBS[closing.kind]


def _in_brief(ending: Exit | None) -> str:
    if ending is None:
        return "does not show how it ended."
    if ending.role in ("own", "weak", "echo"):
        return f"ended with: {_quote(ending)}"
    return f"{_what_happened(ending)}."
