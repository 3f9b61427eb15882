"""Check what a known issue refers to: messages, causes, shared fixes and template variables."""

from __future__ import annotations

import inspect
from collections.abc import Collection, Iterator, Sequence

import jinja2
from pydantic import ValidationError

from logdoctor.diagnosis import remedies
from logdoctor.diagnosis.known_issue import KnownIssue, shared_fix_arguments, shared_triggers
from logdoctor.diagnosis.template import variables_in
from logdoctor.errors import suggestion
from logdoctor.events.base import event_type_of
from logdoctor.knowledge.issue_format import Conditions, Fix, describe
from logdoctor.machine.model import Machine
from logdoctor.parsing.grammar import Message

ALWAYS_DEFINED = ("event", "stack")
DEFINED_IN_TEXT = ("evidence", "say", "severity")
Problems = Iterator[tuple[str, str]]  # a key, and what is wrong with it


def validate_issue(
    issue: KnownIssue, causes: Collection[str], ids: Collection[str], messages: Sequence[Message]
) -> None:
    """Raise `LogdoctorError`, with the file and the key, at the first problem."""
    entry = issue.entry
    names = {name for message in messages for name in (message.name, message.stem)}
    problems = [
        *_unknown("alternatives", entry.alternatives, causes, "cause"),
        *_unknown("supersedes", entry.supersedes, {*causes, *ids}, "cause or known issue"),
        *_trigger_problems(issue, messages, names),
        *_condition_problems("when", entry.when, {*names, *ids}),
        *_template_problems(issue),
    ]
    for number, fix in enumerate(entry.fixes):
        problems += _condition_problems(f"fixes.{number}.when", fix.when, {*names, *ids})
        problems += _shared_fix_problems(f"fixes.{number}", fix)
    for number, example in enumerate(entry.examples):
        try:
            Machine.model_validate(example.machine, extra="forbid")
        except ValidationError as error:
            problems.append((f"examples.{number}.machine", describe(error)))
    for key, problem in problems:
        raise issue.error(f"{key}: {problem}")


def _unknown(key: str, names: Collection[str], known: Collection[str], noun: str) -> Problems:
    for name in names:
        if name not in known:
            yield key, f"there is no {noun} {name!r}{suggestion(name, known)}"


def _trigger_problems(
    issue: KnownIssue, messages: Sequence[Message], names: Collection[str]
) -> Problems:
    for name, values in shared_triggers(issue.entry.events):
        yield from _unknown("events", [name], names, "message")
        fields = {
            field for each in messages if name in (each.name, each.stem) for field in each.fields
        }
        event_type = event_type_of(name.partition("__")[0])
        fields |= {"form", *(event_type.model_fields if event_type else ())}
        yield from _unknown(f"events.{name}", values, fields, "field")


def _condition_problems(key: str, when: Conditions, names: Collection[str]) -> Problems:
    yield from _unknown(f"{key}.present", when.present, names, "message or known issue")
    yield from _unknown(f"{key}.absent", when.absent, names, "message or known issue")


def _shared_fix_problems(key: str, fix: Fix) -> Problems:
    if fix.use is None:
        return
    shared = [name for name in remedies.__all__ if name.islower()]
    if fix.use not in shared:
        yield from _unknown(f"{key}.use", [fix.use], shared, "shared fix")
        return
    function = getattr(remedies, fix.use)
    try:
        inspect.signature(function).bind(**shared_fix_arguments(function, None, fix))
    except TypeError as error:
        yield f"{key}.with", str(error)


def _template_problems(issue: KnownIssue) -> Problems:
    entry = issue.entry
    in_values = {*ALWAYS_DEFINED, *issue.fields}
    in_text = {*in_values, *DEFINED_IN_TEXT}
    sources = [(key, getattr(entry, key), in_text) for key in ("title", "explanation", "check")]
    for number, fix in enumerate(entry.fixes):
        key = f"fixes.{number}"
        sources.append((f"{key}.text", fix.text, {*in_text, "plan"} if fix.use else in_text))
        sources += [(f"{key}.env.{name}", value, in_values) for name, value in fix.env.items()]
        sources += [(f"{key}.commands", command, in_values) for command in fix.commands]
        edits = (fix.edit.old, fix.edit.new) if fix.edit else ()
        sources += [(f"{key}.edit", text, in_values) for text in edits]
    for key, source, defined in sources:
        try:
            yield from _unknown(key, sorted(variables_in(source or "")), defined, "field")
        except jinja2.TemplateSyntaxError as error:
            yield key, str(error.message)
