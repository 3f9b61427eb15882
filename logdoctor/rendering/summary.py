"""Many reports as two tables: the causes, and the hosts that keep failing."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence

from pydantic import Field

from logdoctor.report import UNEXPLAINED, Document, Part, Report

MOST_HOSTS = 20


class CauseCount(Part):
    cause: str
    count: int
    example: str


class HostCount(Part):
    host: str
    count: int
    causes: list[str]


class Summary(Part):
    causes: list[CauseCount]
    hosts: list[HostCount] = Field(description="Those that a root cause began on more than once.")


class SummaryDocument(Document):
    summary: Summary


def _verdict(report: Report) -> str:
    if report.root_cause and (report.root_cause.severity == "error" or not report.unexplained):
        return report.root_cause.cause
    return UNEXPLAINED if report.unexplained else "unreadable" if report.error else "none"


def summarise(reports: Sequence[Report]) -> Summary:
    examples = {_verdict(report): report.sources[0] for report in reversed(reports)}
    by_host: dict[str, Counter[str]] = defaultdict(Counter)
    for root in filter(None, (report.root_cause for report in reports)):
        if root.host and root.severity == "error":
            by_host[root.host][root.cause] += 1
    hosts = [
        HostCount(
            host=host, count=causes.total(), causes=[cause for cause, _ in causes.most_common()]
        )
        for host, causes in by_host.items()
        if causes.total() > 1
    ]
    return Summary(
        causes=[
            CauseCount(cause=cause, count=count, example=examples[cause])
            for cause, count in Counter(map(_verdict, reports)).most_common()
        ],
        hosts=sorted(hosts, key=lambda each: (-each.count, each.host)),
    )


def render_summary(reports: Sequence[Report], output_format: str) -> str:
    summary = summarise(reports)
    if output_format == "json":
        document = SummaryDocument.model_validate({"reports": list(reports), "summary": summary})
        return document.model_dump_json(indent=2) + "\n"
    text = _table(
        ("logs", "root cause", "for example"),
        [(e.count, e.cause, e.example) for e in summary.causes],
    )
    if summary.hosts:
        rows = [
            (each.count, each.host, ", ".join(each.causes)) for each in summary.hosts[:MOST_HOSTS]
        ]
        text += "\n" + _table(("failures", "host", "causes"), rows)
    return text


def _table(heading: tuple[str, str, str], rows: Sequence[tuple[int, str, str]]) -> str:
    table = [heading, *((f"{count:,}", name, rest) for count, name, rest in rows)]
    first, second = (max(len(row[column]) for row in table) for column in (0, 1))
    return "".join(f"{count:>{first}}  {name:<{second}}  {rest}\n" for count, name, rest in table)
