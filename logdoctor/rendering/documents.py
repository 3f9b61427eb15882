"""The formats that are made from Jinja templates: Markdown and HTML."""

from __future__ import annotations

import functools
import re
from collections.abc import Sequence
from pathlib import Path

import jinja2
from markupsafe import Markup, escape

from logdoctor import phrases
from logdoctor.rendering import view
from logdoctor.rendering.commands import commands_for
from logdoctor.rendering.instructions import Instructions
from logdoctor.rendering.shells import SHELLS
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
