"""What all the formats for people show of a report, whatever their markup."""

from __future__ import annotations

import difflib
import re
from collections.abc import Iterable

from logdoctor.phrases import numbered, printable
from logdoctor.report import Edit, Evidence, Failure, Finding, Frame, Memory, Quote, Report

HARMLESS = "harmless"
NO_RULE = "logdoctor has no rule for this error"
CODE_SPAN = re.compile(r"`([^`]+)`")


def problems(report: Report) -> list[Finding]:
    return [finding for finding in report.findings if finding.cause != HARMLESS]


def harmless(report: Report) -> str:
    """What the harmless lines are, in one paragraph."""
    texts = []
    for finding in (each for each in report.findings if each.cause == HARMLESS):
        lines = numbered("line", (evidence.line for evidence in finding.evidence))
        texts.append(f"{finding.title} ({lines})" if finding.issue else finding.explanation)
    return "; ".join(texts)


def source_of(finding: Finding) -> str:
    """The known issue that a finding comes from, with its references."""
    references = f": {' '.join(finding.references)}" if finding.references else "."
    return f"Known issue {finding.issue}{references}" if finding.issue else ""


def all_clear(report: Report) -> str | None:
    """Never beside a failure, even one that was ignored."""
    if report.root_cause or report.unexplained or report.error:
        return None
    if not report.sources:
        return "No trouble found."
    was_stopped = report.ending is not None and report.ending.kind != "finished"
    if report.outcome == "failed" or was_stopped or problems(report):
        return None
    return "No known GPU problem in this log."


def went_well(report: Report) -> bool:
    """More than the all-clear: a scrap of text also has no known problem in it."""
    return bool(all_clear(report)) and (report.outcome == "continued" or not report.sources)


def leads_with_failure(report: Report) -> bool:
    """What ended the run comes first, whether or not a rule knows it."""
    return not any(finding.severity == "error" for finding in report.findings)


def where(quote: Quote) -> str:
    return f"{quote.source}:{quote.line}" + (f" (cell {quote.cell})" if quote.cell else "")


def frame_place(frame: Frame) -> str:
    line = f":{frame.line}" if frame.line else ""
    return f"{frame.path}{line}" + (f", in {frame.function}" if frame.function else "")


def ranks_with(failure: Failure) -> str:
    return numbered("rank", failure.ranks) if failure.ranks else ""


def place(finding: Finding) -> str | None:
    """Where in a job of many ranks it began."""
    if finding.rank is None and finding.host is None:
        return None
    parts = (("rank", finding.rank), ("host", finding.host), ("GPU", finding.gpu))
    return ", ".join(f"{name} {value}" for name, value in parts if value is not None)


def repeats(evidence: Evidence) -> str:
    parts = [f"{evidence.count:,} times"] * (evidence.count > 1)
    parts += [numbered("rank", evidence.ranks)] * bool(evidence.ranks)
    return ", ".join(parts)


def doubt(finding: Finding) -> str | None:
    alternatives = " or ".join(finding.alternatives)
    sentences = [alternatives and f"It could also be {alternatives}.", finding.check]
    return " ".join(filter(None, sentences)) or None


def verbatim(lines: Iterable[str]) -> list[str]:
    """With their spacing, and without anything that a terminal would act on."""
    return [printable(part.expandtabs()) for line in lines for part in line.split("\n")]


def edit_place(edit: Edit) -> str:
    return printable(f"{edit.path}:{edit.line}")


def diff(edit: Edit) -> list[str]:
    """Each line starts with `- `, `+ ` or two spaces."""
    old, new = (verbatim(text.splitlines()) for text in (edit.old, edit.new))
    lines = []
    for change, a, b, c, d in difflib.SequenceMatcher(None, old, new).get_opcodes():
        if change == "equal":
            lines += [f"  {line}" for line in old[a:b]]
        else:
            lines += [*(f"- {line}" for line in old[a:b]), *(f"+ {line}" for line in new[c:d])]
    return [line for line in lines if line.strip("+ ")]  # an addition may be placed at a blank line


def memory_parts(memory: Memory) -> list[tuple[str, str, int]]:
    """The key, label and bytes of each part of the bar that is not empty."""
    parts = [
        ("job", "this job", memory.job),
        ("others", memory.holders or "others", memory.others),
        ("free", "free", memory.free),
    ]
    return [part for part in parts if part[2] or part[0] == "free"]
