"""The formats that are made from Jinja templates: Markdown and HTML.

Self-contained HTML pages, under a policy that allows only their own style and script.
"""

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
from logdoctor.output.commands import commands_for
from logdoctor.output.shells import SHELLS, Instructions
from logdoctor.report import Report

TEMPLATES = Path(__file__).with_name("templates")
MARKDOWN_MARKS = re.compile(r"[\\`*\[\]#|~!$]|(?<![^\W_])_|_(?![^\W_])|:(?=//)|(?<=www)\.|^[-+=]")


def _with_code(text: str) -> Markup:
    """Escapes everything, then shows what stands between backticks as code."""
    return Markup(view.CODE_SPAN.sub(r"<code>\1</code>", str(escape(text))))


def _markdown_prose(text: str) -> str:
    def plain(part: str) -> str:
        part = part.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
        return MARKDOWN_MARKS.sub(r"\\\g<0>", part).replace("@", "&#64;\N{WORD JOINER}")

    parts = view.CODE_SPAN.split(text.replace("``", "''"))
    # A code span is inert only while no stray tag or link can swallow its opening.
    return "".join(
        f"`{part}`" if n % 2 and "<" not in part else plain(part) for n, part in enumerate(parts)
    )


def _markdown_cell(text: str) -> str:
    """With no code spans, in which a bar could not be escaped."""
    return _markdown_prose(text.replace("`", "'"))


def _fenced(lines: Sequence[str], language: str = "") -> str:
    text = "\n".join(lines)
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}{language}\n{text}\n{fence}"


@functools.cache
def environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(TEMPLATES),
        autoescape=jinja2.select_autoescape(["html"]),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters.update(
        size=phrases.size,
        figure="{:,}".format,
        code=_with_code,
        prose=_markdown_prose,
        cell=_markdown_cell,
        fenced=_fenced,
    )
    environment.globals.update(
        view=view, shells=SHELLS, Instructions=Instructions, commands_for=commands_for
    )
    return environment


def markdown(reports: Sequence[Report], shell: str) -> str:
    return environment().get_template("report.md").render(reports=reports, shell=shell)


# Each kind is joined in this order, into the page's one style and one script.
OF_A_REPORT = ("page.css", "page.js")
OF_THE_FORM = ("form.css", "history.js", "files.js", "form.js")


@functools.cache
def _asset(suffix: str, has_form: bool) -> str:
    names = [name for name in (*OF_A_REPORT, *OF_THE_FORM * has_form) if name.endswith(suffix)]
    return "\n".join((TEMPLATES / name).read_text(encoding="utf-8") for name in names)


def _hash(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"


@functools.cache
def content_security_policy(*, has_form: bool) -> str:
    style, script = (_hash(_asset(suffix, has_form)) for suffix in ("css", "js"))
    server = "'self'" if has_form else "'none'"
    return (
        f"default-src 'none'; style-src {style}; script-src {script}; img-src data:; "
        f"form-action {server}; connect-src {server}; base-uri 'none'"
    )


def page(template: str, *, has_form: bool, **context: object) -> str:
    return (
        environment()
        .get_template(template)
        .render(
            style=Markup(_asset("css", has_form)),
            script=Markup(_asset("js", has_form)),
            policy=content_security_policy(has_form=has_form),
            markdown=markdown,
            **context,
        )
    )


def html(reports: Sequence[Report], shell: str) -> str:
    return page(
        "report.html",
        has_form=False,
        reports=reports,
        shell=shell,
        log_view=None,
        states=[],
        is_masked=None,
    )
