"""Describe causes and known issues, for `logdoctor explain` and for docs/causes.md."""

from __future__ import annotations

import itertools
import textwrap
from dataclasses import dataclass

from logdoctor.engine.known_issue import KnownIssue
from logdoctor.engine.registry import Registry
from logdoctor.engine.template import Template, with_placeholders

FAMILIES = ("memory", "settings", "toolchain", "device", "distributed", "other", "notes")
LINE_WIDTH = 100


@dataclass(frozen=True)
class Cause:
    id: str
    family: str
    summary: str
    about: str


def describe_cause(registry: Registry, cause: str) -> Cause:
    if path := registry.templates.get(cause):
        template = Template(path)
        summary = template.render_if_present("summary", {}) or ""
        about = template.render_if_present("about", {}) or ""
        return Cause(cause, path.parent.name, summary, about)
    first = _issues_of(registry, cause)[0]  # a site's own cause needs no template
    return Cause(cause, first.path.parent.name, with_placeholders(first.definition.title), "")


def listing(registry: Registry) -> str:
    """List every cause with its summary, by family."""
    width = max(map(len, registry.causes))
    return "\n".join(
        f"{family}\n" + "".join(f"  {cause.id:<{width}}  {cause.summary}\n" for cause in members)
        for family, members in _by_family(registry)
    )


def long_text(registry: Registry, name: str) -> str:
    """Describe a cause, a known issue, or both if they share the name."""
    parts = []
    if name in registry.causes:
        cause = describe_cause(registry, name)
        parts += [f"{name}: {cause.summary}", _wrapped(cause.about)]
        if ids := [issue.file.id for issue in _issues_of(registry, name)]:
            parts.append(_wrapped(f"Known issues: {', '.join(ids)}."))
    if name in registry.issues:
        parts += _issue_paragraphs(registry.issues[name])
    return "\n\n".join(filter(None, parts)) + "\n"


def catalogue(registry: Registry) -> str:
    """Return the Markdown page that describes every cause."""
    parts = [
        "# Causes",
        "Generated from the rules by `make docs`. `logdoctor explain CAUSE` prints the same text, "
        "and lists\nthe cause's [known issues](known-issues.md).",
    ]
    for family, members in _by_family(registry):
        parts.append(f"## {family.capitalize()}")
        parts += [f"### `{c.id}`\n\n**{c.summary}.**\n\n{_wrapped(c.about)}" for c in members]
    return "\n\n".join(parts) + "\n"


def _issue_paragraphs(issue: KnownIssue) -> list[str]:
    entry = issue.definition
    texts = [entry.explanation, *(f"Fix: {fix.text}" for fix in entry.fixes if fix.text)]
    return [
        f"{issue.file.id} ({entry.cause}): {with_placeholders(entry.title)}",
        *(_wrapped(with_placeholders(text)) for text in texts),
        "\n".join(entry.references),
    ]


def _issues_of(registry: Registry, cause: str) -> list[KnownIssue]:
    return [issue for issue in registry.issues.values() if issue.cause == cause]


def _by_family(registry: Registry) -> list[tuple[str, list[Cause]]]:
    def position(cause: Cause) -> tuple[int, str, str]:
        order = FAMILIES.index(cause.family) if cause.family in FAMILIES else len(FAMILIES)
        return order, cause.family, cause.id

    causes = sorted((describe_cause(registry, name) for name in registry.causes), key=position)
    grouped = itertools.groupby(causes, key=lambda cause: cause.family)
    return [(family, list(members)) for family, members in grouped]


def _wrapped(text: str) -> str:
    paragraphs = (" ".join(paragraph.split()) for paragraph in text.split("\n\n"))
    return "\n\n".join(
        textwrap.fill(paragraph, LINE_WIDTH, break_on_hyphens=False) for paragraph in paragraphs
    )
