"""Summarise many reports: how the jobs ended, and which hosts keep failing."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence

from pydantic import Field

from logdoctor.data.causes import HOST_CAUSES
from logdoctor.report import UNEXPLAINED, Document, Part, Report

MAX_HOSTS = 20
MAX_NOTES = 10
NON_FAILURE_ENDINGS = {"finished": "finished", "cancelled": "stopped", "interrupted": "stopped"}


class CauseCount(Part):
    cause: str
    count: int
    example: str


class EndingCount(Part):
    ending: str
    count: int
    example: str


class HostCount(Part):
    host: str
    count: int
    causes: list[str]


class Summary(Part):
    endings: list[EndingCount]
    causes: list[CauseCount]
    hosts: list[HostCount] = Field(description="The hosts that caused more than one failure.")


class SummaryDocument(Document):
    summary: Summary


def render_summary(reports: Sequence[Report], output_format: str) -> str:
    """Render the summary as JSON, beside the reports, or else as text tables."""
    summary = _summarise(reports)
    if output_format == "json":
        document = SummaryDocument.model_validate({"reports": list(reports), "summary": summary})
        return document.model_dump_json(indent=2) + "\n"
    endings = [(row.count, row.ending, row.example) for row in summary.endings]
    blocks = [_table(("logs", "ending", "for example"), endings)]
    if summary.hosts:
        hosts = [(row.count, row.host, ", ".join(row.causes)) for row in summary.hosts[:MAX_HOSTS]]
        blocks.append(_table(("failures", "host", "causes"), hosts))
    notes = list(dict.fromkeys(note for report in reports for note in report.notes))
    if len(notes) > MAX_NOTES:
        notes[MAX_NOTES:] = [f"`--format json` has {len(notes) - MAX_NOTES:,} more notes."]
    if notes:
        blocks.append("".join(f"note: {note}\n" for note in notes))
    return "\n".join(blocks)


def _summarise(reports: Sequence[Report]) -> Summary:
    return Summary(
        endings=[
            EndingCount(ending=label, count=count, example=example)
            for label, count, example in _count_by(_ending_label, reports)
        ],
        causes=[
            CauseCount(cause=label, count=count, example=example)
            for label, count, example in _count_by(_cause_label, reports)
        ],
        hosts=_failing_hosts(reports),
    )


def _count_by(
    label_of: Callable[[Report], str], reports: Sequence[Report]
) -> list[tuple[str, int, str]]:
    """Return each label with its count and its first log's name, the most common label first."""
    examples = {label_of(report): report.sources[0] for report in reversed(reports)}
    counts = Counter(map(label_of, reports))
    return [(label, count, examples[label]) for label, count in counts.most_common()]


def _cause_label(report: Report) -> str:
    if report.root_cause and (report.root_cause.severity == "error" or not report.unexplained):
        return report.root_cause.cause
    if report.unexplained:
        return UNEXPLAINED
    return "unreadable" if report.error else "none"


def _ending_label(report: Report) -> str:
    kind = report.ending.kind if report.ending else None
    if kind in NON_FAILURE_ENDINGS:
        return NON_FAILURE_ENDINGS[kind]
    if report.root_cause and report.root_cause.severity == "error":
        return report.root_cause.cause
    if report.unexplained or kind:
        return "ordinary error" if kind in (None, "exception") else f"unexplained {kind}"
    return "unreadable" if report.error else "no ending shown"


def _failing_hosts(reports: Sequence[Report]) -> list[HostCount]:
    causes_by_host: dict[str, Counter[str]] = defaultdict(Counter)
    for report in reports:
        root = report.root_cause
        if root and root.host and root.severity == "error" and root.cause in HOST_CAUSES:
            causes_by_host[root.host][root.cause] += 1
    rows = [
        HostCount(
            host=host, count=causes.total(), causes=[cause for cause, _ in causes.most_common()]
        )
        for host, causes in causes_by_host.items()
        if causes.total() > 1
    ]
    return sorted(rows, key=lambda row: (-row.count, row.host))


def _table(heading: tuple[str, str, str], rows: Sequence[tuple[int, str, str]]) -> str:
    table = [heading, *((f"{count:,}", name, rest) for count, name, rest in rows)]
    count_width = max(len(row[0]) for row in table)
    name_width = max(len(row[1]) for row in table)
    return "".join(
        f"{count:>{count_width}}  {name:<{name_width}}  {rest}\n" for count, name, rest in table
    )
