"""Decide what a report shows, in wording that the text, Markdown and HTML formats share."""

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
    """Return every finding except those about harmless messages."""
    return [finding for finding in report.findings if finding.cause != HARMLESS]


def harmless_summary(report: Report) -> str:
    """Describe the log's harmless messages in one paragraph."""
    texts = []
    for finding in report.findings:
        if finding.cause == HARMLESS:
            lines = numbered("line", (evidence.line for evidence in finding.evidence))
            texts.append(f"{finding.title} ({lines})" if finding.issue else finding.explanation)
    return "; ".join(texts)


def known_issue_note(finding: Finding) -> str:
    """Name the known issue that a finding comes from, if any, with its references."""
    if not finding.issue:
        return ""
    references = f": {' '.join(finding.references)}" if finding.references else "."
    return f"Known issue {finding.issue}{references}"


def all_clear_message(report: Report) -> str:
    """Say that nothing was found. Return "" if the job failed, even for an ignored cause."""
    if report.root_cause or report.unexplained or report.error:
        return ""
    if not report.sources:
        return "No trouble found."
    was_stopped = report.ending is not None and report.ending.kind != "finished"
    if report.outcome == "failed" or was_stopped or problems(report):
        return ""
    return "No known GPU problem in this log."


def went_well(report: Report) -> bool:
    """Return True if nothing was found and the log, if any, shows that the job ran well.

    Finding nothing is not enough, since an arbitrary piece of text has no known problem either.
    """
    return bool(all_clear_message(report)) and (report.outcome == "continued" or not report.sources)


def unexplained_comes_first(report: Report) -> bool:
    """Return True if no finding is an error, so that any unexplained failure ended the run."""
    return not any(finding.severity == "error" for finding in report.findings)


def quote_location(quote: Quote) -> str:
    cell = f" (cell {quote.cell})" if quote.cell else ""
    return f"{quote.source}:{quote.line}{cell}"


def frame_location(frame: Frame) -> str:
    line = f":{frame.line}" if frame.line else ""
    function = f", in {frame.function}" if frame.function else ""
    return f"{frame.path}{line}{function}"


def edit_location(edit: Edit) -> str:
    return printable(f"{edit.path}:{edit.line}")


def failure_ranks(failure: Failure) -> str:
    return numbered("rank", failure.ranks) if failure.ranks else ""


def origin(finding: Finding) -> str:
    """Say where a distributed job's problem began, such as `rank 3, host a1, GPU 0`."""
    if finding.rank is None and finding.host is None:
        return ""
    parts = (("rank", finding.rank), ("host", finding.host), ("GPU", finding.gpu))
    return ", ".join(f"{name} {value}" for name, value in parts if value is not None)


def occurrences(evidence: Evidence) -> str:
    """Say how often and on which ranks a line was printed, such as `8 times, ranks 0-7`."""
    parts = []
    if evidence.count > 1:
        parts.append(f"{evidence.count:,} times")
    if evidence.ranks:
        parts.append(numbered("rank", evidence.ranks))
    return ", ".join(parts)


def uncertainty_note(finding: Finding) -> str:
    """Name the other possible causes, and the check that would settle the finding."""
    return " ".join(filter(None, [finding.alternatives_text, finding.check]))


def preformatted(lines: Iterable[str]) -> list[str]:
    """Return the lines with their spacing kept, and without control characters."""
    return [printable(part.expandtabs()) for line in lines for part in line.split("\n")]


def diff(edit: Edit) -> list[str]:
    """Return an edit as lines that start with `- `, `+ ` or two spaces."""
    old, new = preformatted(edit.old.splitlines()), preformatted(edit.new.splitlines())
    matcher = difflib.SequenceMatcher(None, old, new)
    lines = []
    for change, old_start, old_end, new_start, new_end in matcher.get_opcodes():
        if change == "equal":
            lines += [f"  {line}" for line in old[old_start:old_end]]
        else:
            lines += [f"- {line}" for line in old[old_start:old_end]]
            lines += [f"+ {line}" for line in new[new_start:new_end]]
    # An edit may insert code at a blank line, which is not worth showing.
    return [line for line in lines if line.strip("+ ")]


def memory_segments(memory: Memory) -> list[tuple[str, str, int]]:
    """Return the key, label and bytes of each segment of the GPU memory bar."""
    segments = []
    if memory.job:
        segments.append(("job", "this job", memory.job))
    if memory.others:
        segments.append(("others", memory.holders or "others", memory.others))
    return [*segments, ("free", "free", memory.free)]
