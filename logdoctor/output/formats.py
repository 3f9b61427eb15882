"""Render reports in the chosen `--format`.

The small formats are here: JSON, `env`, GitHub annotations and a notebook's display.
"""

from __future__ import annotations

import html
from collections.abc import Iterator, Sequence

from logdoctor.output import view
from logdoctor.output.changes import script_lines
from logdoctor.output.documents import render_html, render_markdown
from logdoctor.output.shells import AUTO
from logdoctor.output.text import TextRenderer
from logdoctor.report import Document, Line, Report

ANNOTATION_LEVELS = {"error": "error", "warning": "warning", "info": "notice"}
NOTEBOOK_STYLE = "white-space: pre-wrap; border-left: 3px solid #888; padding-left: 1em"
# These classes stop MathJax from typesetting the text between a log's dollar signs.
NOTEBOOK_CLASSES = "tex2jax_ignore mathjax_ignore"


def render(reports: Sequence[Report], output_format: str, text_renderer: TextRenderer) -> str:
    """Render the reports. Every format writes its fixes for `text_renderer.shell`."""
    if output_format == "text":
        return text_renderer.render(reports)
    if output_format == "json":
        return as_json(reports)
    if output_format == "env":
        return "".join(f"{line}\n" for line in _first_fix_lines(reports, text_renderer.shell))
    if output_format == "github":
        return "".join(f"{line}\n" for report in reports for line in _annotations(report))
    if output_format == "markdown":
        return render_markdown(reports, text_renderer.shell)
    return render_html(reports, text_renderer.shell)


def as_json(reports: Sequence[Report]) -> str:
    document = Document.model_validate({"reports": list(reports)})
    return document.model_dump_json(indent=2) + "\n"


def mime_bundle(report: Report) -> dict[str, str]:
    """Return the report as IPython and Jupyter display it."""
    text = TextRenderer(shell=AUTO if report.place else "notebook").render([report]).rstrip()
    markup = f'<pre class="{NOTEBOOK_CLASSES}" style="{NOTEBOOK_STYLE}">{html.escape(text)}</pre>'
    return {"text/plain": text, "text/html": markup}


def _first_fix_lines(reports: Sequence[Report], shell: str) -> list[str]:
    """Return the lines that set the variables of the first root cause's first fix.

    Users source this output, so it must hold no text from the log, even in a comment.
    For the same reason its syntax never depends on the log.
    """
    shell = "sh" if shell == AUTO else shell
    root = next((report.root_cause for report in reports if report.root_cause), None)
    return script_lines(root.fixes[0], shell) if root and root.fixes else []


def _annotations(report: Report) -> Iterator[str]:
    """Yield a GitHub Actions workflow command for each problem in the report."""
    for finding in view.problems(report):
        paragraphs = [finding.title, finding.explanation]
        if finding.fixes:
            fix = finding.fixes[0]
            lines = [f"Fix: {fix.text}", *script_lines(fix, "sh"), *fix.commands]
            paragraphs.append("\n".join(lines))
        if finding.issue:
            paragraphs.append(view.known_issue_note(finding))
        level = ANNOTATION_LEVELS[finding.severity]
        first_evidence = finding.evidence[0] if finding.evidence else None
        yield _annotation(level, first_evidence, finding.cause, "\n\n".join(paragraphs))
    for failure in report.unexplained:
        yield _annotation("error", failure, "unexplained", failure.text)
    if report.error:
        yield _annotation("error", None, "unreadable", report.error)


def _annotation(level: str, line: Line | None, title: str, message: str) -> str:
    properties = {"file": line.source, "line": str(line.line)} if line else {}
    properties["title"] = f"logdoctor {title}"
    pairs = ",".join(f"{key}={_escape_property(value)}" for key, value in properties.items())
    return f"::{level} {pairs}::{_escape_message(message)}"


def _escape_message(text: str) -> str:
    text = text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A")
    return text.replace("##[", "# #[")  # the older syntax for workflow commands


def _escape_property(text: str) -> str:
    return _escape_message(text).replace(":", "%3A").replace(",", "%2C")
