"""Describe causes. `entries.py` describes known issues, and `search.py` finds both."""

from __future__ import annotations

import itertools
from typing import NamedTuple

from logdoctor.engine.known_issue import KnownIssue
from logdoctor.engine.registry import Registry
from logdoctor.engine.template import Template, with_placeholders

FAMILIES = ("memory", "settings", "toolchain", "device", "distributed", "other", "notes")


class Cause(NamedTuple):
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
    first = issues_of(registry, cause)[0]  # a site's own cause needs no template
    return Cause(cause, first.path.parent.name, with_placeholders(first.definition.title), "")


def causes_by_family(registry: Registry) -> list[tuple[str, list[Cause]]]:
    def position(cause: Cause) -> tuple[int, str, str]:
        order = FAMILIES.index(cause.family) if cause.family in FAMILIES else len(FAMILIES)
        return order, cause.family, cause.id

    causes = sorted((describe_cause(registry, name) for name in registry.causes), key=position)
    grouped = itertools.groupby(causes, key=lambda cause: cause.family)
    return [(family, list(members)) for family, members in grouped]


def issues_of(registry: Registry, cause: str) -> list[KnownIssue]:
    return [issue for issue in registry.issues.values() if issue.cause == cause]
