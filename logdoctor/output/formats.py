"""Choosing an output format, and the formats that are for programs.

A report as a notebook or IPython shows it, with its fixes as Python.
"""

from __future__ import annotations

import html
from collections.abc import Iterator, Sequence

from logdoctor.output import view
from logdoctor.output.shells import setting_lines
from logdoctor.output.text import TextRenderer
from logdoctor.report import Document, Line, Report

ANNOTATION_LEVELS = {"error": "error", "warning": "warning", "info": "notice"}


def render(reports: Sequence[Report], output_format: str, terminal: TextRenderer) -> str:
    if output_format == "text":
        return terminal.render(reports)
    if output_format == "json":
        return as_json(reports)
    if output_format == "env":
        return "".join(f"{line}\n" for line in _first_fix(reports, terminal.shell))
    if output_format == "github":
        return "".join(f"{line}\n" for report in reports for line in _annotations(report))
    from logdoctor.output import documents
    from logdoctor.output import documents as page

    make = documents.markdown if output_format == "markdown" else page.html
    return make(reports, terminal.shell)


def as_json(reports: Sequence[Report]) -> str:
    document = Document.model_validate({"reports": list(reports)})
    return document.model_dump_json(indent=2) + "\n"


def _first_fix(reports: Sequence[Report], shell: str) -> list[str]:
    """No text from the log goes here, not even as a comment: this output gets sourced."""
    root = next(filter(None, (report.root_cause for report in reports)), None)
    return setting_lines(root.fixes[0], shell) if root and root.fixes else []


def _annotations(report: Report) -> Iterator[str]:
    for finding in view.problems(report):
        parts = [finding.title, finding.explanation]
        for fix in finding.fixes[:1]:
            parts.append("\n".join([f"Fix: {fix.text}", *setting_lines(fix, "sh"), *fix.commands]))
        parts += filter(None, [view.source_of(finding)])
        level = ANNOTATION_LEVELS[finding.severity]
        yield _annotation(
            level, next(iter(finding.evidence), None), finding.cause, "\n\n".join(parts)
        )
    for line in report.unexplained:
        yield _annotation("error", line, "unexplained", line.text)
    if report.error:
        yield _annotation("error", None, "unreadable", report.error)


def _annotation(level: str, line: Line | None, title: str, message: str) -> str:
    def escaped(text: str) -> str:
        return (
            text.replace("%", "%25")
            .replace("\r", "%0D")
            .replace("\n", "%0A")
            .replace("##[", "# #[")
        )

    properties = {"file": line.source, "line": str(line.line)} if line else {}
    properties["title"] = f"logdoctor {title}"
    listed = (
        f"{key}={escaped(value).replace(':', '%3A').replace(',', '%2C')}"
        for key, value in properties.items()
    )
    return f"::{level} {','.join(listed)}::{escaped(message)}"


STYLE = "white-space: pre-wrap; border-left: 3px solid #888; padding-left: 1em"
# These classes keep a log's dollar signs from being typeset as mathematics.
CLASSES = "tex2jax_ignore mathjax_ignore"


def mime_bundle(report: Report) -> dict[str, str]:
    text = TextRenderer(shell="python").render([report]).rstrip()
    markup = f'<pre class="{CLASSES}" style="{STYLE}">{html.escape(text)}</pre>'
    return {"text/plain": text, "text/html": markup}
