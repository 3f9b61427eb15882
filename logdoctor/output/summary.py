"""Many reports as two tables: how the jobs ended, and the hosts that keep failing."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence

from pydantic import Field

from logdoctor.data.causes import HOST_CAUSES
from logdoctor.report import UNEXPLAINED, Document, Part, Report

MOST_HOSTS = 20
MAX_NOTES = 10
CALM_ENDINGS = {"finished": "finished", "cancelled": "stopped", "interrupted": "stopped"}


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
    hosts: list[HostCount] = Field(description="Those that brought on more than one failure.")


class SummaryDocument(Document):
    summary: Summary


def _verdict(report: Report) -> str:
    if report.root_cause and (report.root_cause.severity == "error" or not report.unexplained):
        return report.root_cause.cause
    return UNEXPLAINED if report.unexplained else "unreadable" if report.error else "none"


def _ending(report: Report) -> str:
    kind, root = report.ending.kind if report.ending else None, report.root_cause
    if kind in CALM_ENDINGS:
        return CALM_ENDINGS[kind]
    if root and root.severity == "error":
        return root.cause
    if report.unexplained or kind:
        return "ordinary error" if kind in (None, "exception") else f"unexplained {kind}"
    return "unreadable" if report.error else "no ending shown"


def _counted(
    reports: Sequence[Report], name: Callable[[Report], str]
) -> list[tuple[str, int, str]]:
    examples = {name(report): report.sources[0] for report in reversed(reports)}
    return [(key, n, examples[key]) for key, n in Counter(map(name, reports)).most_common()]


def summarise(reports: Sequence[Report]) -> Summary:
    by_host: dict[str, Counter[str]] = defaultdict(Counter)
    for root in filter(None, (report.root_cause for report in reports)):
        if root.host and root.severity == "error" and root.cause in HOST_CAUSES:
            by_host[root.host][root.cause] += 1
    hosts = [
        HostCount(
            host=host, count=causes.total(), causes=[cause for cause, _ in causes.most_common()]
        )
        for host, causes in by_host.items()
        if causes.total() > 1
    ]
    return Summary(
        endings=[
            EndingCount(ending=a, count=n, example=b) for a, n, b in _counted(reports, _ending)
        ],
        causes=[CauseCount(cause=a, count=n, example=b) for a, n, b in _counted(reports, _verdict)],
        hosts=sorted(hosts, key=lambda each: (-each.count, each.host)),
    )


def render_summary(reports: Sequence[Report], output_format: str) -> str:
    summary = summarise(reports)
    if output_format == "json":
        document = SummaryDocument.model_validate({"reports": list(reports), "summary": summary})
        return document.model_dump_json(indent=2) + "\n"
    text = _table(
        ("logs", "ending", "for example"),
        [(e.count, e.ending, e.example) for e in summary.endings],
    )
    if summary.hosts:
        rows = [
            (each.count, each.host, ", ".join(each.causes)) for each in summary.hosts[:MOST_HOSTS]
        ]
        text += "\n" + _table(("failures", "host", "causes"), rows)
    notes = list(dict.fromkeys(note for report in reports for note in report.notes))
    text += "".join(f"\nnote: {note}" for note in notes[:MAX_NOTES])
    if len(notes) > MAX_NOTES:
        text += f"\nnote: `--format json` has {len(notes) - MAX_NOTES:,} more notes."
    text += "\n" * bool(notes)
    return text


def _table(heading: tuple[str, str, str], rows: Sequence[tuple[int, str, str]]) -> str:
    table = [heading, *((f"{count:,}", name, rest) for count, name, rest in rows)]
    first, second = (max(len(row[column]) for row in table) for column in (0, 1))
    return "".join(f"{count:>{first}}  {name:<{second}}  {rest}\n" for count, name, rest in table)
