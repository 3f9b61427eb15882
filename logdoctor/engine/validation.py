"""Find the errors in a rule when it is loaded, instead of when a log first triggers it."""

from __future__ import annotations

import ast
import dataclasses
import functools
import inspect
from collections.abc import Collection, Iterator, Sequence
from types import ModuleType

import jinja2
from pydantic import ValidationError

from logdoctor.analysis.verdict import Advice, Verdict, argument_error
from logdoctor.data.issue_format import Conditions, Fix, describe_validation_error
from logdoctor.engine.known_issue import KnownIssue, shared_fix_arguments, shared_triggers
from logdoctor.engine.rule import PythonRule, import_rule_file
from logdoctor.engine.template import blocks_in, variables_in
from logdoctor.environment.model import Machine
from logdoctor.errors import suggestion
from logdoctor.events import Event
from logdoctor.events.base import event_type_of, kind_of
from logdoctor.events.generic import site_classes
from logdoctor.fixes import remedies
from logdoctor.parsing.grammar import Message

# The calls in a Python rule whose arguments are checked, with their positional parameters.
CHECKED_CALLS = {
    "Verdict": [field.name for field in dataclasses.fields(Verdict)],
    "Advice": [field.name for field in dataclasses.fields(Advice)],
    "replace": [],  # of `dataclasses`
    "with_cause": ["cause", "confidence", "alternatives"],  # of `Shortage`
}
# The variables of a known issue's templates, besides the fields of its grammar.
ALWAYS_DEFINED = ("event", "stack", "traceback")
DEFINED_IN_TEXT = ("evidence", "say", "severity")
Problems = Iterator[tuple[str, str]]  # a key, and what is wrong with it


def validate_source(
    rule: PythonRule,
    causes: Collection[str],
    messages: Sequence[Message],
    message_names: Collection[str],
) -> None:
    """Import a Python rule, and raise `LogdoctorError` if it names something that is unknown."""
    module = rule.module
    if not rule.template_path.is_file():
        raise rule.error(f"missing template {rule.template_path.name}")
    blocks_in(rule.template_path)
    fields = {field for message in messages for field in message.fields}
    for node in ast.walk(_syntax_tree(rule)):
        if error := next(_source_errors(node, module, causes, message_names, fields), None):
            raise rule.error(f"line {getattr(node, 'lineno', 1)}: {error}")
    for event_type in site_classes(module):
        _check_event_class(event_type, messages)


def validate_issue(
    issue: KnownIssue,
    causes: Collection[str],
    ids: Collection[str],
    messages: Sequence[Message],
    names: Collection[str],
) -> None:
    """Check what a known issue refers to, and raise `LogdoctorError` with the first bad key."""
    entry = issue.definition
    names_and_ids = {*names, *ids}
    problems = [
        *_unknown("alternatives", entry.alternatives, causes, "cause"),
        *_unknown("supersedes", entry.supersedes, {*causes, *ids}, "cause or known issue"),
        *_trigger_problems(issue, messages, names),
        *_condition_problems("when", entry.when, names_and_ids),
        *_template_problems(issue),
    ]
    for number, fix in enumerate(entry.fixes):
        problems += _condition_problems(f"fixes.{number}.when", fix.when, names_and_ids)
        problems += _shared_fix_problems(f"fixes.{number}", fix)
    for number, example in enumerate(entry.examples):
        try:
            Machine.model_validate(example.machine, extra="forbid")
        except ValidationError as error:
            problems.append((f"examples.{number}.machine", describe_validation_error(error)))
    if problems:
        key, problem = problems[0]
        raise issue.error(f"{key}: {problem}")


def possible_message_names(rule: PythonRule) -> Iterator[str]:
    """Yield the strings and class names by which a rule without READS may read a message."""
    module = import_rule_file(rule.path)  # so that a syntax error is reported as usual
    yield from (kind_of(cls.__name__).replace("-", "_") for cls in site_classes(module))
    for node in ast.walk(_syntax_tree(rule)):
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            yield node.value.replace("-", "_")


@functools.cache
def _syntax_tree(rule: PythonRule) -> ast.Module:
    return ast.parse(rule.path.read_bytes())


def _source_errors(
    node: ast.AST,
    module: ModuleType,
    causes: Collection[str],
    message_names: Collection[str],
    fields: Collection[str],
) -> Iterator[str]:
    match node:
        case ast.Call(func=ast.Attribute(attr="messages"), args=names):
            for name in (
                text for argument in names for text in _possible_strings(argument, module)
            ):
                if name.replace("-", "_") not in message_names:
                    yield f"no grammar has a message {name!r}{suggestion(name, message_names)}"
        case ast.Subscript(value=ast.Attribute(attr="fields"), slice=ast.Constant(str(name))):
            if name not in fields:
                yield f"no message has a field {name!r}{suggestion(name, fields)}"
        case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name)) if name in CHECKED_CALLS:
            arguments = dict(zip(CHECKED_CALLS[name], node.args, strict=False))
            arguments |= {keyword.arg: keyword.value for keyword in node.keywords if keyword.arg}
            for parameter, value in arguments.items():
                for text in _possible_strings(value, module):
                    if error := argument_error(parameter, text, causes):
                        yield error


def _possible_strings(node: ast.expr, module: ModuleType) -> Iterator[str]:
    """Yield the string constants that an expression may evaluate to, or contain."""
    match node:
        case ast.Constant(str(text)):
            yield text
        case ast.Name(id=name) if name.isupper():
            value = getattr(module, name, None)
            values = value if isinstance(value, tuple | list) else [value]
            yield from (item for item in values if isinstance(item, str))
        case ast.List(elts=parts) | ast.Tuple(elts=parts) | ast.BoolOp(values=parts):
            yield from (text for part in parts for text in _possible_strings(part, module))
        case ast.IfExp(body=one, orelse=other) | ast.BinOp(op=ast.Add(), left=one, right=other):
            yield from (*_possible_strings(one, module), *_possible_strings(other, module))
        case ast.Starred(value=inner):
            yield from _possible_strings(inner, module)


def _check_event_class(event_type: type[Event], messages: Sequence[Message]) -> None:
    for message in messages:
        if message.stem.replace("_", "-") == event_type.kind:
            for field in message.fields:
                if field not in event_type.model_fields:
                    raise message.error(f"fills {field}, which {event_type.__name__} does not have")


def _unknown(key: str, names: Collection[str], known: Collection[str], noun: str) -> Problems:
    for name in names:
        if name not in known:
            yield key, f"there is no {noun} {name!r}{suggestion(name, known)}"


def _trigger_problems(
    issue: KnownIssue, messages: Sequence[Message], names: Collection[str]
) -> Problems:
    for name, values in shared_triggers(issue.definition.events):
        yield from _unknown("events", [name], names, "message")
        named = [message for message in messages if name in (message.name, message.stem)]
        fields = {field for message in named for field in message.fields}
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
    entry = issue.definition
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
