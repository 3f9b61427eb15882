"""Render reports as Markdown and HTML, from the Jinja templates in `templates/`."""

from __future__ import annotations

import base64
import functools
import hashlib
import re
from collections.abc import Sequence
from pathlib import Path

import jinja2
from markupsafe import Markup, escape

from logdoctor import phrases
from logdoctor.output import view
from logdoctor.output.instructions import Instructions
from logdoctor.output.shells import SHELL_CHOICES
from logdoctor.report import Report

TEMPLATES = Path(__file__).with_name("templates")
MARKDOWN_SYNTAX = re.compile(r"[\\`*\[\]#|~!$]|(?<![^\W_])_|_(?![^\W_])|:(?=//)|(?<=www)\.|^[-+=]")


def render_markdown(reports: Sequence[Report], shell: str) -> str:
    return _environment(TEMPLATES).get_template("report.md").render(reports=reports, shell=shell)


def render_html(reports: Sequence[Report], shell: str) -> str:
    page = HtmlPage(TEMPLATES / "report.html")
    return page.render(reports=reports, shell=shell, log_view=None, state_names=[])


class HtmlPage:
    """An HTML template that renders to one self-contained file.

    The page holds `page.css`, `page.js` and the `assets` beside the template, in that order. Its
    Content-Security-Policy allows no other style or script, and requests only if `uses_server`.
    """

    def __init__(
        self, template: Path, assets: Sequence[str] = (), *, uses_server: bool = False
    ) -> None:
        self._template = template
        paths = [TEMPLATES / "page.css", TEMPLATES / "page.js", *map(template.with_name, assets)]
        self._style = _concatenate(paths, ".css")
        self._script = _concatenate(paths, ".js")
        server = "'self'" if uses_server else "'none'"
        self.content_security_policy = (
            f"default-src 'none'; style-src {_hash_source(self._style)}; "
            f"script-src {_hash_source(self._script)}; img-src data:; "
            f"form-action {server}; connect-src {server}; base-uri 'none'"
        )

    def render(self, **context: object) -> str:
        template = _environment(self._template.parent).get_template(self._template.name)
        return template.render(
            style=Markup(self._style),
            script=Markup(self._script),
            policy=self.content_security_policy,
            **context,
        )


def _concatenate(paths: Sequence[Path], suffix: str) -> str:
    return "\n".join(path.read_text(encoding="utf-8") for path in paths if path.suffix == suffix)


def _hash_source(text: str) -> str:
    """Return the Content-Security-Policy source that allows this inline style or script."""
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"


@functools.cache
def _environment(folder: Path) -> jinja2.Environment:
    """Return an environment that looks for templates in `folder`, and then in `TEMPLATES`."""
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader([folder, TEMPLATES]),
        autoescape=jinja2.select_autoescape(["html"]),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters.update(
        size=phrases.size,
        thousands="{:,}".format,
        code=_html_prose,
        prose=_markdown_prose,
        cell=_markdown_cell,
        fenced=_markdown_code_block,
    )
    environment.globals.update(
        view=view,
        shells=SHELL_CHOICES,
        Instructions=Instructions,
        instructions_by_shell=_instructions_by_shell,
        render_markdown=render_markdown,
    )
    return environment


def _instructions_by_shell(report: Report) -> dict[str, Instructions]:
    return {shell: Instructions(report, shell) for shell in SHELL_CHOICES}


def _html_prose(text: str) -> Markup:
    """Escape text for HTML, and turn its backtick spans into `<code>` elements."""
    return Markup(view.CODE_SPAN.sub(r"<code>\1</code>", str(escape(text))))


def _markdown_prose(text: str) -> str:
    """Escape text for Markdown, and keep its backtick spans as code."""
    parts = view.CODE_SPAN.split(text.replace("``", "''"))  # the odd ones are code
    # Code with `<` is escaped too: it would become HTML if a stray tag or link broke the span.
    return "".join(
        f"`{part}`" if index % 2 and "<" not in part else _escape_markdown(part)
        for index, part in enumerate(parts)
    )


def _escape_markdown(text: str) -> str:
    text = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    return MARKDOWN_SYNTAX.sub(r"\\\g<0>", text).replace("@", "&#64;\N{WORD JOINER}")


def _markdown_cell(text: str) -> str:
    """Escape text for a table cell. Code spans are removed, since `|` cannot be escaped in one."""
    return _markdown_prose(text.replace("`", "'"))


def _markdown_code_block(lines: Sequence[str], language: str = "") -> str:
    """Return a code block whose fence is longer than any run of backticks inside it."""
    text = "\n".join(lines)
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}{language}\n{text}\n{fence}"
